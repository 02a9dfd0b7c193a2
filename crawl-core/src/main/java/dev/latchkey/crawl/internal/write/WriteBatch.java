package dev.latchkey.crawl.internal.write;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.document.Document;
import dev.latchkey.extract.Extractor;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Part;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import dev.latchkey.state.LedgerEdit;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Some of a source's writes. One thread fills it, and then any one applies it. */
final class WriteBatch {
    private static final int MAX_WRITES = 1_000;
    private static final long MAX_CHARACTERS = 3_000_000;

    private static final int MIN_CHANGES_PER_THREAD = 100;
    private static final long MIN_CHARACTERS_PER_THREAD = 300_000;

    /** A change, unless only the ledger is edited, with the edits that claim it. */
    private record Write(Optional<IndexChange> change, List<LedgerEdit> claim) {}

    private final List<Write> writes = new ArrayList<>();
    private final Set<Object> subjects = new HashSet<>();
    private final Map<Url, UrlEntries> reliedOn = new HashMap<>();
    private final Queue<WriteSession.Refusal> refusals = new ConcurrentLinkedQueue<>();
    private long characters;

    /** What a read of the ledger asks for: a URL, or a group in any spelling. */
    static Object subjectOf(Ledger.Key key) {
        return key instanceof Ledger.GroupKey named
                ? MatchKeys.ofEntry(named.group().ignoringCase()).get(0)
                : ((Ledger.UrlKey) key).url();
    }

    void add(Optional<IndexChange> change, List<LedgerEdit> claim) {
        writes.add(new Write(change, claim));
        characters += change.map(Weights::of).orElse(0L);
        for (LedgerEdit edit : claim) {
            if (edit instanceof LedgerEdit.OfEntry ofEntry) {
                subjects.add(subjectOf(ofEntry.key()));
            }
        }
    }

    /** See {@link WriteSession#relyOn}. */
    void relyOn(UrlEntries seen) {
        reliedOn.put(seen.url(), seen);
    }

    /** Refuses the writes to documents that another source has changed since this one read them. */
    void dropOvertaken(Source source, Function<Url, UrlEntries> ledger) {
        for (UrlEntries seen : reliedOn.values()) {
            Ledger.Key key = new Ledger.UrlKey(seen.url(), Part.DOCUMENT);
            if (!ledger.apply(seen.url()).hasDocumentOf(seen, source)
                    && writes.removeIf(
                            write -> write.change().map(LedgerEdits::keyOf).equals(Optional.of(key)))) {
                refusals.add(new WriteSession.Refusal(key, "another source has changed it meanwhile", false));
            }
        }
    }

    List<LedgerEdit> edits() {
        return writes.stream().flatMap(write -> write.claim().stream()).toList();
    }

    boolean isEmpty() {
        return writes.isEmpty();
    }

    boolean isFull() {
        return writes.size() >= MAX_WRITES || reliedOn.size() >= MAX_WRITES || characters >= MAX_CHARACTERS;
    }

    boolean touches(Object subject) {
        return subjects.contains(subject);
    }

    /**
     * Returns only when no thread writes any more, also if one of them fails.
     *
     * @param inAnyOrder whether several threads may write it
     */
    List<WriteSession.Refusal> writeTo(IndexStore index, Executor executor, boolean inAnyOrder) throws IOException {
        Queue<IndexChange> rest = new ConcurrentLinkedQueue<>(changes());
        CompletableFuture<?> others = CompletableFuture.allOf(Stream.generate(() ->
                        CompletableFuture.runAsync(() -> Uncheck.run(() -> write(rest, index)), executor))
                .limit(inAnyOrder ? worthwhileThreads() - 1 : 0)
                .toArray(CompletableFuture<?>[]::new));
        try {
            write(rest, index);
        } finally {
            others.handle((done, failure) -> true).join();
        }
        others.join();
        return List.copyOf(refusals);
    }

    /**
     * Whether it is worth several threads, and may lose its order. A commit may come at any point, and must not show a child without an
     * earlier change to its ancestor. So all must be distinct leaves, and if any inherits, none may replace what could be an ancestor.
     *
     * @param isNew whether the index is known to have nothing at a URL, before this batch is claimed
     */
    boolean mayBeWrittenInAnyOrder(Predicate<Url> isNew) {
        List<IndexChange.PutDocument> leaves = changes().stream()
                .filter(IndexChange.PutDocument.class::isInstance)
                .map(IndexChange.PutDocument.class::cast)
                .filter(put -> !Ingest.isInheritable(put.access()))
                .toList();
        Set<Url> urls = leaves.stream().map(IndexChange.PutDocument::url).collect(Collectors.toSet());
        boolean anyInherits = leaves.stream()
                .anyMatch(put ->
                        put.access() instanceof Acl acl && acl.inheritFrom().isPresent());
        return worthwhileThreads() > 1
                && urls.size() == changes().size()
                && (!anyInherits || urls.stream().allMatch(isNew));
    }

    private List<IndexChange> changes() {
        return writes.stream().flatMap(write -> write.change().stream()).toList();
    }

    private long worthwhileThreads() {
        int changes = changes().size();
        long bySize = 1 + Math.max(changes / MIN_CHANGES_PER_THREAD, characters / MIN_CHARACTERS_PER_THREAD);
        return Math.min(Math.min(changes, Extractor.parallelism()), bySize);
    }

    private void write(Queue<IndexChange> changes, IndexStore index) throws IOException {
        for (IndexChange change = changes.poll(); change != null; change = changes.poll()) {
            try {
                index.write(change);
            } catch (IllegalArgumentException refusal) {
                refusals.add(new WriteSession.Refusal(
                        LedgerEdits.keyOf(change), String.valueOf(refusal.getMessage()), true));
                failClosed(change, index);
            }
        }
    }

    /** What a refused change was to restrict must not stay open. The host needs no such help: its call throws. */
    private static void failClosed(IndexChange refused, IndexStore index) throws IOException {
        try {
            if (refused instanceof IndexChange.PutGroup put
                    && !put.group().source().equals(Source.HOST)) {
                index.write(IndexChange.PutGroup.withUnknownMembers(put.group()));
            } else if (refused instanceof IndexChange.PutAcl put
                    && !put.source().equals(Source.HOST)) {
                index.write(new IndexChange.PutAcl(put.source(), put.url(), Acl.nobody()));
            } else if (refused instanceof IndexChange.PutDocument put
                    && !put.source().equals(Source.HOST)
                    && !put.access().equals(Access.PUBLIC)
                    && !index.get(put.url()).map(Document::access).equals(Optional.of(put.access()))) {
                index.write(new IndexChange.Hide(put.url()));
            }
        } catch (IllegalArgumentException refusedToo) {
            // The index takes nothing under this name, so it holds nothing there to close.
        }
    }
}
