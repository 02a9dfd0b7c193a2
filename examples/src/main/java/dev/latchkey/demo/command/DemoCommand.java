package dev.latchkey.demo.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.command.spi.Serving;
import dev.latchkey.demo.Intranet;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.net.Network;
import dev.latchkey.query.Facet;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Crawls a small built-in intranet, and searches it as three different people.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DemoCommand extends ReportingCommand {
    private static final String QUERY = "parental leave";
    private static final String PASSWORD = "demo";
    private static final Identity ANN = Identity.user("ann").inGroups("hr");
    private static final Identity BOB = Identity.user("bob").inGroups("board");

    @Option(names = "--serve", description = "Adds a wiki by feed, and serves both to your browser.")
    boolean serve;

    @Mixin
    Serving serving;

    @Override
    protected void run(Output output) throws IOException {
        Serving.untilSignalled(() -> demonstrate(output));
    }

    private void demonstrate(Output output) throws IOException {
        try (Intranet intranet = Intranet.start();
                Appliance appliance = Appliance.builder()
                        .index(LuceneIndex.inMemory())
                        .startAt(intranet.url())
                        .follow(intranet.url(), Wiki.URL)
                        .groupResolver(DemoCommand::groupsOf)
                        .fetcher(HttpFetcher.builder()
                                .network(Network.defaults().proxy(Proxy.NO_PROXY))
                                .build())
                        .build()) {
            output.heading("Crawling " + intranet.url());
            output.line("  " + appliance.crawlOnce());
            if (serve) {
                appliance.collections().define("intranet", intranet.url());
                appliance.collections().define("wiki", Wiki.URL);
                serve(appliance, output);
            } else {
                search(appliance, "an anonymous visitor", Identity.anonymous(), output);
                search(appliance, "ann, in the group hr", ANN, output);
                search(appliance, "bob, in the group board", BOB, output);
            }
        }
    }

    private static void search(Appliance appliance, String who, Identity identity, Output output) {
        output.line("");
        output.heading("\"" + QUERY + "\" as " + who);
        appliance.search(QUERY, identity).forEach(output::hit);
    }

    private void serve(Appliance appliance, Output output) throws IOException {
        Path feeds = Files.createTempDirectory("latchkey-demo");
        try (ApplianceServer server = serving.serverOf(appliance)
                .feeds(feeds)
                .feedPort(serving.feedPort)
                .loginForm(DemoCommand::verify)
                .facets(Facet.type(), Facet.host(), Facet.metadata("department"))
                .start()) {
            output.heading("Feeding a wiki, of which one record is faulty on purpose");
            Wiki.feedInto(server.intake().orElseThrow());
            appliance.start();
            output.line("");
            output.line("Search for \"leave\". Then log in as ann or bob, with the password \"" + PASSWORD + "\".");
            Serving.announce(server, output);
        } finally {
            PathUtils.deleteDirectory(feeds);
        }
    }

    /** Stands in for a directory, so that the Test Center knows people by their names alone. */
    private static Set<Principal> groupsOf(Identity user) {
        return Stream.of(ANN, BOB)
                .filter(known -> known.principal().equals(user.principal()))
                .findFirst()
                .map(Identity::groups)
                .orElse(Set.of());
    }

    private static Optional<Identity> verify(String user, String password) {
        return Optional.ofNullable(Map.of("ann", ANN, "bob", BOB).get(user.toLowerCase(Locale.ROOT)))
                .filter(known -> password.equals(PASSWORD));
    }
}
