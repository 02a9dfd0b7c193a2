package dev.latchkey;

import static dev.latchkey.Bodies.SITE;
import static dev.latchkey.Bodies.fullFeed;
import static dev.latchkey.Bodies.large;
import static dev.latchkey.Bodies.zipped;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.FeedStatus;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.state.CauseCode;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.Sight;
import dev.latchkey.testkit.TestClock;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each JVM starts with a temporary folder that does not exist, and creates it to end the fault. */
@Timeout(300)
class LocalFaultsTest {
    private static final Acl ANN = Acl.builder().permitUsers("ann").build();
    private static final String LARGE_PAGE_FOR_ANN = "new ".repeat(100_000) + "<meta name=google:aclusers content=ann>";

    @TempDir
    Path folder;

    @Test
    void aConnectorComesBackToItsBodiesHoweverLongTheFaultLasts() throws Exception {
        OwnJvm.run(folder, OfConnector.class, "-Dorg.sqlite.tmpdir=" + folder);
    }

    @Test
    void anAcceptedFeedIsAppliedAgainOnceTheFaultIsOver() throws Exception {
        OwnJvm.run(folder, OfIntake.class, "-Dorg.sqlite.tmpdir=" + folder);
    }

    @Test
    void aCrawlHidesOnlyPagesThatMayHaveGainedAnAclAndReadsAllOnceTheFaultIsOver() throws Exception {
        OwnJvm.run(folder, OfCrawl.class, "-Dorg.sqlite.tmpdir=" + folder);
    }

    static final class OfCrawl {
        private OfCrawl() {}

        public static void main(String[] arguments) throws Exception {
            List<CauseCode> causes = new CopyOnWriteArrayList<>();
            String plain = "Content-Type: text/plain";
            try (TestSite site = TestSite.start().page("/", "old").page("/text", "old", plain);
                    Appliance appliance = inMemory()
                            .startAt(site.url("/"))
                            .startAt(site.url("/text"))
                            .listener(outcome -> causes.add(outcome.causeCode()))
                            .build()) {
                appliance.crawlOnce();
                site.page("/", LARGE_PAGE_FOR_ANN).page("/text", "new ".repeat(100_000), plain);

                appliance.crawlOnce();
                assertThat(causes).endsWith(CauseCode.LOCAL_FAULT, CauseCode.LOCAL_FAULT);
                Sight.of(appliance, Identity.anonymous()).searching("old").seesOnly(site.url("/text"));

                Files.createDirectory(OwnJvm.temporaryFolderIn(Path.of(arguments[0])));
                appliance.crawlOnce();
                Sight.of(appliance, Identity.anonymous()).searching("new").seesOnly(site.url("/text"));
                Sight.of(appliance, Identity.user("ann")).searching("new").seesOnly(site.url("/"), site.url("/text"));
            }
        }
    }

    static final class OfConnector {
        private OfConnector() {}

        public static void main(String[] arguments) throws Exception {
            List<Item> log =
                    new ArrayList<>(List.of(text("a.zip", Access.PUBLIC), text("later", Access.PUBLIC), page("old")));
            Connector replay = (checkpoint, out) -> {
                for (int next = checkpoint.map(Integer::parseInt).orElse(0); next < log.size(); next++) {
                    out.emit(log.get(next));
                    out.checkpoint(String.valueOf(next + 1));
                }
            };
            try (Appliance appliance =
                    inMemory().connector("it", replay).retries(0).build()) {
                appliance.sources().sync("it");
                log.addAll(List.of(
                        zipped("a.zip", ANN, "new"),
                        large("b.txt", "new"),
                        text("later", ANN),
                        page(LARGE_PAGE_FOR_ANN)));

                for (int pass = 0; pass < 5; pass++) {
                    PassReport report = appliance.sources().sync("it");

                    assertThat(report.rejected()).isZero();
                    assertThat(report.failure()).isPresent();
                }
                Sight.of(appliance, Identity.anonymous()).seesNothing();
                Sight.of(appliance, Identity.user("ann")).searching("old").seesOnly(SITE + "a.zip", SITE + "later");

                Files.createDirectory(OwnJvm.temporaryFolderIn(Path.of(arguments[0])));

                assertThat(appliance.sources().sync("it").failure()).isEmpty();
                Sight.of(appliance, Identity.user("ann"))
                        .searching("new")
                        .seesOnly(SITE + "a.zip", SITE + "b.txt", SITE + "page");
            }
        }
    }

    static final class OfIntake {
        private OfIntake() {}

        public static void main(String[] arguments) throws Exception {
            Path folder = Path.of(arguments[0]);
            TestClock clock = new TestClock(Instant.EPOCH);
            CountDownLatch read = new CountDownLatch(2);
            Item zip = zipped("a.zip", Access.PUBLIC, "new");
            try (Appliance appliance = inMemory()
                            .follow(SITE)
                            .hook(document -> {
                                if (document.text().contains("new")) {
                                    read.countDown();
                                }
                                return Optional.of(document);
                            })
                            .build();
                    FeedIntake intake = FeedIntake.open(
                            folder.resolve("feeds"), appliance.sources(), XmlFeedParser.create(), clock)) {
                intake.await(intake.accept(fullFeed(text("a.zip", Access.PUBLIC), text("later", Access.PUBLIC))));
                assertThatThrownBy(() -> appliance
                                .sources()
                                .feed(XmlFeedParser.create(), fullFeed(zip, text("later", Access.PUBLIC))))
                        .isInstanceOf(UncheckedIOException.class);
                FeedStatus first = intake.accept(fullFeed(zip, large("b.txt", "new"), text("later", ANN)));

                assertThatIOException().isThrownBy(() -> intake.await(first)).withMessageContaining("temporary");
                Sight.of(appliance, Identity.anonymous()).searching("old").seesOnly(SITE + "a.zip");
                intake.await(intake.removeGroups("crm"));
                assertThat(intake.backlog()).isOne();

                Files.createDirectory(OwnJvm.temporaryFolderIn(folder));
                clock.advance(Duration.ofMinutes(5));
                read.await();
                intake.await(first);

                assertThat(intake.feeds()).extracting(FeedStatus::state).containsOnly(FeedStatus.State.COMPLETED);
                Sight.of(appliance, Identity.anonymous()).searching("new").seesOnly(SITE + "a.zip", SITE + "b.txt");
            }
        }
    }

    private static ApplianceBuilder inMemory() {
        return Appliance.builder().index(LuceneIndex.inMemory());
    }

    private static Item page(String html) {
        return Bodies.item("page", Access.PUBLIC, "text/html", html.getBytes(StandardCharsets.UTF_8));
    }

    private static Item text(String name, Access access) {
        return Item.builder(SITE + name, access).text("old " + name).build();
    }
}
