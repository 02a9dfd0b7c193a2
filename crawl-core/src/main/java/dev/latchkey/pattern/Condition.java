package dev.latchkey.pattern;

import java.util.List;
import java.util.stream.Stream;

/** What a pattern asks of a URL. A list splits the URL once and hands it to all its conditions. */
@FunctionalInterface
interface Condition {
    boolean holdsFor(SplitUrl url);

    /** See {@link UrlPattern#atLabelBoundary()}. */
    default Condition atLabelBoundary() {
        return this;
    }

    /**
     * It holds only if one of these is, in any case, part of the URL as given, of a {@link Respelling}, or of the host followed by
     * the path. The empty text is part of every URL.
     */
    default List<String> keywords() {
        return List.of("");
    }

    default Condition or(Condition other) {
        return new Either(this, other);
    }

    record Either(Condition first, Condition second) implements Condition {
        @Override
        public boolean holdsFor(SplitUrl url) {
            return first.holdsFor(url) || second.holdsFor(url);
        }

        @Override
        public List<String> keywords() {
            return Stream.concat(first.keywords().stream(), second.keywords().stream())
                    .toList();
        }
    }
}
