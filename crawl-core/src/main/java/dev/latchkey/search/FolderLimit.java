package dev.latchkey.search;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A search's first documents, with at most two of each folder. They keep their order, so that pages neither repeat nor skip any.
 *
 * @param crowded the folders of which some were left out
 */
record FolderLimit(Ranker.Ranked ranked, List<Url> kept, Set<String> crowded) {
    private static final int MAX_PER_FOLDER = 2;
    private static final int MAX_DEPTH = 1_000;
    private static final int DEEPENING = 4;

    /** It looks no deeper than the page needs, since each document may cost a live check. */
    static FolderLimit applyTo(Ranker ranker) throws IOException {
        int depth = ranker.wanted();
        while (true) {
            depth = Math.min(MAX_DEPTH, DEEPENING * depth);
            FolderLimit limit = of(ranker.toDepth(depth).rank());
            boolean isExhausted = depth == MAX_DEPTH || limit.ranked().top().size() < depth;
            if (isExhausted || limit.kept().size() >= ranker.wanted()) {
                return limit;
            }
        }
    }

    static FolderLimit none(Ranker.Ranked ranked) {
        return new FolderLimit(ranked, ranked.top(), Set.of());
    }

    private static FolderLimit of(Ranker.Ranked ranked) {
        Map<String, Integer> counts = new HashMap<>();
        List<Url> kept = new ArrayList<>();
        Set<String> crowded = new HashSet<>();
        for (Url url : ranked.top()) {
            if (ranked.pinned().contains(url) || counts.merge(url.folder(), 1, Integer::sum) <= MAX_PER_FOLDER) {
                kept.add(url);
            } else {
                crowded.add(url.folder());
            }
        }
        return new FolderLimit(ranked, kept, crowded);
    }
}
