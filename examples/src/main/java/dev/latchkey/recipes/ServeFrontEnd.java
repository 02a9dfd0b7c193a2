package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;
import java.nio.file.Path;

/** Serves the page of a stylesheet that was written for a GSA. */
public final class ServeFrontEnd {
    private ServeFrontEnd() {}

    /** The server, for the caller to close. */
    public static ApplianceServer run(Appliance appliance, Path folder, int port) throws IOException {
        // begin
        ApplianceServer server = ApplianceServer.builder(appliance)
                .frontEnd("intranet", folder.resolve("intranet.xsl"))
                .port(port)
                .start();
        System.out.println(server.url().resolve("search?q=leave&proxystylesheet=intranet"));
        // end
        return server;
    }
}
