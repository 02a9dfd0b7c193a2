package dev.latchkey.pattern;

import dev.latchkey.pattern.PatternList.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the first of some lines that matches. In a long list, it tries only those of which the URL holds a keyword. */
final class LineIndex {
    private static final int MOST_TRIED_IN_TURN = 32;

    private final List<Entry> entries;

    /** Made on first need, since a list may be only a step on the way to a longer one. */
    private volatile @Nullable KeywordFilter filter;

    LineIndex(List<Entry> entries) {
        this.entries = entries;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    Optional<PatternLine> firstMatch(SplitUrl url) {
        if (entries.size() <= MOST_TRIED_IN_TURN) {
            return firstMatch(url, place -> place);
        }
        return firstMatch(url, filter().candidates(url)::nextSetBit);
    }

    /** Lines are tried in their order, so one that could run out of steps is tried only if it can be first. */
    private Optional<PatternLine> firstMatch(SplitUrl url, IntUnaryOperator nextCandidate) {
        int place = nextCandidate.applyAsInt(0);
        while (place >= 0 && place < entries.size()) {
            Entry entry = entries.get(place);
            if (entry.pattern().matches(url, entry.line())) {
                return Optional.of(entry.line());
            }
            place = nextCandidate.applyAsInt(place + 1);
        }
        return Optional.empty();
    }

    private KeywordFilter filter() {
        KeywordFilter known = filter;
        if (known == null) {
            known = new KeywordFilter(
                    entries.stream().map(entry -> entry.pattern().keywords()).toList());
            filter = known;
        }
        return known;
    }
}
