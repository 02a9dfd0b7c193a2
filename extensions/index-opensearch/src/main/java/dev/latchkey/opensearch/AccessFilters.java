package dev.latchkey.opensearch;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.opensearch.AccessFilter.Reader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the {@link AccessFilter}s for the searches of one view. Thread-safe.
 *
 * <p>Once the view has its {@link AccessCatalog}, a reader has one filter for all documents, which is kept. The server looks up each
 * term of a filter in each segment, so a search whose matches have only a few accesses still names just those.
 */
final class AccessFilters {
    private static final int FEW = 100;

    /** What a kept filter weighs besides its terms. */
    private static final int WEIGHT_OF_FILTER = 10;

    private static final int MAX_WEIGHT = 500_000;

    /** A {@link Reader} without its evaluator. */
    private record Wanted(boolean includesPublic, Set<Decision> shown, Set<Decision> checked) {}

    private final PointInTime records;
    private final ViewAcls acls;
    private final AccessCatalog catalog;

    /** The keys are weak, since an evaluator is large and no search brings it again once the graph has let go of it. */
    private final Cache<AclEvaluator, Map<Wanted, AccessFilter>> forAllDocuments = Caffeine.newBuilder()
            .weakKeys()
            .maximumWeight(MAX_WEIGHT)
            .weigher((AclEvaluator evaluator, Map<Wanted, AccessFilter> filters) -> filters.values().stream()
                    .mapToInt(filter -> WEIGHT_OF_FILTER + filter.terms())
                    .sum())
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
        Wanted wanted = new Wanted(reader.includesPublic(), reader.shown(), reader.checked());
        Map<Wanted, AccessFilter> filters = forAllDocuments.asMap().getOrDefault(reader.evaluator(), Map.of());
        AccessFilter kept = filters.get(wanted);
        int terms = kept == null ? all.size() : kept.terms();
        Optional<List<String>> few = terms > FEW ? accesses.valuesIfAtMost(FEW) : Optional.empty();
        if (few.isPresent()) {
            return builderFor(reader)
                    .addAll(few.get().stream().map(DocumentAccess::parse).toList())
                    .build();
        }
        if (kept == null) {
            kept = builderFor(reader).buildForAll(all);
            Map<Wanted, AccessFilter> more = new HashMap<>(filters);
            more.put(wanted, kept);
            forAllDocuments.put(reader.evaluator(), more);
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
