package dev.latchkey.domino;

import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** One pass: first who may read the database, and then the documents that have come, changed or gone. */
record Pass(Api api, Endpoint endpoint, Mapping settings, Duration overlap, int maxOpenBodies, Emitter out) {
    /** A checkpoint names every document, so it is too large to write after each. One also follows the first 1, 2, 4… documents, so that an attempt that is throttled early still gets on. */
    private static final int DOCUMENTS_BETWEEN_CHECKPOINTS = 1000;

    void run(Optional<String> checkpoint) throws IOException {
        Api.Description server = api.describe();
        Mapping mapping = settings.withReadersKnownTo(server.scope());
        Checkpoint start = startFrom(checkpoint, mapping.fingerprint(endpoint, server.scope()));
        Readership readership = readReadership(server.scope());
        emitGroups(readership, start);

        Inventory inventory = start.inventory();
        Set<String> listed = list(Optional.empty());
        inventory.plan(listed, start.since().isPresent() ? list(start.since()) : listed);
        emitDue(
                new Documents(api, endpoint, mapping, readership, inventory, out),
                new Checkpoint(start.fingerprint(), start.since(), inventory, readership.names()),
                server.now().minus(overlap));
    }

    /** What is left to do comes from the given checkpoint. What the index holds comes from the last, which a full pass knows too. */
    private Checkpoint startFrom(Optional<String> checkpoint, String fingerprint) throws IOException {
        Checkpoint given = Checkpoint.parse(checkpoint.orElse(""));
        if (checkpoint.isPresent() && !given.fingerprint().equals(fingerprint)) {
            throw new ExpiredCheckpointException("the database, its forms or the display URL have changed");
        }
        Optional<String> later = out.lastCheckpoint().filter(text -> !checkpoint.equals(Optional.of(text)));
        Checkpoint last = later.isPresent() ? Checkpoint.parse(later.get()) : given;
        Inventory inventory = new Inventory(
                last.inventory().attachments(),
                given.inventory().due(),
                given.inventory().unread());
        return new Checkpoint(fingerprint, given.since(), inventory, last.names());
    }

    private Readership readReadership(Scope scope) throws IOException {
        Groups groups = Groups.read(api);
        People people = People.read(api, settings.logins());
        return new Readership(endpoint, new DatabaseAcl(api.aclEntries(scope), groups, people), groups, people);
    }

    /** The names are noted before their groups are stored, so that a later pass can withdraw those even if this pass is cut short. */
    private void emitGroups(Readership readership, Checkpoint start) throws IOException {
        Set<String> names = new TreeSet<>(start.names());
        names.addAll(readership.names());
        out.checkpoint(new Checkpoint(start.fingerprint(), start.since(), start.inventory(), names).text());
        readership.emit(names, out);
    }

    private Set<String> list(Optional<Instant> since) throws IOException {
        Set<String> unids = new LinkedHashSet<>();
        api.documents(since).forEach(row -> unids.add(new Note(row).unid()));
        return unids;
    }

    /**
     * Likewise, a document is noted as due before it is stored. The checkpoint's time moves on only once a document has been read, since
     * a failure is tried again sooner if its checkpoint has changed.
     */
    private void emitDue(Documents documents, Checkpoint planned, Instant listedUntil) throws IOException {
        Checkpoint begun =
                new Checkpoint(planned.fingerprint(), Optional.of(listedUntil), planned.inventory(), planned.names());
        Set<String> due = planned.inventory().due();
        List<String> unids = List.copyOf(due);
        out.checkpoint((unids.isEmpty() ? begun : planned).text());
        try {
            out.withOpenBodies(maxOpenBodies, () -> {
                int read = 0;
                for (String unid : unids) {
                    documents.refresh(unid);
                    due.remove(unid);
                    read++;
                    if (Integer.bitCount(read) == 1 || read % DOCUMENTS_BETWEEN_CHECKPOINTS == 0) {
                        out.checkpoint(begun.text());
                    }
                }
            });
        } finally {
            if (due.size() < unids.size()) {
                out.checkpoint(begun.text());
            }
        }
    }
}
