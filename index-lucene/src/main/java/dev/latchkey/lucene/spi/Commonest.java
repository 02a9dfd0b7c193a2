package dev.latchkey.lucene.spi;

import dev.latchkey.query.Facet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Keeps the values with the highest counts. Of equal ones, those offered first win. */
public final class Commonest {
    private final int limit;
    private final List<Facet.Count> best = new ArrayList<>();

    public Commonest(int limit) {
        this.limit = limit;
    }

    /** The count that a value has to exceed. */
    public long toBeat() {
        return best.size() < limit ? 0 : best.get(limit - 1).documents();
    }

    public void offer(BytesRef value, long documents) {
        if (documents > toBeat()) {
            best.add(new Facet.Count(value.utf8ToString(), documents));
            best.sort(Comparator.comparingLong(Facet.Count::documents).reversed());
            best.subList(Math.min(limit, best.size()), best.size()).clear();
        }
    }

    public List<Facet.Count> counts() {
        return List.copyOf(best);
    }
}
