package dev.latchkey.testkit;

import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.Optional;

/** Passes every call on to another emitter. */
abstract class ForwardingEmitter implements Emitter {
    private final Emitter out;

    ForwardingEmitter(Emitter out) {
        this.out = out;
    }

    @Override
    public void emit(Change change) throws IOException {
        out.emit(change);
    }

    @Override
    public <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
        out.withOpenBodies(max, listing);
    }

    @Override
    public void checkpoint(String reached) throws IOException {
        out.checkpoint(reached);
    }

    @Override
    public Optional<String> lastCheckpoint() {
        return out.lastCheckpoint();
    }

    @Override
    public void beforeDeletions(Recheck recheck) {
        out.beforeDeletions(recheck);
    }

    @Override
    public void afterDeletions(Ending ending) throws IOException {
        out.afterDeletions(ending);
    }
}
