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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** Some of a source's changes, with the edits that claim them. One thread fills it, and then any one applies it. */
final class WriteBatch {
    private static final int MAX_WRITES = 1_000;
    private static final long MAX_CHARACTERS = 3_000_000;
    private static final int MIN_CHANGES_PER_THREAD = 100;

    private final List<LedgerEdit> edits = new ArrayList<>();
    private final List<IndexChange> changes = new ArrayList<>();
    private final Set<Object> subjects = new HashSet<>();
    private final Set<Url> documents = new HashSet<>();
    private final Set<String> sitesWithWork = new HashSet<>();
    private final Queue<WriteSession.Refusal> refusals = new ConcurrentLinkedQueue<>();
    private final AtomicInteger next = new AtomicInteger();
    private int writes;
    private long characters;

    /** What a read of the ledger asks for: a URL, or a group in any spelling. */
    static Object subjectOf(Ledger.Key key) {
        return key instanceof Ledger.GroupKey named
                ? MatchKeys.ofEntry(named.group().ignoringCase()).get(0)
                : ((Ledger.UrlKey) key).url();
    }

    void add(Optional<IndexChange> change, List<LedgerEdit> claim) {
        writes++;
        change.ifPresent(this::add);
        for (LedgerEdit edit : claim) {
            edits.add(edit);
            if (edit instanceof LedgerEdit.OfEntry ofEntry) {
                subjects.add(subjectOf(ofEntry.key()));
            } else if (edit instanceof LedgerEdit.Queue queue) {
                sitesWithWork.add(queue.link().url().authority());
            } else if (edit instanceof LedgerEdit.Revisit revisit
                    && revisit.need() != LedgerEdit.Revisit.Need.REREAD_WHEN_DUE) {
                sitesWithWork.add(revisit.url().authority());
            }
        }
    }

    List<LedgerEdit> edits() {
        return edits;
    }

    Set<String> sitesWithWork() {
        return sitesWithWork;
    }

    boolean isEmpty() {
        return writes == 0;
    }

    boolean isFull() {
        return writes >= MAX_WRITES || characters >= MAX_CHARACTERS;
    }

    boolean touches(Object subject) {
        return subjects.contains(subject);
    }

    /** Returns only when no thread writes any more, also if one of them fails. */
    List<WriteSession.Refusal> writeTo(IndexStore index, Executor executor) throws IOException {
        CompletableFuture<?> others = CompletableFuture.allOf(Stream.generate(
                        () -> CompletableFuture.runAsync(() -> Uncheck.run(() -> writeRest(index)), executor))
                .limit(threads() - 1)
                .toArray(CompletableFuture<?>[]::new));
        try {
            writeRest(index);
        } finally {
            others.handle((done, failure) -> true).join();
        }
        others.join();
        return List.copyOf(refusals);
    }

    private void add(IndexChange change) {
        changes.add(change);
        characters += Weights.of(change);
        if (change instanceof IndexChange.OfUrl ofUrl && ofUrl.part() == Part.DOCUMENT) {
            documents.add(ofUrl.url());
        }
    }

    /** A commit may come at any point, so ACLs and groups keep their order with all else. Distinct documents need none. */
    private int threads() {
        return documents.size() == changes.size()
                ? Math.min(Extractor.parallelism(), 1 + changes.size() / MIN_CHANGES_PER_THREAD)
                : 1;
    }

    private void writeRest(IndexStore index) throws IOException {
        for (int position = next.getAndIncrement(); position < changes.size(); position = next.getAndIncrement()) {
            IndexChange change = changes.get(position);
            try {
                index.write(change);
            } catch (IllegalArgumentException refusal) {
                refusals.add(new WriteSession.Refusal(LedgerEdits.keyOf(change), String.valueOf(refusal.getMessage())));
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
            // The index takes nothing under this name, so it holds nothing there to close. The first refusal is
            // reported.
        }
    }
}
