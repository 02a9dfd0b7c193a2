package dev.latchkey.search;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.query.Boost;
import dev.latchkey.query.Query;
import dev.latchkey.query.Range;
import dev.latchkey.spi.Keywords;
import dev.latchkey.url.Url;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Synonyms, pinned results and boosts. They are applied when searching, so a change needs no new crawl or index. Immutable.
 *
 * <p>Synonyms and pins go by the words that were typed with no quotation mark or operator, in any case and with or without accents.
 *
 * @see RankingProfiles
 */
public final class RankingProfile {
    /** The most words of a phrase that has synonyms. */
    public static final int MAX_SYNONYM_WORDS = 8;

    static final RankingProfile NONE = builder().build();

    private record Pin(List<String> keys, Url url) {}

    /** Collections and the date are looked up for each search. A collection that is no longer defined has no boost. */
    private interface BoostRule {
        Optional<Boost> apply(DocumentCollections collections, LocalDate today);
    }

    private final Synonyms synonyms;
    private final List<Pin> pins;
    private final List<BoostRule> boosts;
    private final List<String> collections;

    private RankingProfile(Synonyms synonyms, List<Pin> pins, List<BoostRule> boosts, List<String> collections) {
        this.synonyms = synonyms;
        this.pins = List.copyOf(pins);
        this.boosts = List.copyOf(boosts);
        this.collections = List.copyOf(collections);
    }

    /** A builder that starts with nothing. */
    public static Builder builder() {
        return new Builder();
    }

    /** A profile with all that this one and another have. This one's pins come first. */
    public RankingProfile with(RankingProfile other) {
        return new RankingProfile(
                synonyms.with(other.synonyms),
                joined(pins, other.pins),
                joined(boosts, other.boosts),
                joined(collections, other.collections));
    }

    RankingProfile withoutSynonyms() {
        return new RankingProfile(Synonyms.NONE, pins, boosts, collections);
    }

    Query withSynonyms(Query query) {
        return query instanceof Query.Loose loose ? synonyms.addTo(loose) : query;
    }

    /** In the order in which they were pinned. */
    List<Url> pinnedFor(List<String> words) {
        Set<String> keys = words.stream().map(Keywords::keyOf).collect(toSet());
        return pins.stream()
                .filter(pin -> keys.containsAll(pin.keys()))
                .map(Pin::url)
                .distinct()
                .toList();
    }

    List<Boost> boosts(DocumentCollections defined, LocalDate today) {
        return boosts.stream()
                .flatMap(rule -> rule.apply(defined, today).stream())
                .toList();
    }

    List<String> collections() {
        return collections;
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Sets up a profile. Each method adds to what it has. */
    public static final class Builder {
        private final Map<List<String>, List<String>> synonyms = new HashMap<>();
        private final List<Pin> pins = new ArrayList<>();
        private final List<BoostRule> boosts = new ArrayList<>();
        private final List<String> collections = new ArrayList<>();

        private Builder() {}

        /** Lets each of some words or phrases find the others too. */
        public Builder synonyms(String... equivalent) {
            if (equivalent.length < 2) {
                throw new IllegalArgumentException("Give two or more synonyms, each as an argument of its own");
            }
            Stream.of(equivalent).forEach(typed -> expand(typed, equivalent));
            return this;
        }

        /** Lets a word or phrase find others too, but not the other way round. */
        public Builder expand(String typed, String... alsoFound) {
            List<String> keys = Keywords.keysOf(typed);
            if (keys.size() > MAX_SYNONYM_WORDS) {
                throw new IllegalArgumentException(
                        "A phrase with synonyms has at most " + MAX_SYNONYM_WORDS + " words, unlike \"" + typed + '"');
            }
            List<String> others = Stream.of(alsoFound)
                    .filter(other -> !Keywords.keysOf(other).equals(keys))
                    .toList();
            synonyms.merge(keys, others, Synonyms::union);
            return this;
        }

        /** Puts the document at a URL first when a query has all of some words, for those who may read it. It need not have them. */
        public Builder pin(String words, String url) {
            pins.add(new Pin(Keywords.keysOf(words), Url.of(url)));
            return this;
        }

        /** Multiplies the scores of the documents that match a query, such as {@link Query#from} or {@link Query#metadataEquals}. */
        public Builder boost(Query documents, double factor) {
            Boost boost = new Boost(documents, factor);
            boosts.add((defined, today) -> Optional.of(boost));
            return this;
        }

        /** Multiplies the scores of the documents whose URLs match a GSA pattern. */
        public Builder boostUrls(String pattern, double factor) {
            return boost(Query.matching(PatternList.of(pattern)), factor);
        }

        /** Multiplies the scores of a collection's documents. */
        public Builder boostCollection(String name, double factor) {
            Boost.checkFactor(factor);
            collections.add(name);
            boosts.add((defined, today) -> defined.find(name).map(documents -> new Boost(documents, factor)));
            return this;
        }

        /** Multiplies the scores of the documents whose date is at most so long ago. */
        public Builder boostNewerThan(Period age, double factor) {
            Boost.checkFactor(factor);
            if (age.isNegative()) {
                throw new IllegalArgumentException("An age cannot be negative, as " + age + " is");
            }
            boosts.add(
                    (defined, today) -> Optional.of(new Boost(Query.dated(Range.atLeast(today.minus(age))), factor)));
            return this;
        }

        /** The profile. */
        public RankingProfile build() {
            return new RankingProfile(new Synonyms(List.of(Map.copyOf(synonyms))), pins, boosts, collections);
        }
    }
}
