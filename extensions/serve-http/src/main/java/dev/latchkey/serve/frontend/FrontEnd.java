package dev.latchkey.serve.frontend;

import static java.util.stream.Collectors.groupingBy;

import dev.latchkey.Appliance;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.spi.Keywords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one search box shows and how it ranks. A request chooses one by its {@code client} parameter, so it can narrow what a person
 * sees, but guards nothing. Immutable.
 */
public final class FrontEnd {
    private record Trigger(List<String> keys, KeyMatch keyMatch) {
        boolean isSetOffBy(List<String> query) {
            return switch (keyMatch.type()) {
                case KEYWORD -> query.containsAll(keys);
                case PHRASE -> Collections.indexOfSubList(query, keys) >= 0;
                case EXACT -> query.equals(keys);
            };
        }
    }

    private final List<Trigger> triggers;
    private final Map<List<String>, List<RelatedQuery>> related;
    private final RankingProfile tuning;
    private final List<Query> filters;
    private final List<Facet> facets;
    private final Optional<Path> stylesheetFile;
    private final Optional<String> stylesheetText;

    private FrontEnd(Builder builder) {
        this.triggers = builder.keyMatches.stream()
                .map(match -> new Trigger(Keywords.keysOf(match.terms()), match))
                .toList();
        this.related = builder.related.stream().collect(groupingBy(query -> Keywords.keysOf(query.terms())));
        this.tuning = builder.tuning;
        this.filters = List.copyOf(builder.filters);
        this.facets = List.copyOf(builder.facets);
        this.stylesheetFile = builder.stylesheetFile;
        this.stylesheetText = builder.stylesheetText;
    }

    /** A builder that starts with nothing. */
    public static Builder builder() {
        return new Builder();
    }

    /** A request with this front end's synonyms, biasing, removed URLs and filters. */
    public SearchRequest applyTo(SearchRequest request) {
        return request.tunedBy(tuning).narrowedTo(filters.toArray(Query[]::new));
    }

    /**
     * The KeyMatches that a query sets off, in the order in which they were added, and the first of those with one URL. Before you
     * show them, leave out those that {@link Appliance#hiddenAmong} names.
     */
    public List<KeyMatch> keyMatchesFor(String query) {
        List<String> keys = Keywords.askedFor(query);
        Map<String, KeyMatch> byUrl = new LinkedHashMap<>();
        triggers.stream()
                .filter(trigger -> trigger.isSetOffBy(keys))
                .map(Trigger::keyMatch)
                .forEach(match -> byUrl.putIfAbsent(match.url(), match));
        return List.copyOf(byUrl.values());
    }

    /** The queries to offer beside one. */
    public List<String> queriesRelatedTo(String query) {
        return related.getOrDefault(Keywords.askedFor(query), List.of()).stream()
                .map(RelatedQuery::query)
                .distinct()
                .toList();
    }

    /** Its dynamic navigation; none if it has the server's. */
    public List<Facet> facets() {
        return facets;
    }

    /** Its stylesheet, if that was given as a file. */
    public Optional<Path> stylesheetFile() {
        return stylesheetFile;
    }

    /** Its stylesheet, if that was given as a text. */
    public Optional<String> stylesheetText() {
        return stylesheetText;
    }

    /** Sets up a front end. Each method adds to what it has, but a stylesheet replaces the last. */
    public static final class Builder {
        private final List<KeyMatch> keyMatches = new ArrayList<>();
        private final List<RelatedQuery> related = new ArrayList<>();
        private final List<Query> filters = new ArrayList<>();
        private final List<Facet> facets = new ArrayList<>();
        private RankingProfile tuning = RankingProfile.builder().build();
        private Optional<Path> stylesheetFile = Optional.empty();
        private Optional<String> stylesheetText = Optional.empty();

        private Builder() {}

        /** Adds KeyMatches, such as those that {@link KeyMatch#read} gives. */
        public Builder keyMatches(List<KeyMatch> more) {
            keyMatches.addAll(more);
            return this;
        }

        /** Adds related queries, such as those that {@link RelatedQuery#read} gives. */
        public Builder relatedQueries(List<RelatedQuery> more) {
            related.addAll(more);
            return this;
        }

        /** Adds a file of synonyms. */
        public Builder synonyms(SynonymFile file) {
            return tuning(file.toProfile());
        }

        /** Adds a profile's boosts, which the GSA calls result biasing, and its synonyms and pins. */
        public Builder tuning(RankingProfile profile) {
            tuning = tuning.with(profile);
            return this;
        }

        /** Never lists the documents that match some GSA patterns. */
        public Builder removeUrls(String... patterns) {
            PatternList removed = PatternList.of(patterns);
            return removed.isEmpty() ? this : filter(Query.not(Query.matching(removed)));
        }

        /** Lists only the documents that match a query, such as {@link Query#site} or {@link Query#language}. */
        public Builder filter(Query documents) {
            filters.add(documents);
            return this;
        }

        /** Adds to its dynamic navigation, which takes the place of the server's facets. */
        public Builder facets(Facet... more) {
            facets.addAll(List.of(more));
            return this;
        }

        /** Sets the XSLT file for searches that name this front end in {@code proxystylesheet}. The server reads it. */
        public Builder stylesheet(Path file) {
            this.stylesheetFile = Optional.of(file);
            this.stylesheetText = Optional.empty();
            return this;
        }

        /** The same for the XSLT itself. */
        public Builder stylesheetText(String xslt) {
            this.stylesheetFile = Optional.empty();
            this.stylesheetText = Optional.of(xslt);
            return this;
        }

        /** The front end. */
        public FrontEnd build() {
            return new FrontEnd(this);
        }
    }
}
