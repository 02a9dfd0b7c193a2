package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest extends SimulatorFixture {
    private static final Principal STAFF = Principal.group("staff");
    private static final Set<Principal> ANN = Set.of(Principal.user("ann"));

    /** A number such as a crawl state draws: microseconds since 1970. */
    private static final long DRAWN = 1_700_000_000_000_000L;

    private static final long COMMIT_NUMBER = DRAWN + 10;

    private SimulatedSearches searches;
    private Duration later = Duration.ZERO;

    @BeforeEach
    void answerSearches() {
        searches = new SimulatedSearches(cluster);
        cluster.fault = searches;
    }

    @Test
    void theSecondSweepDeletesAnAclThatNothingUses() throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(pageFor("a", "old"));
        index.commit();
        index.put(pageFor("a", "new"));
        index.commit();

        sweep();
        assertThat(keysOf(Key::isNode)).hasSize(2);
        sweep();

        assertThat(keysOf(Key::isNode)).hasSize(1);
        assertThat(openPatient().get(url("a"))).contains(pageFor("a", "new"));
    }

    @Test
    void noSweepBeginsBeforeItIsDue() throws IOException {
        commitAfter(Duration.ZERO);
        commitAfter(Duration.ofHours(23));

        assertThat(cluster.requests).noneMatch(request -> request.is("point_in_time"));
    }

    @Test
    void anAclThatIsNotInForceButCanReturnIsKept() throws IOException {
        OpenSearchIndex index = openPatient();
        StoredDocument hooked = new StoredDocument(pageFor("a", "after"), pageFor("a", "before"));
        index.write(new IndexChange.PutDocument(Source.CRAWL, hooked, Notes.NONE, Set.of()));
        index.commit();
        index.write(new IndexChange.PutAcl(Source.feed("hr"), url("a"), aclFor("feed")));
        index.putAcl(url("a"), aclFor("host"));
        index.commit();

        sweep();
        sweep();

        assertThat(keysOf(Key::isNode)).hasSize(4);
    }

    @Test
    void format1KeepsItsAclsAndItsProgramsOwnTokens() throws IOException {
        cluster.loadFormat1();
        List<Key> nodes = keysOf(Key::isNode);
        commitAfter(Duration.ZERO);

        sweep();
        sweep();

        assertThat(keysOf(Key::isNode)).isNotEmpty().containsExactlyInAnyOrderElementsOf(nodes);
        assertThat(cluster.storedUrls()).contains(SITE + "hidden", SITE + "acl-only", SITE + "removed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aWriterStoresAnAclAgainThatSweepsHaveMarkedOrDeleted(int sweeps) throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(pageFor("a", "ann"));
        index.remove(url("a"));
        index.commit();
        for (int time = 0; time < sweeps; time++) {
            sweep();
        }

        index.put(pageFor("a", "ann"));
        index.commit();
        sweep();

        assertThat(openPatient().get(url("a"))).contains(pageFor("a", "ann"));
    }

    @Test
    void aWriterThatIsHeldUpBetweenAnAclAndItsDocumentLosesNeither() throws IOException {
        commitAfter(Duration.ZERO);
        OpenSearchIndex slow = openPatient();
        holdUpWriteOf(SITE + "a", () -> {
            sweep();
            sweep();
            assertThat(keysOf(Key::isNode)).isEmpty();
        });

        slow.put(pageFor("a", "ann"));
        slow.commit();

        assertThat(openPatient().get(url("a"))).contains(pageFor("a", "ann"));
    }

    @Test
    void aSweepThatIsHeldUpDoesNotDeleteAnAclThatIsUsedAgain() throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(pageFor("a", "ann"));
        index.remove(url("a"));
        index.commit();
        sweep();
        holdUpWriteOf("\"_id\":\"n", () -> {
            index.put(pageFor("b", "ann"));
            index.commit();
        });

        sweep();

        assertThat(openPatient().get(url("b"))).contains(pageFor("b", "ann"));
    }

    @Test
    void tokensGoOnceTheCommitNumberHadPassedThemAtTheSweepBefore() throws IOException {
        OpenSearchIndex index = openPatient();
        revoke(index);
        index.at(COMMIT_NUMBER + 1).remove(url("recent"));
        index.commit();

        sweep();
        assertThat(keysOf(key -> key.isUrl() || key.isGroup())).hasSize(3);
        sweep();

        assertThat(keysOf(key -> key.isUrl() || key.isGroup())).containsExactly(Key.of(url("recent")));
    }

    @Test
    void aWriteFromBeforeReclaimedTokensIsDroppedAndFailsEveryCommit() throws IOException {
        OpenSearchIndex index = openPatient();
        revoke(index);
        sweep();
        sweep();

        index.at(COMMIT_NUMBER + 1).write(new IndexChange.PutCrawlOrder(Source.feed("hr"), url("a"), Notes.NONE));
        index.commit();
        index.at(DRAWN + 4).put(page("a"));
        index.at(DRAWN + 4).putGroup(STAFF, ANN);
        index.at(COMMIT_NUMBER + 1).put(page("b"));

        assertThatIOException().isThrownBy(index::commit).withMessageContaining("2 were dropped");
        assertThatIOException().isThrownBy(() -> index.commit(COMMIT_NUMBER + 2));
        assertThatIOException().isThrownBy(index::close);

        OpenSearchIndex reopened = openPatient();
        reopened.commit();
        assertRevoked(reopened);
        assertThat(reopened.get(url("b"))).isPresent();
        assertThat(reopened.commitNumber()).isEqualTo(COMMIT_NUMBER);
    }

    @ParameterizedTest
    @ValueSource(longs = {7, 1_700_000_000_000L, 1_700_000_000_000_000_000L})
    void aProgramsOwnTokensAreNeitherForgottenNorTooOld(long token) throws IOException {
        OpenSearchIndex index = openPatient();
        index.at(token).remove(url("a"));
        index.at(token).putGroup(STAFF, Set.of());
        index.commit();
        sweep();
        sweep();

        index.at(token - 1).put(page("a"));
        index.at(token - 1).putGroup(STAFF, ANN);
        index.at(token - 5).put(page("new"));
        index.commit();

        assertRevoked(index);
        assertThat(index.get(url("new"))).isPresent();
    }

    @Test
    void aProgramsOwnTokenDoesNotLetAHeldUpWriteIntoAReclaimedRecord() throws IOException {
        OpenSearchIndex index = openPatient();
        revoke(index);
        sweep();
        sweep();
        index.at(1).putAcl(url("a"), aclFor("ann"));
        index.commit();

        index.at(DRAWN + 4).put(page("a"));

        assertThatIOException().isThrownBy(index::close).withMessageContaining("1 were dropped");
        assertRevoked(openPatient());
    }

    @Test
    void anOldTokenStillWritesToARecordThatHasLostNone() throws IOException {
        OpenSearchIndex index = openPatient();
        index.at(DRAWN + 3).put(page("a"));
        index.commit();
        sweep();
        sweep();

        index.at(DRAWN + 4).putAcl(url("a"), aclFor("ann"));
        index.at(DRAWN + 2).remove(url("a"));
        index.commit();

        assertThat(index.get(url("a"))).contains(pageFor("a", "ann"));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aWriterThatIsHeldUpAtAnyRequestUndoesNoReclaimedRevocation(int request) throws IOException {
        OpenSearchIndex slow = openPatient();
        OpenSearchIndex quick = openPatient();
        AtomicInteger left = new AtomicInteger(request);
        cluster.fault = next -> {
            if (left.decrementAndGet() == 0) {
                revoke(quick);
                sweep();
                sweep();
            }
            return searches.on(next);
        };
        slow.at(DRAWN + 4).put(page("a"));
        slow.at(DRAWN + 4).putGroup(STAFF, ANN);

        try {
            slow.close();
        } catch (IOException e) {
            assertThat(e).hasMessageContaining("dropped");
        }

        assertThat(left).hasValueLessThan(0);
        assertRevoked(quick);
    }

    private static void revoke(OpenSearchIndex index) throws IOException {
        index.at(DRAWN + 5).remove(url("a"));
        index.at(DRAWN + 5).putGroup(STAFF, Set.of());
        index.commit();
    }

    private void assertRevoked(OpenSearchIndex index) throws IOException {
        assertThat(index.get(url("a"))).isEmpty();
        assertThat(cluster.snapshot().values())
                .noneMatch(record -> record.path("_source").has(Fields.MEMBERS));
    }

    /** Runs a step before the server gets the first write that holds a text. */
    private void holdUpWriteOf(String text, Retry.Step meanwhile) {
        AtomicBoolean done = new AtomicBoolean();
        cluster.fault = request -> {
            if (request.is("_bulk") && request.body().contains(text) && !done.getAndSet(true)) {
                meanwhile.run();
            }
            return searches.on(request);
        };
    }

    private void sweep() throws IOException {
        commitAfter(Duration.ofHours(25));
    }

    /** Closing waits for a sweep that the commit has begun. */
    private void commitAfter(Duration pause) throws IOException {
        later = later.plus(pause);
        try (OpenSearchIndex index = open(OpenSearchIndex.builder().clock(Clock.offset(Clock.systemUTC(), later)))) {
            index.remove(url("absent"));
            index.commit(COMMIT_NUMBER);
        }
    }

    private List<Key> keysOf(Predicate<Key> kind) {
        return cluster.snapshot().keySet().stream().map(Key::new).filter(kind).toList();
    }

    private static Acl aclFor(String user) {
        return Acl.builder().permitUsers(user).build();
    }

    private static Document pageFor(String name, String user) {
        return page(name).toBuilder().access(aclFor(user)).build();
    }
}
