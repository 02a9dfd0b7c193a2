package dev.latchkey.sharepoint;

import dev.latchkey.source.Emitter;
import java.io.IOException;

/** Hands the progress to the emitter so often that throttling, which may refuse any request, wastes few of those before it. */
final class Checkpoints {
    /** A checkpoint grows with the lists, so with more of them it takes more requests to be worth writing. */
    private static final int LISTS_PER_REQUEST = 100;

    private final Emitter out;
    private final Rest rest;
    private final Progress progress;
    private int requestsAtLast;

    Checkpoints(Emitter out, Rest rest, Progress progress) {
        this.out = out;
        this.rest = rest;
        this.progress = progress;
    }

    void save() throws IOException {
        progress.findings().ifPresent(findings -> findings.countRequests(requestsSinceLast()));
        requestsAtLast = rest.requests();
        out.checkpoint(progress.toCheckpoint());
    }

    /** Call it after each small step. */
    void saveIfWorthwhile() throws IOException {
        if (requestsSinceLast() > progress.listCount() / LISTS_PER_REQUEST) {
            save();
        }
    }

    private int requestsSinceLast() {
        return rest.requests() - requestsAtLast;
    }
}
