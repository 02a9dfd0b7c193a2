package dev.latchkey.search;

import java.util.AbstractList;
import java.util.List;

/** The passages that answer a question, the best first. It is an unmodifiable list that also says how complete it is. */
public final class Passages extends AbstractList<Passage> {
    private final List<Passage> best;
    private final boolean partial;
    private final boolean degraded;

    Passages(List<Passage> best, boolean partial, boolean degraded) {
        this.best = List.copyOf(best);
        this.partial = partial;
        this.degraded = degraded;
    }

    /** Whether passages that the asker may read could be missing, because a rule or a group resolver failed or time ran out. */
    public boolean partial() {
        return partial;
    }

    /** Whether they were found without the embedder or ranked without the reranker, because that failed or time ran out. */
    public boolean degraded() {
        return degraded;
    }

    @Override
    public Passage get(int index) {
        return best.get(index);
    }

    @Override
    public int size() {
        return best.size();
    }
}
