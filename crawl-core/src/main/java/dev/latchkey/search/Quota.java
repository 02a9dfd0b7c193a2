package dev.latchkey.search;

import java.util.HashMap;
import java.util.Map;

/** What is left of a request's limit, its cap for each document and its budget, as passages are taken. */
final class Quota {
    private final int perDocument;
    private final Map<String, Integer> takenByUrl = new HashMap<>();
    private int passages;
    private int characters;

    Quota(PassageRequest request) {
        this(request.limit(), request.perDocument(), request.budget());
    }

    private Quota(int passages, int perDocument, int characters) {
        this.passages = passages;
        this.perDocument = perDocument;
        this.characters = characters;
    }

    /** For the passages that a reranker chooses from. They come from enough documents to fill the request afterwards. */
    static Quota ofContenders(PassageRequest request, int count) {
        long perDocument = (long) request.perDocument() * (count / Math.max(1, request.limit()));
        return new Quota(count, (int) Math.min(count, perDocument), Integer.MAX_VALUE);
    }

    /** Counts a passage of a document, if there is room for it. */
    boolean take(String url, int length) {
        if (passages == 0 || length > characters || takenByUrl.getOrDefault(url, 0) == perDocument) {
            return false;
        }
        passages--;
        characters -= length;
        takenByUrl.merge(url, 1, Integer::sum);
        return true;
    }
}
