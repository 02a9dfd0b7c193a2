package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.query.Facet;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.serve.frontend.FrontEnd;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.frontend.RelatedQuery;
import dev.latchkey.serve.frontend.SynonymFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Serves a front end from the files that a GSA's administrator kept. */
public final class TuneAFrontEnd {
    private TuneAFrontEnd() {}

    /** The server, for the caller to close. */
    public static ApplianceServer run(Appliance appliance, Path folder, int port) throws IOException {
        // begin
        FrontEnd intranet = FrontEnd.builder()
                .keyMatches(KeyMatch.read(folder.resolve("keymatches.csv")))
                .relatedQueries(List.of(new RelatedQuery("holiday", "annual leave")))
                .synonyms(SynonymFile.read(folder.resolve("synonyms.txt")))
                .removeUrls("example.com/drafts/")
                .facets(Facet.metadata("dept").labelled("Department"))
                .build();
        ApplianceServer server = ApplianceServer.builder(appliance)
                .frontEnd("intranet", intranet)
                .port(port)
                .start();
        // end
        return server;
    }
}
