package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens a folder of each format version. A released one is never written again: {@link #main} adds the next. */
class StoredFolderTest {
    private static final String HOME = "wiki://example.com/";
    private static final Instant WRITTEN = Instant.parse("2026-03-01T12:00:00Z");
    private static final Instant OPENED = WRITTEN.plus(Duration.ofHours(2));
    private static final Identity ANN = Identity.user("CORP\\ann").inGroups("CORP\\payroll");
    private static final Identity PAT = Identity.user("CORP\\pat").inGroups("CORP\\payroll");

    @TempDir
    Path copy;

    private final Tickets tickets = new Tickets();

    public static void main(String[] args) {
        try (Appliance appliance = on(Path.of(args[0]), new Tickets(), WRITTEN)) {
            appliance.putAcl(
                    HOME + "hr/",
                    Acl.builder()
                            .permitGroups("CORP\\hr")
                            .inheritance(Inheritance.CHILD_OVERRIDES)
                            .build());
            appliance.putGroup(Principal.group("CORP\\hr"), Principal.group("CORP\\payroll"));
            appliance.crawlOnce();
        }
    }

    static List<Path> folders() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/resources/stored"))) {
            return folders.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("folders")
    void opensWhole(Path stored) throws IOException {
        PathUtils.copyDirectory(stored, copy);
        try (Appliance appliance = on(copy, tickets, OPENED)) {
            assertThat(appliance.search("leave", ANN)).extracting(Hit::title).containsOnly("Home", "Pay");
            assertThat(appliance.search("leave", PAT)).extracting(Hit::title).containsExactly("Home");
            Hit pay = appliance.search("inmeta:team=rewards", ANN).hits().get(0);
            assertThat(pay.displayUrl()).isEqualTo("https://wiki.example.com/pay");
            assertThat(appliance.cachedCopy(pay.url(), ANN).orElseThrow().text())
                    .contains("Paid leave");

            UrlStatus lost = appliance.diagnostics().status(HOME + "lost").orElseThrow();
            assertThat(lost.state()).isEqualTo(UrlState.FAILED);
            assertThat(lost.referrer()).contains(HOME);

            CrawlReport next = appliance.crawlOnce();
            assertThat(List.of(next.indexed(), next.unchanged(), next.failed())).containsExactly(0L, 2L, 1L);
        }
    }

    @ParameterizedTest
    @MethodSource("folders")
    void keepsWhatAConnectorGaveAndWhereItStood(Path stored) throws IOException {
        PathUtils.copyDirectory(stored, copy);

        try (Appliance appliance = on(copy, tickets, OPENED)) {
            Identity jose = Identity.user("JOSÉ");
            assertThat(appliance.search("cafe printers daterange:2026-03-01..2026-03-01 inmeta:cost:30..50", jose))
                    .extracting(Hit::url)
                    .containsExactly(Tickets.PRINTER);
            assertThat(appliance.complete("caf", jose)).containsExactly("café");
            assertThat(appliance.search("printer", ANN)).isEmpty();

            appliance.sources().sync("tickets");
            assertThat(tickets.checkpoints).containsExactly(Optional.of("revision 7"));
            assertThat(appliance.sources().syncFully("tickets").unchanged()).isOne();
            assertThat(appliance.sources().removeConnector("tickets").removed()).isOne();
        }
    }

    private static Appliance on(Path folder, Tickets tickets, Instant now) {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .startAt(HOME)
                .fetcher(new Wiki())
                .connector("tickets", tickets)
                .clock(InstantSource.fixed(now))
                .build();
    }

    private static final class Tickets implements DirectoryConnector {
        static final String PRINTER = "tickets://example.com/1";
        private static final String QUEUE = "tickets://example.com/";

        final List<Optional<String>> checkpoints = new ArrayList<>();

        @Override
        public Set<Directory> directories() {
            return Set.of(new Directory("teams", Principal.DEFAULT_NAMESPACE));
        }

        @Override
        public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
            checkpoints.add(checkpoint);
            if (checkpoint.isPresent()) {
                return;
            }
            out.putGroup(
                    Principal.group("support"), List.of(Principal.user("josé").ignoringCase()));
            out.putAcl(
                    QUEUE,
                    Acl.builder()
                            .permitGroups("support")
                            .inheritance(Inheritance.PARENT_OVERRIDES)
                            .build());
            out.emit(Item.builder(PRINTER, Acl.builder().inheritFrom(QUEUE).build())
                    .text("The printer in the café")
                    .date(WRITTEN)
                    .metadata("cost", "40")
                    .build());
            out.checkpoint("revision 7");
        }
    }

    private static final class Wiki implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("wiki");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            Acl notPat = Acl.builder()
                    .denyUsers("CORP\\pat")
                    .inheritFrom(HOME + "hr/")
                    .build();
            return switch (request.url().path()) {
                case "/" ->
                    page("<title>Home</title>On leave: <a href=hr/pay>1</a> <a href=lost>2</a>", Access.PUBLIC)
                            .build();
                case "/hr/pay" ->
                    page("<title>Pay</title><meta name=team content=rewards>Paid leave", notPat)
                            .displayUrl(Url.of("https://wiki.example.com/pay"))
                            .build();
                default -> new FetchResult.Gone("there is no such page");
            };
        }

        private static Content.Builder page(String html, Access access) {
            return Content.builder(new ByteArrayInputStream(html.getBytes(UTF_8)), access)
                    .contentType("text/html");
        }
    }
}
