package dev.latchkey.index;

import dev.latchkey.url.Url;
import java.util.List;

/**
 * The documents of a {@linkplain Selection#collapsed() collapsed} selection that make one hit.
 *
 * @param preferred the one to show, and then some of those that could take its place
 * @param count how many there are, with the one to show
 */
public record Copies(List<Url> preferred, int count) {
    /** Copies the list. */
    public Copies {
        preferred = List.copyOf(preferred);
    }

    /** A document that stands for itself alone. */
    public static Copies only(Url url) {
        return new Copies(List.of(url), 1);
    }

    /** The one to show. */
    public Url shown() {
        return preferred.get(0);
    }
}
