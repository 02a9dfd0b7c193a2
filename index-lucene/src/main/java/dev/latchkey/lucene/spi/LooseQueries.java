package dev.latchkey.lucene.spi;

import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import java.util.ArrayList;
import java.util.List;

/** Says of a {@link Query.Loose} which words a document must have, and which only raise its rank. */
final class LooseQueries {
    /**
     * A loose query in exact terms.
     *
     * @param required what a document must match
     * @param preferred what adds to its score besides
     * @param neighbours the pairs of words that add to it where they stand close together
     */
    record Plan(Query required, List<Query> preferred, List<Neighbours> neighbours) {}

    /** Two content words that were typed in this order, with so many function words between them. */
    record Neighbours(String first, String second, int between) {}

    private static final int MAX_NEIGHBOURS = 8;

    private final Query.Loose query;
    private final Sentence sentence;
    private final List<String> languages;

    /** The codes are those of the languages that the index holds. Others would only add clauses that match nothing. */
    LooseQueries(Query.Loose query, List<String> languages) {
        this.query = query;
        this.sentence = new Sentence(query.words());
        this.languages = languages;
    }

    boolean isSentence() {
        return !sentence.isShort();
    }

    Plan plan() {
        boolean hasBoundWords = !SoughtWords.in(query.bound()).isEmpty();
        if (sentence.contentWords().isEmpty()) {
            List<Query> words = sentence.allWords().stream().map(Query::phrase).toList();
            List<Query> asTyped = List.of(Query.phrase(String.join(" ", sentence.allWords())));
            return new Plan(
                    hasBoundWords || words.isEmpty() ? boundAlone() : withBound(new Query.AllOf(words)),
                    asTyped,
                    List.of());
        }
        if (sentence.isShort() && !query.relaxed()) {
            return new Plan(withBound(allContentWords()), List.of(), neighbours());
        }
        Query any = new Query.AnyOf(
                sentence.pieces().stream().map(this::whereItHasMeaning).toList());
        return hasBoundWords
                ? new Plan(query.bound(), List.of(any), neighbours())
                : new Plan(withBound(any), List.of(), neighbours());
    }

    /** With nothing to look for, exclusions alone find nothing. */
    private Query boundAlone() {
        return query.bound().queries().stream().allMatch(Query.Not.class::isInstance) ? Query.anyOf() : query.bound();
    }

    private Query withBound(Query words) {
        return query.bound().and(words);
    }

    /** A document in whose language a word is a function word can do without it, as long as it needs some word. */
    private Query allContentWords() {
        List<Sentence.Term> words = sentence.contentWords();
        List<Query> all = new ArrayList<>();
        for (Sentence.Term word : words) {
            List<Query> any = new ArrayList<>(List.of(Query.phrase(word.text())));
            ignoring(word).stream()
                    .filter(code ->
                            !words.stream().allMatch(other -> other.ignoredIn().contains(code)))
                    .forEach(code -> any.add(new Query.InLanguage(code)));
            all.add(new Query.AnyOf(any));
        }
        return new Query.AllOf(all);
    }

    private Query whereItHasMeaning(Sentence.Term word) {
        List<Query> ignoring =
                ignoring(word).stream().<Query>map(Query.InLanguage::new).toList();
        Query phrase = Query.phrase(word.text());
        return ignoring.isEmpty() ? phrase : phrase.and(Query.not(new Query.AnyOf(ignoring)));
    }

    private List<String> ignoring(Sentence.Term word) {
        return word.ignoredIn().stream().filter(languages::contains).toList();
    }

    private List<Neighbours> neighbours() {
        List<Sentence.Term> words = sentence.contentWords();
        List<Neighbours> pairs = new ArrayList<>();
        for (int second = 1; second < words.size() && pairs.size() < MAX_NEIGHBOURS; second++) {
            Sentence.Term first = words.get(second - 1);
            pairs.add(new Neighbours(
                    first.text(), words.get(second).text(), words.get(second).position() - first.position() - 1));
        }
        return pairs;
    }
}
