package dev.latchkey.testkit;

import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** A connector whose first pass fails after so many changes. Its later passes are sound. */
final class CutConnector implements Connector {
    private final Connector connector;
    private final int changes;
    private final AtomicBoolean hasBegun = new AtomicBoolean();

    CutConnector(Connector connector, int changes) {
        this.connector = connector;
        this.changes = changes;
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws Exception {
        connector.traverse(checkpoint, hasBegun.getAndSet(true) ? out : new CutEmitter(out, changes));
    }

    private static final class CutEmitter implements Emitter {
        private final Emitter out;
        private int left;

        CutEmitter(Emitter out, int changes) {
            this.out = out;
            this.left = changes;
        }

        @Override
        public void emit(Change change) throws IOException {
            if (left-- <= 0) {
                throw new IOException("the pass is cut");
            }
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
}
