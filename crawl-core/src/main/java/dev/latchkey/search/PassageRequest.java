package dev.latchkey.search;

import dev.latchkey.document.internal.PassageCutter;
import dev.latchkey.query.Query;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A question and the passages wanted. Immutable: each method that sets something returns a changed copy. */
public final class PassageRequest {
    /** The most passages that one request can ask for. */
    public static final int MAX_LIMIT = 100;

    private static final int SHORTEST = 100;
    private static final int LONGEST = 20_000;
    private static final int UNLIMITED = Integer.MAX_VALUE;
    private static final Pattern QUESTION_MARK = Pattern.compile("[?？؟]");
    private static final Pattern MINUS_BEFORE_NUMBER = Pattern.compile("(?<!\\S)-(?=\\d)");
    private static final Pattern MINUS_BEFORE_WORD = Pattern.compile("(?<!\\S)-++(?=[\\p{L}\\p{N}]++(?!:))");

    /** How many passages are wanted, and how long. */
    private record Sizes(int limit, int perDocument, int maxLength, int budget) {}

    private final String question;
    private final SearchRequest search;
    private final List<Query> filters;
    private final Sizes sizes;

    private PassageRequest(String question, SearchRequest search, List<Query> filters, Sizes sizes) {
        this.question = question;
        this.search = search;
        this.filters = filters;
        this.sizes = sizes;
    }

    /**
     * The five best passages for a question. It is read as {@linkplain SearchRequest#of(String) a search's text} is, except that a
     * minus excludes no number, and no word if there is a question mark: people ask about {@code -20} degrees and {@code rm -rf}.
     */
    public static PassageRequest of(String question) {
        Pattern minus = QUESTION_MARK.matcher(question).find() ? MINUS_BEFORE_WORD : MINUS_BEFORE_NUMBER;
        return new PassageRequest(
                question,
                SearchRequest.of(minus.matcher(question).replaceAll("")),
                List.of(),
                new Sizes(5, UNLIMITED, PassageCutter.DEFAULT_MAX_LENGTH, UNLIMITED));
    }

    /** Quotes only documents that also match these queries. */
    public PassageRequest narrowedTo(Query... more) {
        return new PassageRequest(
                question,
                search,
                Stream.concat(filters.stream(), Stream.of(more)).toList(),
                sizes);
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
        checkBetween("limit", passages, 0, MAX_LIMIT);
        return with(new Sizes(passages, sizes.perDocument(), sizes.maxLength(), sizes.budget()));
    }

    /** Takes at most this many passages from one document. By default all may come from one. */
    public PassageRequest perDocument(int passages) {
        checkBetween("cap for each document", passages, 1, UNLIMITED);
        return with(new Sizes(sizes.limit(), passages, sizes.maxLength(), sizes.budget()));
    }

    /** Cuts passages to at most this many characters, from 100 to 20,000; 1,500 by default. */
    public PassageRequest maxLength(int characters) {
        checkBetween("length of a passage", characters, SHORTEST, LONGEST);
        return with(new Sizes(sizes.limit(), sizes.perDocument(), characters, sizes.budget()));
    }

    /** Returns at most this many characters of text in all, from 100. A passage that no longer fits gives way to a shorter one. */
    public PassageRequest budget(int characters) {
        checkBetween("budget", characters, SHORTEST, UNLIMITED);
        return with(new Sizes(sizes.limit(), sizes.perDocument(), sizes.maxLength(), characters));
    }

    /** The question, as it was given. */
    public String question() {
        return question;
    }

    /** The most passages returned. */
    public int limit() {
        return sizes.limit();
    }

    /** The same as {@link #question()}. */
    @Override
    public String toString() {
        return question;
    }

    SearchRequest search() {
        return search;
    }

    List<Query> filters() {
        return filters;
    }

    int perDocument() {
        return sizes.perDocument();
    }

    /** No passage is longer than the budget, so the best one always fits. */
    int maxLength() {
        return Math.min(sizes.maxLength(), sizes.budget());
    }

    int budget() {
        return sizes.budget();
    }

    private PassageRequest with(SearchRequest changed) {
        return new PassageRequest(question, changed, filters, sizes);
    }

    private PassageRequest with(Sizes changed) {
        return new PassageRequest(question, search, filters, changed);
    }

    private static void checkBetween(String name, int value, int min, int max) {
        if (value < min || value > max) {
            String range = max == UNLIMITED ? min + " or more" : "from " + min + " to " + max;
            throw new IllegalArgumentException("The " + name + " must be " + range + ", not " + value);
        }
    }
}
