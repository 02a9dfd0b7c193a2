package dev.latchkey.testkit;

import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A connector whose bodies are opened as late as it allows: on other threads, and only once their listing has ended. */
final class LateConnector implements Connector {
    private final Connector connector;
    private volatile boolean hasPutOffAny;

    LateConnector(Connector connector) {
        this.connector = connector;
    }

    boolean hasPutOffAny() {
        return hasPutOffAny;
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws Exception {
        connector.traverse(checkpoint, new LateEmitter(out));
    }

    private final class LateEmitter extends ForwardingEmitter {
        private final List<Listing<IOException>> putOff = new ArrayList<>();
        private int maxOpenBodies = 1;

        LateEmitter(Emitter out) {
            super(out);
        }

        @Override
        public void emit(Change change) throws IOException {
            take(() -> super.emit(change));
        }

        @Override
        public void checkpoint(String reached) throws IOException {
            take(() -> super.checkpoint(reached));
        }

        @Override
        public <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
            catchUp();
            int before = maxOpenBodies;
            maxOpenBodies = max;
            try {
                listing.emit();
                catchUp();
            } finally {
                maxOpenBodies = before;
            }
        }

        private void take(Listing<IOException> call) throws IOException {
            if (maxOpenBodies == 1) {
                call.emit();
            } else {
                hasPutOffAny = true;
                putOff.add(call);
            }
        }

        private void catchUp() throws IOException {
            List<Listing<IOException>> calls = List.copyOf(putOff);
            putOff.clear();
            super.<IOException>withOpenBodies(maxOpenBodies, () -> {
                for (Listing<IOException> call : calls) {
                    call.emit();
                }
            });
        }
    }
}
