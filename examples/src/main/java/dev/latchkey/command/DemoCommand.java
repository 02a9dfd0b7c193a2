package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.demo.Intranet;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.net.Proxy;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Crawls a small built-in intranet, and searches it as three different people.")
final class DemoCommand extends ReportingCommand {
    private static final String QUERY = "parental leave";

    @Override
    void run(Output output) throws IOException {
        try (Intranet intranet = Intranet.start();
                Appliance appliance = Appliance.builder()
                        .index(LuceneIndex.inMemory())
                        .startAt(intranet.url())
                        .fetcher(HttpFetcher.builder()
                                .network(Network.defaults().proxy(Proxy.NO_PROXY))
                                .build())
                        .build()) {
            output.heading("Crawling " + intranet.url());
            output.line("  " + appliance.crawlOnce());
            search(appliance, "an anonymous visitor", Identity.anonymous(), output);
            search(appliance, "ann, in the group hr", Identity.user("ann").inGroups("hr"), output);
            search(appliance, "bob, in the group board", Identity.user("bob").inGroups("board"), output);
        }
    }

    private static void search(Appliance appliance, String who, Identity identity, Output output) {
        output.line("");
        output.heading("\"" + QUERY + "\" as " + who);
        appliance.search(QUERY, identity).forEach(output::hit);
    }
}
