package dev.latchkey;

import static dev.latchkey.Bodies.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.file.FileFetcher;
import dev.latchkey.limits.Limits;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of an indexed version when the next one cannot be read. */
class UnreadVersionsTest {
    private static final String PLAN = SITE + "plan";
    private static final String FOR_ANN = "<meta name=google:aclusers content=ann>";
    private static final String PADDING = " ".repeat(3_000);
    private static final Acl ANN = Acl.builder().permitUsers("ann").build();
    private static final Limits SMALL =
            Limits.builder().textDownloadBytes(2_000).otherDownloadBytes(2_000).build();

    enum Route {
        FEED,
        CONNECTOR
    }

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final List<Item> listing = new ArrayList<>();
    private Appliance appliance;

    @ParameterizedTest
    @EnumSource
    void aPageThatGainsAnAclAndIsTooLargeIsHiddenUntilItCanBeRead(Route route) throws IOException {
        open(builder -> builder.limits(SMALL));
        give(route, page(Access.PUBLIC, "merger"));

        assertThat(give(route, page(Access.PUBLIC, FOR_ANN + PADDING)).rejected())
                .isOne();
        latchkey.visitor().seesNothing();

        give(route, page(Access.PUBLIC, FOR_ANN + "merger"));
        latchkey.visitor().seesNothing();
        latchkey.user("ann").searching("merger").seesOnly(PLAN);
    }

    @ParameterizedTest
    @EnumSource
    void aPageWhoseNewAclIsMalformedIsHiddenUntilItsEarlierBytesReturn(Route route) throws IOException {
        open(builder -> {});
        give(route, page(Access.PUBLIC, "merger"));

        give(route, page(Access.PUBLIC, "<meta name=google:acluser content=ann>"));
        latchkey.visitor().seesNothing();

        give(route, page(Access.PUBLIC, "merger"));
        latchkey.visitor().searching("merger").seesOnly(PLAN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/html", "application/octet-stream", ""})
    void aPageWhoseBodyDoesNotArriveIsHiddenWhateverItsDeclaredType(String type) throws IOException {
        open(builder -> {});
        give(Route.CONNECTOR, page(Access.PUBLIC, "merger"));

        give(Route.CONNECTOR, locked(Access.PUBLIC, type));

        latchkey.visitor().seesNothing();
    }

    @Test
    void aPageThatDoesNotArriveKeepsItsTextIfItsSourceStatesItsReaders() throws IOException {
        open(builder -> {});
        give(Route.CONNECTOR, page(Access.PUBLIC, "merger"));

        give(Route.CONNECTOR, locked(ANN, "text/html"));

        latchkey.visitor().seesNothing();
        latchkey.user("ann").searching("merger").seesOnly(PLAN);
    }

    @Test
    void aHiddenPageLeavesNoAclBehindForItsNextVersionToKeep() throws IOException {
        open(builder -> builder.limits(SMALL));
        give(Route.FEED, keepingItsAcl("merger"));
        give(Route.FEED, keepingItsAcl(FOR_ANN + PADDING));

        give(Route.FEED, keepingItsAcl(FOR_ANN + "merger"));

        latchkey.user("ann").searching("merger").seesOnly(PLAN);
    }

    @ParameterizedTest
    @EnumSource
    void anItemThatIsScrambledOrTooLargeLosesItsEarlierTextUntilItCanBeRead(Route route) throws IOException {
        open(builder -> builder.limits(SMALL));
        for (int size : List.of(1_000, 3_000)) {
            give(route, Bodies.zipped("plan", ANN, "merger"));
            latchkey.user("ann").searching("merger").seesOnly(PLAN);

            give(route, Bodies.item("plan", ANN, "application/pdf", scrambled(size)));

            latchkey.user("ann").searching("merger").seesNothing();
            latchkey.user("ann").searching("plan").seesOnly(PLAN);
            latchkey.visitor().seesNothing();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1_000, 3_000})
    void aCrawledFileThatIsScrambledOrTooLargeLosesItsTextUntilItCanBeRead(int size, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("plan.pdf"), "{\\rtf1\\ansi\\pard merger\\par}");
        appliance = latchkey.open(builder -> builder.limits(SMALL)
                .startAt(folder)
                .fetcher(FileFetcher.below(folder).access(Access.PUBLIC)));
        appliance.crawlOnce();
        latchkey.visitor().searching("merger").seesOnly(file.toUri().toString());

        Files.write(file, scrambled(size));
        appliance.crawlOnce();
        latchkey.visitor().searching("merger").seesNothing();
        latchkey.visitor().searching("plan").seesOnly(file.toUri().toString());

        Files.writeString(file, "{\\rtf1\\ansi\\pard merger\\par}");
        appliance.crawlOnce();
        latchkey.visitor().searching("merger").seesOnly(file.toUri().toString());
    }

    @Test
    void aCrawledPageThatBreaksOffIsHiddenUntilItArrivesWhole() {
        try (TestSite site = TestSite.start().page("/", "merger")) {
            appliance = latchkey.open(builder -> builder.startAt(site.url("/")).retries(0));
            appliance.crawlOnce();

            site.on("/", breakingOff("Content-Type", "text/html"));
            appliance.crawlOnce();
            latchkey.visitor().seesNothing();

            site.page("/", "merger");
            appliance.crawlOnce();
            latchkey.visitor().searching("merger").seesOnly(site.url("/"));
        }
    }

    @Test
    void aCrawledPageThatBreaksOffStaysIfItIsTheIndexedVersion() {
        try (TestSite site = TestSite.start().page("/", "merger", "ETag: \"1\"")) {
            appliance = latchkey.open(builder -> builder.startAt(site.url("/")).retries(0));
            appliance.crawlOnce();

            site.on("/", breakingOff("ETag", "\"1\""));

            assertThat(appliance.crawlOnce().failed()).isOne();
            latchkey.visitor().searching("merger").seesOnly(site.url("/"));
        }
    }

    private void open(Consumer<ApplianceBuilder> settings) {
        appliance = latchkey.open(builder -> {
            settings.accept(builder);
            return builder.follow(SITE).retries(0).connector("it", (checkpoint, out) -> {
                for (Item item : listing) {
                    out.emit(item);
                }
            });
        });
    }

    @Test
    void aStatedAclEndsAWiderGivenOneThoughTheBodyDoesNotArrive() throws IOException {
        open(builder -> {});
        give(Route.CONNECTOR, Item.builder(PLAN, ANN).text("merger").build());
        String wider =
                "<gsafeed><header><datasource>acls</datasource><feedtype>incremental</feedtype></header><group><acl url='"
                        + PLAN + "'><principal scope='user' access='permit'>bob</principal></acl></group></gsafeed>";
        appliance.sources().feed(XmlFeedParser.create(), new ByteArrayInputStream(wider.getBytes(UTF_8)));
        latchkey.user("bob").seesOnly(PLAN);

        give(Route.CONNECTOR, locked(ANN, "text/plain"));

        latchkey.user("bob").seesNothing();
        latchkey.user("ann").searching("merger").seesOnly(PLAN);
    }

    private PassReport give(Route route, Item item) throws IOException {
        if (route == Route.FEED) {
            return appliance.sources().feed(XmlFeedParser.create(), Bodies.fullFeed(item));
        }
        listing.clear();
        listing.add(item);
        return appliance.sources().sync("it");
    }

    private static Item page(Access access, String html) {
        return Bodies.item("plan", access, "text/html", html.getBytes(UTF_8));
    }

    private static Item keepingItsAcl(String html) {
        return Item.builder(PLAN, Access.SECURE)
                .keepsAcl(true)
                .body("text/html", () -> new ByteArrayInputStream(html.getBytes(UTF_8)))
                .build();
    }

    private static Item locked(Access access, String type) {
        return Item.builder(PLAN, access)
                .body(type, () -> {
                    throw new IOException("it is locked");
                })
                .build();
    }

    private static byte[] scrambled(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return bytes;
    }

    private static TestSite.Handler breakingOff(String header, String value) {
        return exchange -> {
            exchange.getResponseHeaders().set(header, value);
            exchange.sendResponseHeaders(200, 1_000);
            exchange.getResponseBody().write("<title>".getBytes(UTF_8));
            exchange.getResponseBody().flush();
        };
    }
}
