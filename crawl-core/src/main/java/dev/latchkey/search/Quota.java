package dev.latchkey.search;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Takes passages, the best first, for as long as a request's limit, its cap for each document and its budget leave room. */
final class Quota {
    /** Each costs the reading of a document. A text that repeats itself more often has nothing else to say. */
    private static final int MAX_REPEATS = 200;

    private final int limit;
    private final int perDocument;
    private final Map<String, Passage> byText = new LinkedHashMap<>();
    private final Map<String, Integer> countsByUrl = new HashMap<>();
    private int budget;
    private int repeats;

    Quota(PassageRequest request) {
        this(request.limit(), request.perDocument(), request.budget());
    }

    private Quota(int limit, int perDocument, int budget) {
        this.limit = limit;
        this.perDocument = perDocument;
        this.budget = budget;
    }

    /** For the passages that a reranker chooses from. They come from enough documents to fill the request afterwards. */
    static Quota ofContenders(PassageRequest request, int count) {
        long perDocument = (long) request.perDocument() * (count / Math.max(1, request.limit()));
        return new Quota(count, (int) Math.min(count, perDocument), Integer.MAX_VALUE);
    }

    boolean hasRoomFor(String url, int length) {
        return byText.size() < limit
                && repeats < MAX_REPEATS
                && length <= budget
                && countsByUrl.getOrDefault(url, 0) < perDocument;
    }

    /** A text that several documents share is taken once. */
    void offer(Passage passage) {
        if (byText.containsKey(passage.text())) {
            repeats++;
        } else if (hasRoomFor(passage.url(), passage.text().length())) {
            byText.put(passage.text(), passage);
            countsByUrl.merge(passage.url(), 1, Integer::sum);
            budget -= passage.text().length();
        }
    }

    List<Passage> taken() {
        return List.copyOf(byText.values());
    }
}
