package dev.latchkey.cmis;

import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.source.Paging;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One traversal: it decides which objects to look at, and says how far it has come. */
final class Pass {
    private final Binding binding;
    private final Documents documents;
    private final Following following;
    private final Emitter out;
    private final ChangeLog log;
    private Optional<List<String>> typesLeftOut = Optional.empty();

    Pass(Documents documents, Following following) {
        this.binding = documents.binding();
        this.documents = documents;
        this.following = following;
        this.out = documents.out();
        this.log = new ChangeLog(binding, following.pageSize());
    }

    /**
     * Makes the pass.
     *
     * @param lastPassEnded if so, a checkpoint from within its listing is one that failing content has held back
     */
    void run(Optional<Checkpoint> earlier, String setup, Instant now, boolean lastPassEnded) throws IOException {
        // Taken before anything is read, so that what changes meanwhile falls to the next pass.
        Checkpoint start = new Checkpoint(
                setup, now, following.usesLog() ? log.end() : Optional.empty(), Optional.empty(), List.of());
        if (earlier.isEmpty()) {
            listAll(start);
        } else {
            goOn(earlier.get(), start, lastPassEnded);
        }
        checkpoint(start);
    }

    private void goOn(Checkpoint from, Checkpoint to, boolean lastPassEnded) throws IOException {
        boolean wasCut = from.listed().isPresent() && !lastPassEnded;
        if (!wasCut && !bothHaveLog(from, to) && !datesSuffice()) {
            throw new ExpiredCheckpointException("without a change log, only a full pass finds changed permissions");
        }
        for (String id : from.unread()) {
            documents.refresh(id);
        }
        if (from.listed().isPresent()) {
            listAll(from);
        }
        catchUp(from.listedUpTo(Optional.empty()), to);
    }

    private void listAll(Checkpoint from) throws IOException {
        Listing listing = new Listing(binding, ObjectQuery.allDocuments(), from.listed(), following.pageSize());
        while (listing.hasMore()) {
            for (String id : nextOf(listing)) {
                documents.list(id);
            }
            if (listing.reached().isPresent()) {
                checkpoint(from.listedUpTo(listing.reached()));
            }
        }
        forEachLeftOutOf(ObjectQuery.allDocuments(), Optional.empty(), documents::list);
    }

    private void catchUp(Checkpoint from, Checkpoint to) throws IOException {
        boolean hasLog = bothHaveLog(from, to);
        if (hasLog && !from.log().equals(to.log())) {
            log.readFrom(from.log().orElseThrow(), batch -> {
                checkpoint(from.at(batch.position()));
                apply(batch.events());
            });
        }
        if (!hasLog || binding.info().changesIncomplete()) {
            Optional<Instant> since = Optional.of(from.time().minus(following.overlap()));
            forEachDocument(ObjectQuery.modified("cmis:document"), since, documents::refresh);
            if (!hasLog && indexHoldsPermissions()) {
                forEach(ObjectQuery.modified("cmis:folder"), since, this::refreshBelow);
            }
        }
    }

    /** Each object is read once a page, as it is now, however many events it has. */
    private void apply(List<Binding.Event> events) throws IOException {
        Set<String> changed = new LinkedHashSet<>();
        Set<String> mayPassOnPermissions = new HashSet<>();
        for (Binding.Event event : events) {
            String id = event.object().id();
            changed.add(id);
            if (event.type().equals("deleted")) {
                mayPassOnPermissions.remove(id);
            } else if (!event.type().equals("created") && !event.object().isDocument()) {
                // A move is logged as an update, and changes what is inherited.
                mayPassOnPermissions.add(id);
            }
        }
        for (String id : changed) {
            Optional<Properties> object = documents.refresh(id);
            if (mayPassOnPermissions.contains(id) && indexHoldsPermissions()) {
                if (object.isEmpty()) {
                    throw new ExpiredCheckpointException("a changed object cannot be read, and may be a folder");
                }
                if (object.get().isFolder()) {
                    refreshBelow(id);
                }
            }
        }
    }

    /** Documents inherit a folder's permissions with no event or date of their own. */
    private void refreshBelow(String folderId) throws IOException {
        forEachDocument(ObjectQuery.documentsBelow(folderId), Optional.empty(), documents::refresh);
    }

    private void forEachDocument(ObjectQuery query, Optional<Instant> from, Paging.Visitor<String> step)
            throws IOException {
        forEach(query, from, step);
        forEachLeftOutOf(query, from, step);
    }

    /** A type may keep its documents out of queries on {@code cmis:document}, and a full pass would take them for gone. */
    private void forEachLeftOutOf(ObjectQuery query, Optional<Instant> from, Paging.Visitor<String> step)
            throws IOException {
        if (typesLeftOut.isEmpty()) {
            typesLeftOut = Optional.of(binding.documentTypes().stream()
                    .flatMap(DocumentType::leftOut)
                    .toList());
        }
        for (String type : typesLeftOut.orElseThrow()) {
            forEach(query.ofType(type), from, step);
        }
    }

    private void forEach(ObjectQuery query, Optional<Instant> from, Paging.Visitor<String> step) throws IOException {
        Listing listing = new Listing(binding, query, from, following.pageSize());
        while (listing.hasMore()) {
            for (String id : nextOf(listing)) {
                step.visit(id);
            }
        }
    }

    private List<String> nextOf(Listing listing) throws IOException {
        List<String> ids = listing.next();
        documents.login().check();
        return ids;
    }

    /** What was read as a guest must be read again, so the proof of the login waits for the bodies before it. */
    private void checkpoint(Checkpoint reached) throws IOException {
        if (documents.login().admitsGuests()) {
            out.withOpenBodies(1, documents.login()::check);
        }
        out.checkpoint(reached.withUnread(documents.unread()).text());
    }

    private boolean datesSuffice() {
        return following.trustsDates() || !indexHoldsPermissions();
    }

    private boolean indexHoldsPermissions() {
        return documents.mapping().readers().areIndexed(binding.info());
    }

    private static boolean bothHaveLog(Checkpoint from, Checkpoint to) {
        return from.log().isPresent() && to.log().isPresent();
    }
}
