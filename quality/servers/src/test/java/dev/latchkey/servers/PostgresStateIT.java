package dev.latchkey.servers;

import static java.time.Instant.EPOCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.source.Source;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.Lease;
import dev.latchkey.state.LeaseLostException;
import dev.latchkey.state.Leases;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.state.Link;
import dev.latchkey.testkit.CrawlStateContract;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresStateIT extends SharedStateFixture implements CrawlStateContract {
    private static final String HOST = "example.com";
    private static final Lease SITE = Lease.onSite(HOST);
    private static final Link LINK = linkTo("http://example.com/");

    @Test
    void aSiteHasOneHolderAtATimeAndPassesOnItsCooldown() throws IOException {
        try (CrawlState one = newState();
                CrawlState other = newState()) {
            one.add(List.of(LINK, linkTo("http://b.example.com/")));
            assertThat(leases(one).acquire(SITE)).contains(Duration.ZERO);
            assertThat(leases(other).acquire(SITE)).isEmpty();
            assertThat(other.take(HOST, EPOCH, 1)).isEmpty();
            assertThat(one.take(HOST, EPOCH, 1)).hasSize(1);
            assertThat(leases(other).backlog(EPOCH)).isEqualTo(new Leases.Backlog(2, List.of("b.example.com"), 0));

            leases(one).release(SITE, Duration.ofHours(1));
            assertThat(leases(one).holds(SITE)).isFalse();
            assertThat(leases(other).acquire(SITE).orElseThrow())
                    .isBetween(Duration.ofMinutes(59), Duration.ofHours(1));
            assertThat(other.take(HOST, EPOCH, 1)).hasSize(1);
        }
    }

    @Test
    void aProcessThatWasTakenForDeadChangesNothing() throws Exception {
        Source feed = Source.feed("crm");
        Lease source = Lease.onSource(feed);
        try (CrawlState paused = newState()) {
            paused.add(List.of(LINK));
            leases(paused).acquire(SITE);
            leases(paused).acquire(source);
            KnownUrl stale = paused.take(HOST, EPOCH, 1).get(0);
            endAllLeases();

            try (CrawlState next = newState()) {
                assertThat(leases(next).acquire(SITE)).isPresent();
                KnownUrl fresh = next.take(HOST, EPOCH, 1).get(0);
                paused.record(List.of(new KnownUrl(
                        LINK,
                        Optional.of(IndexedCopy.IN_DOUBT),
                        List.of(new KnownUrl.PastVisit(EPOCH, "INDEXED", "")),
                        CauseCode.NONE,
                        Optional.empty(),
                        Optional.empty(),
                        stale.fencingToken())));

                assertThat(fresh.fencingToken()).isGreaterThan(stale.fencingToken());
                assertThat(next.find(LINK.url())).contains(fresh.takenAt(0));
                assertThat(next.ledger().claim(Optional.of(SITE), List.of())).isGreaterThan(fresh.fencingToken());
                assertThatThrownBy(() -> paused.ledger().claim(Optional.of(source), List.of()))
                        .isInstanceOf(LeaseLostException.class);
                assertThatThrownBy(() -> paused.ledger().saveProgress(feed, Ledger.Progress.NONE))
                        .isInstanceOf(LeaseLostException.class);
                leases(paused).release(SITE, Duration.ZERO);
                assertThat(leases(next).backlog(EPOCH).free()).isEmpty();
            }
        }
    }

    @Test
    void processesThatStartTogetherShareOneSchemaAndOneCap() throws Exception {
        List<Callable<Long>> processes = IntStream.range(0, 4)
                .<Callable<Long>>mapToObj(process -> () -> placesWonBy(process))
                .toList();
        long won = 0;
        for (Future<Long> places : threads.invokeAll(processes)) {
            won += places.get();
        }
        assertThat(won).isEqualTo(100);
    }

    @Test
    void aClaimThatWaitsForALinkLeavesTheSummaryToThatLinksHolder() throws Exception {
        List<LedgerEdit> edits = List.of(
                new LedgerEdit.Queue(linkTo("http://example.com/new")),
                new LedgerEdit.Revisit(LINK.url(), LedgerEdit.Revisit.Need.HURRY));
        try (CrawlState state = newState();
                Connection holder = postgres.database().getConnection();
                Statement statement = holder.createStatement()) {
            state.add(List.of(LINK));
            holder.setAutoCommit(false);
            statement.execute("SELECT 1 FROM " + schema + ".link FOR UPDATE");
            Future<Long> claim = threads.submit(() -> state.ledger().claim(Optional.empty(), edits));
            boolean waits = false;
            while (!waits && !claim.isDone()) {
                try (ResultSet waiting = statement.executeQuery("SELECT 1 FROM pg_locks WHERE NOT granted")) {
                    waits = waiting.next();
                }
            }

            statement.execute("SELECT 1 FROM " + schema + ".summary FOR UPDATE NOWAIT");
            holder.commit();
            claim.get();

            assertThat(waits).isTrue();
            assertThat(state.countKnown()).isEqualTo(2);
        }
    }

    @Test
    void sitsOutARestartAndKeepsItsLeases() throws Exception {
        try (CrawlState state = newState()) {
            leases(state).acquire(SITE);
            postgres.kill();
            Future<List<Link>> added = threads.submit(() -> state.add(List.of(LINK)));
            postgres.restart();

            assertThat(added.get()).containsExactly(LINK);
            assertThat(state.take(HOST, EPOCH, 1)).hasSize(1);
        }
    }

    @Test
    void givesUpWhenItsPatienceEndsAndNamesNoPassword() throws Exception {
        try (CrawlState state = PostgresState.builder()
                .schema(schema)
                .patience(Duration.ofMillis(100))
                .open(postgres.database())) {
            postgres.kill();
            try {
                assertThatIOException()
                        .isThrownBy(state::countKnown)
                        .withMessageContaining(schema)
                        .withMessageNotContaining("password");
                assertThatIOException().isThrownBy(this::newState).withMessageContaining("refused");
            } finally {
                postgres.restart();
            }
            assertThat(state.countKnown()).isZero();
        }
    }

    @Test
    void refusesOtherSettingsOnlyWhileAnotherProcessLives() throws IOException {
        try (CrawlState late = newState()) {
            try (CrawlState first = newState()) {
                first.binding().join("index");
                first.beginCrawl("settings");

                assertThatIOException()
                        .isThrownBy(() -> late.binding().join("another index"))
                        .withMessageContaining("stop all processes");
                assertThatIOException().isThrownBy(() -> late.beginCrawl("other settings"));
                late.binding().join("index");
                late.beginCrawl("settings");
            }
            late.binding().join("another index");
            late.beginCrawl("other settings");
        }
    }

    @Test
    void refusesAnotherFormatAndABackupIntoAFolder(@TempDir Path folder) throws Exception {
        try (CrawlState state = newState()) {
            assertThatIOException()
                    .isThrownBy(() -> state.backUp(folder, () -> {}))
                    .withMessageContaining("pg_dump");
        }
        execute("UPDATE " + schema + ".format SET version = 99");
        assertThatIOException().isThrownBy(this::newState).withMessageContaining("format version 99");
    }

    @Test
    void anApplianceEndsItsThreadEvenIfItNeverCrawls() throws IOException {
        ApplianceBuilder crawling = appliance().startAt("http://127.0.0.1/");
        try (Appliance ignored = crawling.build()) {
            assertThat(threadNames()).contains("latchkey-leases");
        }
        appliance().build().close();
        assertThatThrownBy(appliance().startAt("smb://127.0.0.1/share/")::build).hasMessageContaining("No fetcher");

        assertThat(threadNames()).doesNotContain("latchkey-leases");
    }

    private ApplianceBuilder appliance() throws IOException {
        return Appliance.builder().index(LuceneIndex.inMemory()).state(newState());
    }

    private long placesWonBy(int process) throws IOException {
        List<Boolean> answers = new ArrayList<>();
        try (CrawlState state = newState()) {
            for (int page = 0; page < 50; page++) {
                answers.add(state.tryAcquire(
                        new CrawlState.Quota("cap", "cap", 100), Url.of("http://example.com/" + process + "/" + page)));
            }
        }
        return answers.stream().filter(won -> won).count();
    }

    private static List<String> threadNames() {
        return Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList();
    }

    private static Leases leases(CrawlState state) {
        return state.leases().orElseThrow();
    }

    private static Link linkTo(String url) {
        return new Link(Url.of(url), Link.Kind.PAGE, Optional.empty(), List.of(), 0);
    }
}
