package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.access.Principal;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Source;
import dev.latchkey.state.Binding;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.Ledger.Entry;
import dev.latchkey.state.Ledger.Progress;
import dev.latchkey.state.Ledger.Status;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The part of {@link CrawlStateContract} that is about a state's {@link Ledger} and its {@link Binding}. */
public interface LedgerContract {
    /** A new, empty state, which the test closes. */
    CrawlState newState() throws Exception;

    @Test
    default void givesBackAnEntryAndAProgressWhateverTheirText() throws Exception {
        String name = "\0\\x"
                + new Random(3)
                        .ints(4_000, 0x21, 0x3000)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()) + "x";
        Principal group = Principal.group("x" + name).inNamespace("corp").unqualified();
        Notes notes = new Notes(
                        Metadata.builder().add("a=b", "c\nd").build(),
                        Url.parse("http://example.com/"),
                        true,
                        false,
                        true)
                .dated(Optional.of(Instant.EPOCH));
        Ledger.Key key = new Ledger.GroupKey(one(), group);
        LedgerEdit put = new LedgerEdit.Put(key, one(), 1, Checksums.of("content", "access"), notes);
        Progress progress = new Progress(
                1,
                true,
                Optional.of(name),
                Optional.of("later"),
                Optional.of(Instant.EPOCH),
                Optional.of(Instant.ofEpochSecond(1)),
                Optional.of(Instant.ofEpochSecond(2)),
                Set.of(new DirectoryConnector.Directory(name, "corp")));
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            long token = claim(ledger, put, put);
            ledger.saveProgress(one(), Progress.NONE);
            ledger.saveProgress(one(), progress);

            assertEquals(
                    List.of(new Entry(key, one(), 1, Status.PENDING, token, Checksums.of("content", "access"), notes)),
                    ledger.find(group));
            assertEquals(progress, ledger.progressOf(one()));
            assertEquals(Progress.NONE, ledger.progressOf(other()));
        }
    }

    @Test
    default void confirmsOnlyWhatHasNotBeenClaimedAgain() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            long first = claim(
                    ledger,
                    put("kept", Part.DOCUMENT, one()),
                    put("moved", Part.DOCUMENT, one()),
                    put("gone", Part.DOCUMENT, one()),
                    new LedgerEdit.Withdraw(key("gone", Part.DOCUMENT)));
            long second = claim(ledger, put("moved", Part.DOCUMENT, other()));
            ledger.confirm(List.of(first), 7);

            assertTrue(second > first);
            assertEquals(List.of("DOCUMENT STORED"), summaryOf(ledger, "kept"));
            assertEquals(7, ledger.find(url("kept")).get(0).token());
            assertEquals(List.of("DOCUMENT PENDING"), summaryOf(ledger, "moved"));
            assertEquals(List.of(), summaryOf(ledger, "gone"));
            assertEquals(1, ledger.countDocuments(other()));
            assertEquals(Set.of(one(), other()), ledger.sources());
        }
    }

    @Test
    default void appliesTheEditsOfOneEntryInTheirOrder() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            claim(
                    ledger,
                    put("earlier", Part.DOCUMENT, one()),
                    new LedgerEdit.Invalidate(key("earlier", Part.DOCUMENT)),
                    new LedgerEdit.Invalidate(key("later", Part.DOCUMENT)),
                    put("later", Part.DOCUMENT, one()),
                    new LedgerEdit.Keep(key("later", Part.DOCUMENT), one(), 2),
                    new LedgerEdit.Keep(key("later", Part.DOCUMENT), other(), 3));

            assertEquals(Checksums.NONE, ledger.find(url("earlier")).get(0).checksums());
            assertEquals(
                    Checksums.ofAccess("sum"), ledger.find(url("later")).get(0).checksums());
            assertEquals(2, ledger.find(url("later")).get(0).pass());
        }
    }

    @Test
    default void findsTheAclsThatAreNamedByAUrlAndAQuery() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            for (String folder : List.of("hr", "long".repeat(1_000))) {
                claim(
                        ledger,
                        put(folder + "?allFiles", Part.SOURCE_ACL, one()),
                        put(folder + "?page", Part.DOCUMENT, one()),
                        put(folder, Part.SOURCE_ACL, one()),
                        put(folder + "@", Part.SOURCE_ACL, one()),
                        put(folder + "/pay?allFiles", Part.SOURCE_ACL, one()));

                assertEquals(ledger.find(url(folder + "?allFiles")), ledger.findAclsWithQuery(url(folder)));
            }
        }
    }

    @Test
    default void keepsTheSpellingsAndTheFragmentOfAnEntrysNotes() throws Exception {
        Notes notes = new Notes(
                Metadata.builder().add("productName", "Kettle").build(),
                Url.parseLink("http://example.com/#/42"),
                false,
                false,
                false);
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            claim(ledger, new LedgerEdit.Put(key("a", Part.DOCUMENT), one(), 1, Checksums.NONE, notes));

            Notes read = ledger.find(url("a")).get(0).notes();

            assertEquals(notes, read);
            assertEquals("productName", read.metadata().spellingOf("productname"));
        }
    }

    @Test
    default void keepsAnEntryOfAGroupForEachSource() throws Exception {
        Principal group = Principal.group("HR").ignoringCase();
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            for (Source source : List.of(one(), other(), one())) {
                claim(
                        ledger,
                        new LedgerEdit.Put(new Ledger.GroupKey(source, group), source, 1, Checksums.NONE, Notes.NONE));
            }

            assertEquals(2, ledger.find(Principal.group("hr").ignoringCase()).size());
        }
    }

    @Test
    default void keepsNoTextForAnErasedUrl() throws Exception {
        Notes notes = Notes.ofDocument(Metadata.builder().add("name", "Ann").build(), false);
        LedgerEdit order = new LedgerEdit.Put(
                Ledger.UrlKey.of(url("a"), Part.CRAWL_ORDER, one()), one(), 1, Checksums.NONE, notes);
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            claim(ledger, order);
            claim(ledger, put("a", Part.ERASURE, Source.HOST), new LedgerEdit.Redact(url("a")));
            claim(ledger, order, put("a", Part.DOCUMENT, one()));
            state.purge();

            assertEquals(List.of("CRAWL_ORDER PENDING", "ERASURE PENDING"), summaryOf(ledger, "a"));
            assertTrue(ledger.find(url("a")).stream()
                    .allMatch(entry -> entry.notes().equals(Notes.NONE)));
        }
    }

    @Test
    default void handsOverOldDocumentsBeforeTheirAclsAndFewerWhenTheyAreLarge() throws Exception {
        Notes large = Notes.ofDocument(
                Metadata.builder().add("text", "x".repeat(3_000_000)).build(), false);
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            claim(ledger, put("a", Part.SOURCE_ACL, one()));
            for (int number = 0; number < 6; number++) {
                claim(ledger, new LedgerEdit.Put(key("d" + number, Part.DOCUMENT), one(), 1, Checksums.NONE, large));
            }

            assertEquals(List.of(), ledger.olderThan(one(), 1, 99));
            assertEquals(
                    Collections.nCopies(4, Part.DOCUMENT),
                    ledger.olderThan(one(), 2, 99).stream()
                            .map(entry -> entry.key().part())
                            .toList());
        }
    }

    @Test
    default void countsTheFailuresOfABodyInARow() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            assertEquals(1, ledger.countFailure(one(), url("a"), 1));
            assertEquals(2, ledger.countFailure(one(), url("a"), 1));
            assertEquals(1, ledger.countFailure(one(), url("b"), 2));
            ledger.forgetFailuresBefore(one(), 2);

            assertEquals(1, ledger.countFailure(one(), url("a"), 2));
            assertEquals(2, ledger.countFailure(one(), url("b"), 2));
            ledger.forgetFailures(one(), url("b"));
            assertEquals(1, ledger.countFailure(one(), url("b"), 2));
        }
    }

    @Test
    default void aRollbackMakesLaterEntriesPendingAndForgetsCheckpoints() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            ledger.confirm(List.of(claim(ledger, put("early", Part.DOCUMENT, one()))), 10);
            ledger.confirm(List.of(claim(ledger, put("late", Part.DOCUMENT, one()))), 20);
            ledger.saveProgress(one(), atCheckpoint());

            state.binding().rollBackTo(10);

            List<Ledger.Key> pending = new ArrayList<>();
            ledger.forEachUnconfirmed(entry -> pending.add(entry.key()));
            assertEquals(List.of(key("late", Part.DOCUMENT)), pending);
            assertEquals(Optional.empty(), ledger.progressOf(one()).checkpoint());
        }
    }

    @Test
    default void unbindingForgetsDocumentsButNotThatThereWereAcls() throws Exception {
        try (CrawlState state = newState()) {
            Ledger ledger = ledgerOf(state);
            ledger.confirm(
                    List.of(claim(ledger, put("a", Part.SOURCE_ACL, one()), put("a", Part.DOCUMENT, one()))), 10);
            state.binding().bind(Optional.of("index"), 10);

            state.binding().unbind();
            assertEquals(List.of("SOURCE_ACL PENDING"), summaryOf(ledger, "a"));
            assertEquals(Optional.empty(), state.binding().position().indexId());

            state.binding().clear();
            assertEquals(List.of(), summaryOf(ledger, "a"));
        }
    }

    @Test
    default void tokensAndCommitNumbersOnlyRise() throws Exception {
        try (CrawlState state = newState()) {
            Binding binding = state.binding();
            long far = binding.nextToken(Long.MAX_VALUE / 2);
            long next = binding.nextToken(0);
            binding.bind(Optional.of("index"), next);
            binding.bind(Optional.of("index"), far);

            assertTrue(far > Long.MAX_VALUE / 2 && next > far);
            assertEquals(new Binding.Position(Optional.of("index"), next, next), binding.position());
        }
    }

    private static Ledger ledgerOf(CrawlState state) throws IOException {
        if (state.leases().isPresent()) {
            assertTrue(state.leases().get().acquire(Lease.onSource(one())).isPresent());
        }
        return state.ledger();
    }

    private static long claim(Ledger ledger, LedgerEdit... edits) throws IOException {
        return ledger.claim(Optional.of(Lease.onSource(one())), List.of(edits));
    }

    private static List<String> summaryOf(Ledger ledger, String path) throws IOException {
        return ledger.find(url(path)).stream()
                .map(entry -> entry.key().part() + " " + entry.status())
                .sorted()
                .toList();
    }

    private static Progress atCheckpoint() {
        Optional<String> here = Optional.of("here");
        return new Progress(1, false, here, here, Optional.empty(), Optional.empty(), Optional.empty(), Set.of());
    }

    private static LedgerEdit put(String path, Part part, Source source) {
        return new LedgerEdit.Put(
                Ledger.UrlKey.of(url(path), part, source), source, 1, Checksums.ofAccess("sum"), Notes.NONE);
    }

    private static Ledger.Key key(String path, Part part) {
        return new Ledger.UrlKey(url(path), part);
    }

    private static Url url(String path) {
        return Url.of("http://example.com/" + path);
    }

    private static Source one() {
        return Source.connector("one");
    }

    private static Source other() {
        return Source.feed("other");
    }
}
