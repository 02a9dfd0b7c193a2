package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.authn.PasswordCheck;
import dev.latchkey.mcp.McpService;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;

/** Offers an appliance to assistants, each of which acts for the person whose login it brings. */
public final class ServeMcp {
    private ServeMcp() {}

    /** The server, for the caller to close. */
    public static ApplianceServer run(Appliance appliance, PasswordCheck directory, int port) throws IOException {
        // begin
        ApplianceServer server = ApplianceServer.builder(appliance)
                .authenticator(Authenticators.basic("Search", directory))
                .service("/mcp", McpService.of(appliance))
                .port(port)
                .start();
        System.out.println(server.url().resolve("mcp"));
        // end
        return server;
    }
}
