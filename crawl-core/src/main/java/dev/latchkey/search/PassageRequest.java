package dev.latchkey.search;

import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.query.Query;

/** A question and the passages wanted. Immutable: each method that sets something returns a changed copy. */
public final class PassageRequest {
    /** The most passages that one request can ask for. */
    public static final int MAX_LIMIT = 100;

    private static final int SHORTEST = 100;
    private static final int LONGEST = 20_000;

    private final SearchRequest search;
    private final int limit;
    private final int perDocument;
    private final int maxLength;
    private final int budget;

    private PassageRequest(SearchRequest search, int limit, int perDocument, int maxLength, int budget) {
        this.search = search;
        this.limit = limit;
        this.perDocument = perDocument;
        this.maxLength = maxLength;
        this.budget = budget;
    }

    /** The five best passages for a question, which is read as {@linkplain SearchRequest#of(String) a search's text} is. */
    public static PassageRequest of(String question) {
        return new PassageRequest(
                SearchRequest.of(question), 5, MAX_LIMIT, PassageCutter.DEFAULT_MAX_LENGTH, Integer.MAX_VALUE);
    }

    /** Quotes only documents that also match these queries. */
    public PassageRequest narrowedTo(Query... filters) {
        return with(search.narrowedTo(filters));
    }

    /** Quotes only documents that are in at least one of these collections, in place of any named before. */
    public PassageRequest inCollections(String... names) {
        return with(search.inCollections(names));
    }

    /** Quotes public documents, secure ones, or by default both. */
    public PassageRequest over(SearchRequest.Content content) {
        return with(search.over(content));
    }

    /** Uses the synonyms and boosts of a {@linkplain RankingProfiles profile}, in the place of the default one. */
    public PassageRequest rankedBy(String profile) {
        return with(search.rankedBy(profile));
    }

    /** Returns at most this many passages, up to {@value #MAX_LIMIT}. */
    public PassageRequest limit(int passages) {
        return new PassageRequest(
                search, requireBetween("limit", passages, 0, MAX_LIMIT), perDocument, maxLength, budget);
    }

    /** Takes at most this many passages from one document. By default all may come from one. */
    public PassageRequest perDocument(int passages) {
        return new PassageRequest(
                search,
                limit,
                requireBetween("cap for each document", passages, 1, Integer.MAX_VALUE),
                maxLength,
                budget);
    }

    /** Cuts passages to at most this many characters, from 100 to 20,000; 1,500 by default. */
    public PassageRequest maxLength(int characters) {
        return new PassageRequest(
                search,
                limit,
                perDocument,
                requireBetween("length of a passage", characters, SHORTEST, LONGEST),
                budget);
    }

    /** Returns at most this many characters of text in all, from 100. A passage that no longer fits gives way to a shorter one. */
    public PassageRequest budget(int characters) {
        return new PassageRequest(
                search,
                limit,
                perDocument,
                maxLength,
                requireBetween("budget", characters, SHORTEST, Integer.MAX_VALUE));
    }

    /** The question. */
    @Override
    public String toString() {
        return search.toString();
    }

    SearchRequest search() {
        return search;
    }

    int limit() {
        return limit;
    }

    int perDocument() {
        return perDocument;
    }

    /** No passage is longer than the budget, so the best one always fits. */
    int maxLength() {
        return Math.min(maxLength, budget);
    }

    int budget() {
        return budget;
    }

    private PassageRequest with(SearchRequest changed) {
        return new PassageRequest(changed, limit, perDocument, maxLength, budget);
    }

    private static int requireBetween(String name, int value, int min, int max) {
        if (value < min || value > max) {
            String range = max == Integer.MAX_VALUE ? min + " or more" : "from " + min + " to " + max;
            throw new IllegalArgumentException("The " + name + " must be " + range + ", not " + value);
        }
        return value;
    }
}
