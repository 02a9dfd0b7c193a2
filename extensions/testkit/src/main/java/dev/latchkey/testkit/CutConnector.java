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

    private static final class CutEmitter extends ForwardingEmitter {
        private int left;

        CutEmitter(Emitter out, int changes) {
            super(out);
            this.left = changes;
        }

        @Override
        public void emit(Change change) throws IOException {
            if (left-- <= 0) {
                throw new IOException("the pass is cut");
            }
            super.emit(change);
        }
    }
}
