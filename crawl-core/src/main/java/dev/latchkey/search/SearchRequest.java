package dev.latchkey.search;

import dev.latchkey.query.Boost;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A query and the results wanted. Immutable: each method that sets something returns a changed copy. */
public final class SearchRequest {
    /** Which documents a search covers. */
    public enum Content {
        PUBLIC,
        /** Those secure documents that the searcher may read. */
        SECURE,
        ALL
    }

    /** Changed only before a request is made of it, and safely published by that request's final field. */
    private static final class Choices {
        String typed = "";
        Optional<Query> built = Optional.empty();
        List<Query> filters = List.of();
        List<String> collections = List.of();
        List<Facet> facets = List.of();
        List<Boost> boosts = List.of();
        String profile = RankingProfiles.DEFAULT;
        RankingProfile tuning = RankingProfile.NONE;
        Content content = Content.ALL;
        Order order = Order.relevance();
        int offset;
        int limit = 10;
        boolean countsTotal;
        boolean keepsDuplicates;
        boolean requiresAllWords;
        boolean usesSynonyms = true;
        boolean limitsFolders;
        boolean reported = true;

        Choices copy() {
            Choices copy = new Choices();
            copy.typed = typed;
            copy.built = built;
            copy.filters = filters;
            copy.collections = collections;
            copy.facets = facets;
            copy.boosts = boosts;
            copy.profile = profile;
            copy.tuning = tuning;
            copy.content = content;
            copy.order = order;
            copy.offset = offset;
            copy.limit = limit;
            copy.countsTotal = countsTotal;
            copy.keepsDuplicates = keepsDuplicates;
            copy.requiresAllWords = requiresAllWords;
            copy.usesSynonyms = usesSynonyms;
            copy.limitsFolders = limitsFolders;
            copy.reported = reported;
            return copy;
        }
    }

    private final Choices choices;

    private SearchRequest(Choices earlier, Consumer<Choices> change) {
        Choices copy = earlier.copy();
        change.accept(copy);
        this.choices = copy;
    }

    /** The ten best hits for what a person typed. If nothing has all its words, they are corrected or relaxed, and the results say so. */
    public static SearchRequest of(String query) {
        return new SearchRequest(new Choices(), choices -> choices.typed = query);
    }

    /** The ten best hits for a query built in code. */
    public static SearchRequest of(Query query) {
        return new SearchRequest(new Choices(), choices -> choices.built = Optional.of(query));
    }

    /** Keeps only the documents that also match these queries, such as a facet value that was clicked. */
    public SearchRequest narrowedTo(Query... filters) {
        List<Query> all =
                Stream.concat(choices.filters.stream(), Stream.of(filters)).toList();
        return new SearchRequest(choices, changed -> changed.filters = all);
    }

    /** Searches only the documents that are in at least one of these collections, in place of any named before. */
    public SearchRequest inCollections(String... names) {
        if (names.length == 0) {
            throw new IllegalArgumentException(
                    "Name at least one collection. To search everything, leave this call out");
        }
        return new SearchRequest(choices, changed -> changed.collections = List.of(names));
    }

    /** Searches public documents, secure ones, or by default both. */
    public SearchRequest over(Content content) {
        return new SearchRequest(choices, changed -> changed.content = content);
    }

    /** Sorts by something other than relevance. */
    public SearchRequest sortedBy(Order order) {
        return new SearchRequest(choices, changed -> changed.order = order);
    }

    /** Uses the synonyms, pins and boosts of a {@linkplain RankingProfiles profile}, in the place of the default one. */
    public SearchRequest rankedBy(String profile) {
        return new SearchRequest(choices, changed -> changed.profile = profile);
    }

    /** Uses these synonyms, pins and boosts too, besides those of the profile. */
    public SearchRequest tunedBy(RankingProfile tuning) {
        return new SearchRequest(choices, changed -> changed.tuning = choices.tuning.with(tuning));
    }

    /** Looks for the words alone, whatever synonyms they have. */
    public SearchRequest withoutSynonyms() {
        return new SearchRequest(choices, changed -> changed.usesSynonyms = false);
    }

    /** Multiplies the scores of the documents that match a query, besides what the profile does. */
    public SearchRequest boosting(Query documents, double factor) {
        List<Boost> all = Stream.concat(choices.boosts.stream(), Stream.of(new Boost(documents, factor)))
                .toList();
        return new SearchRequest(choices, changed -> changed.boosts = all);
    }

    /** Doubles the scores of the documents in a language, named by a tag such as {@code de}. Others are still found. */
    public SearchRequest preferringLanguage(String tag) {
        return boosting(Query.language(tag), 2);
    }

    /** Skips this many hits. */
    public SearchRequest offset(int offset) {
        return new SearchRequest(choices, changed -> changed.offset = requireNotNegative("offset", offset));
    }

    /** Returns at most this many hits. */
    public SearchRequest limit(int limit) {
        return new SearchRequest(choices, changed -> changed.limit = requireNotNegative("limit", limit));
    }

    /** Asks a secure search for its total, which counts only what the searcher may read. */
    public SearchRequest withTotal() {
        return new SearchRequest(choices, changed -> changed.countsTotal = true);
    }

    /** Asks for the commonest values of these facets too, among all that the searcher may read of the matches. */
    public SearchRequest withFacets(Facet... facets) {
        List<Facet> all = Stream.concat(choices.facets.stream(), Stream.of(facets))
                .distinct()
                .toList();
        return new SearchRequest(choices, changed -> changed.facets = all);
    }

    /** Lists every copy of a document, where by default only the first is shown. */
    public SearchRequest withDuplicates() {
        return new SearchRequest(choices, changed -> changed.keepsDuplicates = true);
    }

    /** Finds only documents with every word that was typed, and corrects none. */
    public SearchRequest requireAllWords() {
        return new SearchRequest(choices, changed -> changed.requiresAllWords = true);
    }

    /**
     * Lists at most two hits of one folder, from among the first 1,000. Totals and facets still count all.
     *
     * @see SearchResults#crowdedFolders()
     */
    public SearchRequest twoPerFolder() {
        return new SearchRequest(choices, changed -> changed.limitsFolders = true);
    }

    /** Keeps the search out of search reports, as one that no person asked for. It is audited all the same. */
    public SearchRequest unreported() {
        return new SearchRequest(choices, changed -> changed.reported = false);
    }

    /** The number of hits skipped. */
    public int offset() {
        return choices.offset;
    }

    /** The most hits returned. */
    public int limit() {
        return choices.limit;
    }

    /** What was typed, or a description of the query that was built. */
    @Override
    public String toString() {
        return choices.built.map(Query::toString).orElse(choices.typed);
    }

    String typed() {
        return choices.typed;
    }

    Query query() {
        Query query = choices.built.orElseGet(() -> Query.parseLoosely(choices.typed));
        return choices.requiresAllWords && query instanceof Query.Loose loose
                ? loose.requiring(Query.Loose.Required.ALL)
                : query;
    }

    RankingProfile profileAmong(RankingProfiles defined) {
        RankingProfile profile = defined.named(choices.profile).with(choices.tuning);
        return choices.usesSynonyms ? profile : profile.withoutSynonyms();
    }

    boolean limitsFolders() {
        return choices.limitsFolders;
    }

    boolean isNewQuery() {
        return choices.reported && !choices.typed.isBlank() && choices.offset == 0 && choices.limit > 0;
    }

    List<Query> filters() {
        return choices.filters;
    }

    List<String> collections() {
        return choices.collections;
    }

    List<Facet> facets() {
        return choices.facets;
    }

    Content content() {
        return choices.content;
    }

    Order order() {
        return choices.order.with(choices.boosts);
    }

    boolean countsTotal() {
        return choices.countsTotal;
    }

    boolean keepsDuplicates() {
        return choices.keepsDuplicates;
    }

    private static int requireNotNegative(String name, int value) {
        if (value < 0) {
            throw new IllegalArgumentException("The " + name + " must be 0 or more, not " + value);
        }
        return value;
    }
}
