package dev.latchkey.lucene;

import java.io.IOException;

/** Sets a thread's interrupt aside during file I/O, where it would close the index's channels for every thread. */
final class Uninterrupted {
    interface Action {
        void run() throws IOException;
    }

    private Uninterrupted() {}

    static void run(Action action) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            action.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
