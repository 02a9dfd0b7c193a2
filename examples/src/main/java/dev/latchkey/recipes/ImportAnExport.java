package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.serve.export.GsaExport;
import java.io.IOException;
import java.nio.file.Path;

/** Crawls and serves as the GSA did whose exported configuration is at the first argument. */
public final class ImportAnExport {
    private ImportAnExport() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        int port = Integer.parseInt(args[1]);
        // begin
        GsaExport export = GsaExport.read(file);
        export.report().skipped().forEach(System.out::println);
        try (Appliance appliance = export.applyTo(Appliance.builder())
                        .index(LuceneIndex.inMemory())
                        .build();
                ApplianceServer server = ApplianceServer.builder(appliance)
                        .frontEnds(export.frontEnds())
                        .port(port)
                        .start()) {
            System.out.println(appliance.crawlOnce() + " at " + server.url());
        }
        // end
    }
}
