package dev.latchkey.opensearch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.opensearch.AccessFilter.Reader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Finds the {@link AccessFilter}s for the searches of one view. Thread-safe.
 *
 * <p>Once the view has its {@link AccessCatalog}, a reader has one filter for all documents, which is kept. The server looks up each
 * term of a filter in each segment, so a search whose matches have only a few accesses still names just those.
 */
final class AccessFilters {
    private static final int FEW = 100;

    /** What a kept filter weighs besides its terms, for the evaluator that its key holds. */
    private static final int WEIGHT_OF_READER = 500;

    private static final int MAX_WEIGHT = 500_000;

    private final PointInTime records;
    private final ViewAcls acls;
    private final AccessCatalog catalog;
    private final Cache<Reader, AccessFilter> forAllDocuments = Caffeine.newBuilder()
            .maximumWeight(MAX_WEIGHT)
            .weigher((Reader reader, AccessFilter filter) -> WEIGHT_OF_READER + filter.terms())
            .executor(Runnable::run)
            .build();

    AccessFilters(PointInTime records, ViewAcls acls, int maxAcls) {
        this.records = records;
        this.acls = acls;
        this.catalog = new AccessCatalog(records, maxAcls);
    }

    /** A filter that is exact among some documents. Of the others it may hide too many, and never shows too many. */
    AccessFilter among(Clause documents, Reader reader) throws IOException {
        if (!reader.evaluator().isOf(acls.graph())) {
            throw new IllegalArgumentException("The evaluator must come from this snapshot's acls()");
        }
        if (reader.shown().isEmpty() && reader.checked().isEmpty()) {
            return builderFor(reader).build();
        }
        Buckets accesses = new Buckets(records, documents, Fields.ACCESS);
        Optional<List<DocumentAccess>> all = catalog.all();
        return all.isPresent() ? withCatalog(all.get(), accesses, reader) : byListing(accesses, reader);
    }

    private AccessFilter withCatalog(List<DocumentAccess> all, Buckets accesses, Reader reader) throws IOException {
        AccessFilter kept = forAllDocuments.getIfPresent(reader);
        int terms = kept == null ? all.size() : kept.terms();
        Optional<List<String>> few = terms > FEW ? accesses.valuesIfAtMost(FEW) : Optional.empty();
        if (few.isPresent()) {
            return builderFor(reader)
                    .addAll(few.get().stream().map(DocumentAccess::parse).toList())
                    .build();
        }
        if (kept == null) {
            kept = builderFor(reader).buildForAll(all);
            forAllDocuments.put(reader, kept);
        }
        return kept;
    }

    private AccessFilter byListing(Buckets accesses, Reader reader) throws IOException {
        AccessFilter.Builder filter = builderFor(reader);
        accesses.forEach("", (access, documents) -> filter.add(DocumentAccess.parse(access)));
        catalog.noteListing(filter.added());
        return filter.build();
    }

    private AccessFilter.Builder builderFor(Reader reader) {
        return new AccessFilter.Builder(reader, acls);
    }
}
