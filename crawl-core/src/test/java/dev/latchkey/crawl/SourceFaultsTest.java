package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.limits.Limits;
import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.ConnectorSchedule;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.testing.MapSink;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources beside a crawl, and with a sink, a hook or a body that fails. */
@Timeout(60)
class SourceFaultsTest extends CrawlFixture {
    private static final Acl ANN = Acl.builder().permitUsers("ann").build();
    private static final Acl BOB = Acl.builder().permitUsers("bob").build();

    private final String page = site.url("/page");
    private volatile Connector connector = (checkpoint, out) -> {};

    @Test
    void aSecondCrawlIsRefusedBeforeItSyncsAnything() {
        AtomicInteger passes = new AtomicInteger();
        try (Crawler opened = openInto(sink)) {
            sync(opened, (checkpoint, out) -> passes.incrementAndGet());
            opened.pause();
            opened.start();

            assertThatIllegalStateException().isThrownBy(opened::crawlOnce).withMessageContaining("under way");

            assertThat(passes).hasValue(1);
        }
    }

    @Test
    void aCrawlIsUnderWayWhileItsConnectorsSync() {
        try (Crawler opened = openInto(sink)) {
            connector = (checkpoint, out) -> assertThatIllegalStateException().isThrownBy(opened::start);

            opened.crawlOnce();

            assertThat(opened.sources().status("source").lastPass().flatMap(PassReport::failure))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"principal", "displayUrl", "deletion"})
    void longValuesAreNotHeldBackForAFullBatch(String kind) {
        String text = "x".repeat(100_000);
        AtomicInteger written = new AtomicInteger();
        MapSink counting = new MapSink() {
            @Override
            public void putAcl(Url url, Acl acl) {
                written.incrementAndGet();
            }

            @Override
            public synchronized void remove(Url url) {
                written.incrementAndGet();
            }

            @Override
            public synchronized void put(Document document) {
                written.incrementAndGet();
            }
        };
        try (Crawler opened = openInto(counting)) {
            PassReport report = sync(opened, (checkpoint, out) -> {
                for (int number = 0; number < 200; number++) {
                    String url = site.url("/" + number);
                    switch (kind) {
                        case "principal" ->
                            out.putAcl(url, Acl.builder().permitUsers(text).build());
                        case "displayUrl" ->
                            out.emit(Item.builder(url, Access.PUBLIC)
                                    .displayUrl(Url.of(url + text))
                                    .build());
                        default -> out.delete(url + text);
                    }
                }
                assertThat(written).hasPositiveValue();
            });

            assertThat(report.failure()).isEmpty();
        }
    }

    @Test
    void aNewAclAppliesThoughTheBodyFailsUnchecked() {
        try (Crawler opened = openInto(sink)) {
            sync(
                    opened,
                    (checkpoint, out) ->
                            out.emit(Item.builder(page, ANN).text("old").build()));

            sync(opened, (checkpoint, out) -> {
                out.emit(Item.builder(page, BOB)
                        .body("text/plain", () -> {
                            throw new UncheckedIOException(new IOException("down"));
                        })
                        .build());
                out.checkpoint("past it");
            });

            assertThat(sink.get(page).access()).isEqualTo(BOB);
            assertThat(sync(opened, (checkpoint, out) -> assertThat(checkpoint).isEmpty())
                            .failure())
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"too large", "restricted"})
    void aSinkThatKeepsNoCopiesLosesAVersionThatCannotStandInForTheNext(String next) {
        MapSink forgetful = new MapSink() {
            @Override
            public synchronized Optional<Document> get(Url url) {
                return Optional.empty();
            }
        };
        crawler.limits(Limits.builder().otherDownloadBytes(10).build());
        Item.Builder unread = next.equals("too large")
                ? Item.builder(page, ANN).body("application/pdf", () -> new ByteArrayInputStream(new byte[20]))
                : Item.builder(page, BOB).body("application/pdf", () -> {
                    throw new IOException("down");
                });
        try (Crawler opened = openInto(forgetful)) {
            sync(
                    opened,
                    (checkpoint, out) ->
                            out.emit(Item.builder(page, ANN).text("old").build()));

            sync(opened, (checkpoint, out) -> out.emit(unread.build()));

            assertThat(forgetful.get(page).access()).isEqualTo(next.equals("too large") ? ANN : Acl.nobody());
            assertThat(forgetful.get(page).whyNoText().isPresent()).isEqualTo(next.equals("too large"));
        }
    }

    @Test
    void aHookThatFailsCostsOneDocumentAndDoesNotLeaveItOpen() {
        crawler.hook(document -> {
            if (document.access() instanceof Acl) {
                throw new IllegalStateException("broken");
            }
            return Optional.of(document);
        });
        try (Crawler opened = openInto(sink)) {
            sync(
                    opened,
                    (checkpoint, out) -> out.emit(
                            Item.builder(page, Access.PUBLIC).text("old").build()));

            PassReport report = sync(
                    opened,
                    (checkpoint, out) ->
                            out.emit(Item.builder(page, ANN).text("new").build()));

            assertThat(report.failure()).isEmpty();
            assertThat(report.rejected()).isOne();
            assertThat(sink.get(page).access()).isEqualTo(Acl.nobody());
        }
    }

    @Test
    void aRestrictedVersionThatTheSinkRefusesDoesNotLeaveTheEarlierOneOpen() {
        MapSink choosy = new MapSink() {
            @Override
            public synchronized void put(Document document) throws IOException {
                if (document.text().equals("new")) {
                    throw new IllegalArgumentException("refused");
                }
                super.put(document);
            }
        };
        try (Crawler opened = openInto(choosy)) {
            sync(
                    opened,
                    (checkpoint, out) -> out.emit(
                            Item.builder(page, Access.PUBLIC).text("old").build()));

            sync(
                    opened,
                    (checkpoint, out) ->
                            out.emit(Item.builder(page, ANN).text("new").build()));

            assertThat(choosy.get(page).access()).isEqualTo(Acl.nobody());
        }
    }

    @Test
    void aPlainSinkClosesAUrlWhoseOtherAclItCannotRestore() {
        List<Optional<Acl>> given = new ArrayList<>();
        MapSink recording = new MapSink() {
            @Override
            public void putAcl(Url url, Acl acl) {
                given.add(Optional.of(acl));
            }

            @Override
            public void removeAcl(Url url) {
                given.add(Optional.empty());
            }
        };
        crawler.connector(
                "other", (checkpoint, out) -> out.putAcl(page, ANN), ConnectorSchedule.every(Duration.ofHours(1)));
        try (Crawler opened = openInto(recording)) {
            opened.sources().sync("other");
            sync(opened, (checkpoint, out) -> out.putAcl(page, BOB));

            sync(opened, (checkpoint, out) -> {});
            opened.sources().sync("other");

            assertThat(given).map(Optional::orElseThrow).containsExactly(ANN, BOB, Acl.nobody(), ANN);
        }
    }

    @Test
    void aRemovalThatTheSinkRefusesWaitsForTheNextFullPass() {
        AtomicInteger refusalsLeft = new AtomicInteger(3);
        MapSink stubborn = new MapSink() {
            @Override
            public synchronized void remove(Url url) {
                if (refusalsLeft.getAndDecrement() > 0) {
                    throw new IllegalArgumentException("refused");
                }
                super.remove(url);
            }
        };
        try (Crawler opened = openInto(stubborn)) {
            sync(
                    opened,
                    (checkpoint, out) ->
                            out.emit(Item.builder(page, ANN).text("old").build()));

            PassReport report = sync(opened, (checkpoint, out) -> {});
            assertThat(report)
                    .extracting(PassReport::accepted, PassReport::rejected)
                    .containsExactly(0L, 1L);

            refusalsLeft.set(0);
            opened.sources().sync("source");
            assertThat(stubborn.paths()).isEmpty();
        }
    }

    @Test
    void aPageIsClosedByTheOrderThatIsRepeatedAfterABreakdown() {
        AtomicBoolean failing = new AtomicBoolean(true);
        MapSink shaky = new MapSink() {
            @Override
            public synchronized void hide(Url url) {
                if (failing.getAndSet(false)) {
                    throw new IllegalStateException("down");
                }
                super.hide(url);
            }
        };
        site.page("/page", "text");
        scope.startAt(page);
        try (Crawler opened = openInto(shaky)) {
            opened.crawlOnce();
            Connector closing = (checkpoint, out) ->
                    out.emit(new Change.Crawl(Item.builder(page, Access.SECURE).build(), false, false));
            assertThatThrownBy(() -> sync(opened, closing)).isInstanceOf(CrawlException.class);

            sync(opened, closing);

            assertThat(shaky.get(page).access()).isNotEqualTo(Access.PUBLIC);
        }
    }

    @Test
    void aPageThatIsMadeSecureDuringItsFetchIsNeverPutAsPublic() {
        AtomicBoolean wasPublic = new AtomicBoolean();
        MapSink watching = new MapSink() {
            @Override
            public synchronized void put(Document document) throws IOException {
                wasPublic.compareAndSet(false, document.access().equals(Access.PUBLIC));
                super.put(document);
            }
        };
        scope.startAt(page);
        try (Crawler opened = openInto(watching)) {
            site.on("/page", exchange -> {
                sync(
                        opened,
                        (checkpoint, out) -> out.emit(new Change.Crawl(
                                Item.builder(page, Access.SECURE).build(), false, false)));
                TestSite.reply(exchange, 200, "text");
            });

            opened.crawlOnce();

            assertThat(wasPublic).isFalse();
            assertThat(watching.paths()).containsExactly("/page");
        }
    }

    @Test
    void aGroupIsWrittenOnlyIfTheIndexMayHaveAnotherVersion() {
        AtomicInteger written = new AtomicInteger();
        MapSink counting = new MapSink() {
            @Override
            public void putGroup(Principal group, Set<Principal> members) {
                written.incrementAndGet();
            }
        };
        Principal group = Principal.group("Staff");
        Set<Principal> ann = Set.of(Principal.user("ann"));
        Connector both = (checkpoint, out) -> {
            out.putGroup(group, ann);
            out.putGroup(Principal.group("hr").ignoringCase(), ann);
        };
        try (Crawler opened = openInto(counting)) {
            for (int pass = 0; pass < 3; pass++) {
                sync(opened, both);
            }
            assertThat(written).hasValue(2);

            sync(opened, (checkpoint, out) -> {
                out.putGroup(Principal.group("STAFF").ignoringCase(), Set.of());
                out.putGroup(Principal.group("staff"), ann);
                both.traverse(checkpoint, out);
                out.putGroup(group, Set.of(Principal.user("bob")));
            });
            assertThat(written).hasValue(6);
        }
    }

    private PassReport sync(Crawler opened, Connector next) {
        connector = next;
        return opened.sources().sync("source");
    }

    private Crawler openInto(IndexSink target) {
        return crawler.connector(
                        "source",
                        (checkpoint, out) -> connector.traverse(checkpoint, out),
                        ConnectorSchedule.every(Duration.ofHours(1)))
                .retries(0)
                .commitInterval(Duration.ofDays(1))
                .build(scope.follow(site.url("/")).build(), target);
    }
}
