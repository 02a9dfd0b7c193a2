package dev.latchkey.lucene.spi;

import java.util.LinkedHashMap;
import java.util.stream.Stream;
import java.util.Optional;
import dev.latchkey.query.Signal;
import java.util.TreeMap;
import java.util.LinkedHashSet;
import java.util.TreeSet;
import java.util.Map;
import java.util.Set;
import static java.util.stream.Collectors.toMap;
import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import dev.latchkey.query.Query.Loose.Required;
import java.util.ArrayList;
import java.util.List;

/** Translates the words of a {@link Query.Loose}: which of them a document must have, and what else raises its rank. */
final class LooseWords<Q> {
    /** How many other words may stand between two that count as near. */
    private static final int NEAR = 2;

    private static final int MAX_NEIGHBOURS = 8;
    private static final float WEIGHT_OF_NEARNESS = 0.2f;
    private static final float WEIGHT_OF_THE_PHRASE = 0.5f;
    
/** Even with the weight of its very form, a synonym stays below any form of the typed word. */
private static final float WEIGHT_OF_A_SYNONYM = 0.6f;

    private final QueryTranslator<Q> translator;
    private final Dialect<Q> dialect;
    private final Evidence evidence;
    private final Query.Loose query;
    private final Sentence sentence;

    LooseWords(QueryTranslator<Q> translator, Query.Loose query) {
        this.translator = translator;
        this.dialect = translator.dialect();
        this.evidence = translator.evidence();
        this.query = query;
        this.sentence = new Sentence(query.words());
    }

    /** Whether a document must have all content words, or any. */
    static boolean needsAll(Query.Loose query, Sentence sentence) {
        return query.required() == Required.ALL || (query.required() == Required.USUAL && sentence.isShort());
    }

    Optional<Q> translate() {
        if (sentence.allWords().isEmpty()) {
            // With nothing to look for, exclusions alone find nothing.
            boolean onlyExcludes = query.bound().queries().stream().allMatch(Query.Not.class::isInstance);
            return onlyExcludes ? Optional.of(dialect.nothing()) : translator.part(query.bound());
        }
        List<Q> preferred = new ArrayList<>(asAWhole());
        preferred.addAll(neighbours());
        if (query.required() == Required.ALL) {
            sentence.allWords().stream().distinct().forEach(word -> preferred.addAll(inAnchors(word)));
        }
        boolean isOptional = query.required() != Required.ALL
                && !SoughtWords.in(query.bound()).isEmpty()
                && (sentence.contentWords().isEmpty() || !needsAll(query, sentence));
        if (isOptional && !sentence.contentWords().isEmpty()) {
            preferred.add(anyContentWord());
        }
        Optional<Q> required = translator.allOf(isOptional ? List.of() : List.of(requiredWords()), query.bound());
        return required.map(matches -> preferred.isEmpty() ? matches : dialect.preferring(matches, preferred));
    }

    private Q requiredWords() {
        if (query.required() == Required.ALL || sentence.contentWords().isEmpty()) {
            return dialect.allOf(sentence.allWords().stream().distinct().map(this::wordOrSynonym).toList());
        }
        return needsAll(query, sentence) ? allContentWords() : anyContentWord();
    }

    /** A document in whose language a word is a function word can do without it, as long as it needs some word. */
    private Q allContentWords() {
        List<Sentence.Term> words = sentence.contentWords();
        Set<Q> all = new LinkedHashSet<>();
        for (Sentence.Term word : words) {
            List<Q> any = new ArrayList<>(List.of(anywhere(word.text())));
            ignoring(word)
                    .filter(code -> !words.stream().allMatch(other -> other.ignoredIn().contains(code)))
                    .forEach(code -> any.add(dialect.filter(new Query.InLanguage(code))));
            all.add(dialect.anyOf(any));
        }
        return dialect.allOf(List.copyOf(all));
    }

    private Q anyContentWord() {
        return dialect.anyOf(sentence.pieces().stream()
                .collect(toMap(Sentence.Term::text, this::whereItHasMeaning, (first, again) -> first, LinkedHashMap::new))
                .values().stream().toList());
    }

    private Q whereItHasMeaning(Sentence.Term word) {
        List<Q> ignoring = ignoring(word).map(Query.InLanguage::new).map(dialect::filter).toList();
        return ignoring.isEmpty()
                ? anywhere(word.text())
                : translator.signals().onlyWhereItMatches(() -> Optional.of(dialect.without(anywhere(word.text()), dialect.anyOf(ignoring)))).orElseThrow();
    }

    /** Languages that the index does not hold would only add clauses that match nothing. */
    private Stream<String> ignoring(Sentence.Term word) {
        return word.ignoredIn().stream().filter(translator.languages()::contains);
    }

    private Q anywhere(String word) {
        List<Q> any = new ArrayList<>(List.of(wordOrSynonym(word)));
        any.addAll(inAnchors(word));
        return dialect.anyOf(any);
    }

    /** A rare synonym must not outweigh the word that was typed. */
    private Q wordOrSynonym(String word) {
        List<Q> any = new ArrayList<>(List.of(phrase(word, weightOf(word))));
        for (String synonym : query.synonymsOf(word)) {
            any.add(phrase(synonym, WEIGHT_OF_A_SYNONYM * Math.min(weightOf(word), weightOf(synonym))));
        }
        return dialect.anyOf(any);
    }

    private Q phrase(String text, float weight) {
        return translator.phrase(new Query.Phrase(Query.Place.ANYWHERE, text), weight).orElseGet(dialect::nothing);
    }

    /** The more pages call a document by a word, the nearer that comes to the word's full weight. */
    private List<Q> inAnchors(String word) {
        Map<Integer, Set<String>> byPages = new TreeMap<>();
        evidence.anchors().getOrDefault(word, Map.of())
                .forEach((target, pages) -> byPages.computeIfAbsent(pages, first -> new TreeSet<>()).add(target));
        List<Q> any = new ArrayList<>();
        byPages.forEach((pages, targets) ->
                any.add(dialect.anyKey(RankingKeys.LINK_TARGET, targets, weightOf(word) * pages / (pages + 1))));
        return any.isEmpty() ? any : List.of(translator.signals().note(Signal.Kind.ANCHOR_TEXT, word, dialect.anyOf(any)));
    }

    /** Here function words count too, which tells "select into" from "select". */
    private List<Q> asAWhole() {
        String typed = String.join(" ", sentence.allWords());
        Stream<String> weighed = sentence.contentWords().isEmpty()
                ? sentence.allWords().stream()
                : sentence.contentWords().stream().map(Sentence.Term::text);
        float weight = (float) weighed.mapToDouble(this::weightOf).sum();
        Optional<Q> name = translator.phrases().name(typed, weight);
        Optional<Q> phrase = sentence.allWords().size() > 1
                ? translator.phrases().near(WordFields.TEXT, typed, 0, WEIGHT_OF_THE_PHRASE * weight)
                : Optional.empty();
        return Stream.concat(
                        name.map(found -> translator.signals().note(Signal.Kind.NAME, typed, found)).stream(),
                        phrase.map(found -> translator.signals().note(Signal.Kind.PHRASE, typed, found)).stream())
                .toList();
    }

    private List<Q> neighbours() {
        List<Sentence.Term> words = sentence.contentWords();
        List<Q> pairs = new ArrayList<>();
        for (int index = 1; index < Math.min(words.size(), MAX_NEIGHBOURS + 1); index++) {
            Sentence.Term first = words.get(index - 1);
            Sentence.Term second = words.get(index);
            String pair = first.text() + ' ' + second.text();
            int between = second.position() - first.position() - 1;
            float weight = WEIGHT_OF_NEARNESS * (weightOf(first.text()) + weightOf(second.text()));
            translator.phrases().near(WordFields.TEXT, pair, NEAR + between, weight)
                    .ifPresent(near -> pairs.add(translator.signals().note(Signal.Kind.NEARNESS, pair, near)));
        }
        return pairs.stream().distinct().toList();
    }

    private float weightOf(String word) {
        return evidence.weightOf(Query.phrase(word));
    }
}
