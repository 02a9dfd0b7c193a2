package dev.latchkey.opentext;

import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.util.Optional;

/**
 * One pass: all users, then all documents. Every pass must be a full one, and a pass that begins at a checkpoint is not. So a checkpoint
 * is given only when the server cuts a walk short, and expires once the walk has ended.
 */
record Pass(Setup setup, Emitter out) {
    void run(Optional<String> checkpoint) throws IOException {
        Walk walk = checkpoint.isPresent() ? resume(checkpoint.get()) : Walk.fromRoots(setup);
        Members members = new Members(setup, out);
        try (Api api = setup.open()) {
            members.emitUsers(api);
            Documents documents = new Documents(setup, api, members, out);
            try {
                out.withOpenBodies(setup.maxOpenBodies(), () -> {
                    while (!walk.isDone()) {
                        walk.step(api, out, documents::emit);
                    }
                });
            } catch (TryLaterException | RequestFailedException e) {
                // A body may fail after the last page has been listed. The walk has then not ended.
                if (!walk.isDone()) {
                    out.checkpoint(walk.checkpoint());
                }
                throw e;
            }
        }
        if (checkpoint.isPresent()) {
            out.checkpoint(walk.checkpoint());
        }
        out.beforeDeletions(urls -> {
            try (Api api = setup.open()) {
                Documents documents = new Documents(setup, api, members, out);
                out.withOpenBodies(setup.maxOpenBodies(), () -> new Absences(setup, api).confirm(urls, documents));
            }
        });
    }

    /** The last checkpoint counts even if it was held back, or the walk's first part would go unread for as long as a body fails. */
    private Walk resume(String checkpoint) throws ExpiredCheckpointException {
        if (Walk.from(out.lastCheckpoint().orElse(checkpoint), setup).isDone()) {
            throw new ExpiredCheckpointException("the walk that was cut short has ended, so a new one begins");
        }
        return Walk.from(checkpoint, setup);
    }
}
