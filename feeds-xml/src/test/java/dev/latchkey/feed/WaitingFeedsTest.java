package dev.latchkey.feed;

import static dev.latchkey.feed.FaultyMachine.large;
import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.bytes;
import static dev.latchkey.feed.Feeds.feed;
import static dev.latchkey.feed.Feeds.full;
import static dev.latchkey.feed.Feeds.incremental;
import static dev.latchkey.feed.Feeds.permit;
import static dev.latchkey.feed.Feeds.record;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.feed.FeedStatus.State;
import dev.latchkey.source.PassReport;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of the feeds behind one that waits for a temporary file. */
@Timeout(600)
class WaitingFeedsTest {
    @TempDir
    Path folder;

    @Test
    void laterRevocationsTakeEffectAtOnceAndAreNeverUndone() throws Exception {
        FaultyMachine.run(Revocations.class, folder);
    }

    static final class Revocations {
        private Revocations() {}

        public static void main(String[] arguments) throws Exception {
            try (FaultyMachine machine = new FaultyMachine(Path.of(arguments[0]))) {
                machine.apply(groupOf("ann"));
                machine.apply(full(
                        record("own", "", only("ann") + "<content>old</content>"),
                        record("team", "", "<acl>" + permit("group", "team") + "</acl><content>old</content>")));
                FeedStatus waiting = machine.defer(incremental(
                        record("deleted", "", only("ann") + large("new")),
                        record("amended", "", only("ann") + large("new")),
                        record("given", "", only("ann") + large("new")),
                        record("replaced", "", only("ann") + large("new")),
                        record("small", "", only("ann") + "<content>new</content>"),
                        record("own", "", only("bob") + large("new"))));
                machine.sightOf("ann").seesOnly(DOCS + "small", DOCS + "team");

                machine.apply(groupOf("bob"));
                machine.apply(feed(
                        "other",
                        "incremental",
                        record("deleted", "action='delete'", ""),
                        record("small", "action='delete'", ""),
                        record("amended", "", only("bob")),
                        given("given", "bob"),
                        record("replaced", "", only("bob") + "<content>newest</content>")));
                machine.sightOf("ann").seesNothing();
                assertThat(machine.intake().backlog()).isOne();

                machine.repair();
                FeedStatus ended = machine.intake().await(waiting).orElseThrow();

                assertThat(ended.state()).isEqualTo(State.COMPLETED);
                assertThat(ended.report()).map(PassReport::accepted).contains(6L);
                machine.sightOf("ann").seesNothing();
                machine.sightOf("bob").searching("new").seesOnly(DOCS + "amended", DOCS + "given", DOCS + "own");
                machine.sightOf("bob").searching("newest").seesOnly(DOCS + "replaced");
            }
        }
    }

    @Test
    void anEarlierTextStandsInForNoNewReader() throws Exception {
        FaultyMachine.run(NewReaders.class, folder);
    }

    static final class NewReaders {
        private NewReaders() {}

        public static void main(String[] arguments) throws Exception {
            String both = "<acl>" + permit("user", "ann") + permit("user", "bob") + "</acl>";
            try (FaultyMachine machine = new FaultyMachine(Path.of(arguments[0]))) {
                machine.apply(full(
                        record("same", "", only("ann") + "<content>secret</content>"),
                        record("narrowed", "", both + "<content>secret</content>"),
                        record("shared", "", only("ann") + "<content>secret</content>"),
                        record("shared-later", "", only("ann") + "<content>secret</content>")));
                FeedStatus waiting = machine.defer(incremental(
                        record("same", "", only("ann") + large("redacted")),
                        record("narrowed", "", only("ann") + large("redacted")),
                        record("shared", "", both + large("redacted")),
                        record("shared-later", "", only("ann") + large("redacted"))));
                machine.apply(incremental(record("shared-later", "", both)));

                machine.sightOf("bob").seesNothing();
                machine.sightOf("ann").searching("secret").seesOnly(DOCS + "same", DOCS + "narrowed");

                machine.repair();
                machine.intake().await(waiting);

                machine.sightOf("bob").searching("redacted").seesOnly(DOCS + "shared", DOCS + "shared-later");
            }
        }
    }

    @Test
    void aRepeatedFullFeedKeepsEarlierPublicVersionsAndDropsWhatItOmits() throws Exception {
        FaultyMachine.run(RepeatedFullFeed.class, folder);
    }

    static final class RepeatedFullFeed {
        private RepeatedFullFeed() {}

        public static void main(String[] arguments) throws Exception {
            try (FaultyMachine machine = new FaultyMachine(Path.of(arguments[0]))) {
                machine.apply(full(record("kept", "old"), record("omitted", "old")));
                FeedStatus first =
                        machine.defer(full(record("kept", "", large("new")), record("omitted", "", large("new"))));
                FeedStatus second = machine.defer(full(record("kept", "", large("newest"))));
                machine.sightOf(Identity.anonymous()).seesOnly(DOCS + "kept");

                machine.repair();
                machine.intake().await(second);
                machine.intake().await(first);

                machine.sightOf(Identity.anonymous())
                        .seesOnly(DOCS + "kept")
                        .searching("newest")
                        .seesOnly(DOCS + "kept");
            }
        }
    }

    @Test
    void aWaitingFullFeedWithdrawsTheAclsThatItOmits() throws Exception {
        FaultyMachine.run(OmittedAcl.class, folder);
    }

    static final class OmittedAcl {
        private OmittedAcl() {}

        public static void main(String[] arguments) throws Exception {
            try (FaultyMachine machine = new FaultyMachine(Path.of(arguments[0]))) {
                for (String name : List.of("public", "secure", "stated", "kept")) {
                    machine.apply(incremental(record(name, "old"), given(name, "ann")));
                }
                FeedStatus waiting = machine.defer(full(
                        given("kept", "ann"),
                        record("kept", "", large("new")),
                        record("public", "", large("new")),
                        record("secure", "authmethod='httpsso'", large("new")),
                        record("stated", "", only("bob") + large("new"))));
                machine.sightOf("ann").seesOnly(DOCS + "kept");
                machine.sightOf(Identity.anonymous()).seesNothing();

                machine.repair();
                machine.intake().await(waiting);

                machine.sightOf("ann").searching("new").seesOnly(DOCS + "kept", DOCS + "public");
                machine.sightOf("bob").searching("new").seesOnly(DOCS + "public", DOCS + "stated");
            }
        }
    }

    @Test
    void aFeedThatAKillCutShortIsFinishedBeforeAnEarlierOneIsRetried() throws Exception {
        Process victim = FaultyMachine.start(Victim.class, folder);
        try (BufferedReader said = victim.inputReader()) {
            assertThat(said.lines().anyMatch("stalled"::equals)).isTrue();
        } finally {
            victim.destroyForcibly().waitFor();
        }

        try (FaultyMachine machine = new FaultyMachine(folder, document -> {
            // The hook sees every version that is written, however briefly, and its failure would show in the states.
            assertThat(document.text().contains("secret")
                            && document.access().toString().contains("ann"))
                    .isFalse();
            assertThat(document.url().toString()).doesNotEndWith("deleted");
            return Optional.of(document);
        })) {
            machine.intake().await(machine.intake().feeds().get(0));

            assertThat(machine.intake().feeds()).extracting(FeedStatus::state).containsOnly(State.COMPLETED);
            machine.sightOf("ann").seesOnly(DOCS + "last");
            machine.sightOf("bob").searching("secret").seesOnly(DOCS + "amended", DOCS + "cut");
        }
    }

    /** Hangs in the middle of the second feed behind one that waits. */
    static final class Victim {
        private Victim() {}

        public static void main(String[] arguments) throws Exception {
            CountDownLatch stalled = new CountDownLatch(1);
            FaultyMachine machine = new FaultyMachine(Path.of(arguments[0]), document -> {
                if (document.text().contains("stall")) {
                    stalled.countDown();
                    new Semaphore(0).acquireUninterruptibly();
                }
                return Optional.of(document);
            });
            machine.defer(full(
                    record("deleted", "", only("ann") + large("secret")),
                    record("amended", "", only("ann") + large("secret")),
                    record("cut", "", only("ann") + large("secret"))));
            machine.apply(incremental(record("deleted", "action='delete'", ""), record("amended", "", only("bob"))));
            machine.intake().accept(bytes(incremental(record("cut", "", only("bob")), record("last", "stall"))));
            stalled.await();
            System.out.println("stalled");
            System.in.read();
        }
    }

    @Test
    void feedsThatTheFirstReleaseLeftWaitingAreApplied() throws Exception {
        Path feeds = Files.createDirectory(folder.resolve("feeds"));
        Files.writeString(feeds.resolve("0000000000000000001.json"), """
                {"format":1,"source":"docs","type":"FULL","removal":false,"received":0,"result":{"accepted":3,\
                "rejected":0,"indexed":3,"unchanged":0,"removed":0,"rejections":[],"failure":null}}""");
        Files.writeString(feeds.resolve("0000000000000000002.json"), """
                {"format":1,"source":"docs","type":"FULL","removal":false,"received":0,"result":null}""");
        Files.writeString(feeds.resolve("0000000000000000002.feed"), full(record("a", "one")));

        try (FaultyMachine machine = new FaultyMachine(folder)) {
            machine.intake().await(machine.intake().feeds().get(1));

            assertThat(machine.intake().feeds())
                    .map(feed -> feed.report().orElseThrow().indexed())
                    .containsExactly(3L, 1L);
        }
    }

    private static String only(String user) {
        return "<acl>" + permit("user", user) + "</acl>";
    }

    private static String given(String name, String user) {
        return "<acl url='" + DOCS + name + "'>" + permit("user", user) + "</acl>";
    }

    private static String groupOf(String user) {
        return "<xmlgroups><membership><principal scope='GROUP'>team</principal><members>" + "<principal scope='USER'>"
                + user + "</principal></members></membership></xmlgroups>";
    }
}
