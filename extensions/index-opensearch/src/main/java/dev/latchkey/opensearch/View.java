package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** What all searches of one epoch share: a point in time, its ACLs and its groups. The last to let go of it releases that. Thread-safe. */
final class View {
    private final Version epoch;
    private final PointInTime records;
    private final ViewAcls acls;
    private final AccessFilters filters;
    private final Groups groups;
    private final AtomicInteger holders = new AtomicInteger(1);
    private Optional<List<String>> languages = Optional.empty();
    private Optional<Boolean> hasLinks = Optional.empty();
    private Optional<Boolean> hasVariants = Optional.empty();

    View(Version epoch, PointInTime records, AclNodes nodes, int maxAcls) {
        this.epoch = epoch;
        this.records = records;
        this.acls = new ViewAcls(records, nodes, maxAcls);
        this.filters = new AccessFilters(records, acls, maxAcls);
        this.groups = new Groups(records);
    }

    PointInTime records() {
        return records;
    }

    ViewAcls acls() {
        return acls;
    }

    AccessFilters filters() {
        return filters;
    }

    /** The codes of its documents' languages. */
    synchronized List<String> languages() throws IOException {
        if (languages.isEmpty()) {
            List<String> codes = new ArrayList<>();
            new Buckets(records, Clause.EVERYTHING, Fields.LANGUAGE).forEach("", (code, documents) -> codes.add(code));
            languages = Optional.of(List.copyOf(codes));
        }
        return languages.orElseThrow();
    }

    synchronized boolean hasLinks() throws IOException {
        if (hasLinks.isEmpty()) {
            hasLinks = Optional.of(!records.search(Clause.exists(Fields.LINKS_TO), Map.of("size", 1))
                    .at("/hits/hits")
                    .isEmpty());
        }
        return hasLinks.orElseThrow();
    }

    Groups groups() {
        return groups;
    }

    /** Whether any document names another as its canonical one. If none does, no search need ask for them. */
    synchronized boolean hasVariants() throws IOException {
        if (hasVariants.isEmpty()) {
            JsonNode reply = records.search(OpenSearchCopySource.VARIANTS, Map.of("size", 1));
            hasVariants = Optional.of(!reply.at("/hits/hits").isEmpty());
        }
        return hasVariants.orElseThrow();
    }

    /** Adds a holder, if it can still serve an epoch. */
    boolean holdFor(Version wanted) {
        if (!epoch.equals(wanted) || holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
            return false;
        }
        boolean alive = records.isAlive();
        if (!alive) {
            release();
        }
        return alive;
    }

    void hold() {
        holders.incrementAndGet();
    }

    void release() {
        if (holders.decrementAndGet() == 0) {
            records.release();
        }
    }
}
