package dev.latchkey.lucene.spi;

import static java.util.stream.Collectors.toMap;

import dev.latchkey.lucene.spi.words.Sentence;
import dev.latchkey.query.Query;
import dev.latchkey.query.Query.Loose.Required;
import dev.latchkey.query.Signal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Translates the words of a {@link Query.Loose}: which of them a document must have, and what else raises its rank. */
final class LooseWords<Q> {
    /** How many other words may stand between two that count as near. */
    private static final int NEAR = 2;

    private static final int MAX_ADJACENT_PAIRS = 8;
    private static final float WEIGHT_OF_NEARNESS = 0.2f;
    private static final float WEIGHT_OF_THE_PHRASE = 0.5f;

    /** Where any word will do, one such as "boundary-layer" is also looked for in its parts, which count too. */
    private static final float WEIGHT_BESIDE_ITS_PARTS = 0.5f;

    /** What the nearest neighbour gains for each word of the query. A word in its text would give about as much. */
    private static final float WEIGHT_OF_MEANING = 0.4f;

    /** Documents with all words of a short query are what was asked for, so meaning only settles near ties, and adds others after them. */
    private static final float WEIGHT_OF_MEANING_BESIDE_ALL_WORDS = 0.05f;

    private final QueryTranslator<Q> translator;
    private final Dialect<Q> dialect;
    private final ScoreParts<Q> parts;
    private final Query.Loose query;
    private final Sentence sentence;
    private final String typed;

    LooseWords(QueryTranslator<Q> translator, Query.Loose query) {
        this.translator = translator;
        this.dialect = translator.dialect();
        this.parts = translator.scoreParts();
        this.query = query;
        this.sentence = new Sentence(query.words());
        this.typed = String.join(" ", sentence.allWords());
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
        boolean hasContent = !sentence.contentWords().isEmpty();
        boolean areOptional = onlyRaiseTheRank();
        List<Q> preferred = new ArrayList<>();
        if (!hasContent) {
            asTyped().ifPresent(phrase -> preferred.add(parts.note(Signal.Kind.PHRASE, typed, phrase)));
        } else if (areOptional) {
            preferred.add(words());
        }
        Optional<Q> required = translator.allOf(areOptional ? List.of() : List.of(words()), query.bound());
        addRefinements();
        return required.map(matches -> preferred.isEmpty() ? matches : dialect.preferring(matches, preferred));
    }

    /** Beside a phrase or another word that binds, function words and those of a sentence decide no match. */
    private boolean onlyRaiseTheRank() {
        if (query.required() == Required.ALL || SoughtWords.in(query.bound()).isEmpty()) {
            return false;
        }
        return sentence.contentWords().isEmpty() || !needsAll(query, sentence);
    }

    /**
     * A document whose name is the whole query has each word, so the name can stand beside the first. Lucene skips far more of such a
     * plain list than of a query with an optional part.
     */
    private Q words() {
        List<Q> each = new ArrayList<>(eachWord());
        translator
                .phrases()
                .name(typed, totalWeight())
                .ifPresent(name ->
                        each.set(0, dialect.anyOf(List.of(each.get(0), parts.note(Signal.Kind.NAME, typed, name)))));
        boolean needsAll = sentence.contentWords().isEmpty() || needsAll(query, sentence);
        Q byWords = needsAll ? dialect.allOf(each) : dialect.anyOf(each);
        return query.neighbours().isEmpty() ? byWords : orNeighbours(byWords, needsAll);
    }

    /** A document with an identifier gains as much as the nearest neighbour, so meaning lifts no other above it. */
    private Q orNeighbours(Q byWords, boolean needsAll) {
        float weight = totalWeight() * (needsAll ? WEIGHT_OF_MEANING_BESIDE_ALL_WORDS : WEIGHT_OF_MEANING);
        List<Q> neighbours = new ArrayList<>();
        new TreeMap<>(query.neighbours().entrySet().stream()
                        .collect(toMap(neighbour -> DocumentKeys.linkTermOf(neighbour.getKey()), Map.Entry::getValue)))
                .forEach((key, nearness) ->
                        neighbours.add(dialect.anyKey(RankingKeys.LINK_TARGET, Set.of(key), weight * nearness)));
        List<Q> any =
                new ArrayList<>(List.of(byWords, parts.note(Signal.Kind.MEANING, typed, dialect.anyOf(neighbours))));
        for (String word : needsAll ? List.<String>of() : sentence.identifiers()) {
            any.add(parts.note(
                    Signal.Kind.PHRASE, word, dialect.constant(translator.filter(inAnyPlace(word)), weight)));
        }
        return dialect.anyOf(any);
    }

    private List<Q> eachWord() {
        if (query.required() == Required.ALL || sentence.contentWords().isEmpty()) {
            return sentence.allWords().stream()
                    .distinct()
                    .map(this::wordOrSynonym)
                    .toList();
        }
        return needsAll(query, sentence) ? eachContentWord() : eachPiece();
    }

    /** A document in whose language a word is a function word can do without it, as long as it needs some word. */
    private List<Q> eachContentWord() {
        List<Sentence.Term> words = sentence.contentWords();
        Set<Q> each = new LinkedHashSet<>();
        for (Sentence.Term word : words) {
            List<Q> any = new ArrayList<>(List.of(anywhere(word.text())));
            ignoring(word)
                    .filter(code ->
                            !words.stream().allMatch(other -> other.ignoredIn().contains(code)))
                    .forEach(code -> any.add(dialect.filter(new Query.InLanguage(code))));
            each.add(dialect.anyOf(any));
        }
        return List.copyOf(each);
    }

    private List<Q> eachPiece() {
        Map<String, Q> byText = new LinkedHashMap<>();
        sentence.pieces().forEach(piece -> byText.computeIfAbsent(piece.text(), text -> whereItHasMeaning(piece)));
        return List.copyOf(byText.values());
    }

    private Q whereItHasMeaning(Sentence.Term word) {
        List<Q> ignoring =
                ignoring(word).map(Query.InLanguage::new).map(dialect::filter).toList();
        return ignoring.isEmpty()
                ? anywhere(word.text())
                : parts.onlyWhereItMatches(
                                () -> Optional.of(dialect.without(anywhere(word.text()), dialect.anyOf(ignoring))))
                        .orElseThrow();
    }

    /** Languages that the index does not hold would only add clauses that match nothing. */
    private Stream<String> ignoring(Sentence.Term word) {
        return word.ignoredIn().stream().filter(translator.languages()::contains);
    }

    private Q anywhere(String word) {
        Q own = wordOrSynonym(word);
        return inAnchors(word)
                .map(anchors -> dialect.anyOf(List.of(own, parts.note(Signal.Kind.ANCHOR_TEXT, word, anchors))))
                .orElse(own);
    }

    private Q wordOrSynonym(String word) {
        float weight =
                weightOf(word) * (needsAll(query, sentence) || Sentence.isOneWord(word) ? 1 : WEIGHT_BESIDE_ITS_PARTS);
        List<Q> any = new ArrayList<>(List.of(phrase(word, weight)));
        for (String synonym : query.synonymsOf(word)) {
            any.add(phrase(synonym, translator.evidence().weightOfSynonym(inAnyPlace(synonym), weight)));
        }
        return dialect.anyOf(any);
    }

    private Q phrase(String text, float weight) {
        return translator.phrase(inAnyPlace(text), weight).orElseGet(dialect::nothing);
    }

    /** The more pages call a document by a word, the nearer that comes to the word's full weight. */
    private Optional<Q> inAnchors(String word) {
        Map<Integer, Set<String>> byPages = new TreeMap<>();
        translator
                .evidence()
                .anchors()
                .getOrDefault(word, Map.of())
                .forEach((target, pages) ->
                        byPages.computeIfAbsent(pages, first -> new TreeSet<>()).add(target));
        List<Q> any = new ArrayList<>();
        byPages.forEach((pages, targets) ->
                any.add(dialect.anyKey(RankingKeys.LINK_TARGET, targets, weightOf(word) * pages / (pages + 1))));
        return any.isEmpty() ? Optional.empty() : Optional.of(dialect.anyOf(any));
    }

    private void addRefinements() {
        List<Sentence.Term> words = sentence.contentWords();
        if (!words.isEmpty()) {
            asTyped().ifPresent(phrase -> parts.refine(Signal.Kind.PHRASE, typed, phrase));
        }
        for (int next = 1; next < Math.min(words.size(), MAX_ADJACENT_PAIRS + 1); next++) {
            refineByNearness(words.get(next - 1), words.get(next));
        }
        for (String word : weighedWords()) {
            translator.refineByVeryWord(inAnyPlace(word));
            if (query.required() == Required.ALL) {
                inAnchors(word).ifPresent(anchors -> parts.refine(Signal.Kind.ANCHOR_TEXT, word, anchors));
            }
        }
    }

    private void refineByNearness(Sentence.Term first, Sentence.Term second) {
        String pair = first.text() + ' ' + second.text();
        int between = second.position() - first.position() - 1;
        float weight = WEIGHT_OF_NEARNESS * (weightOf(first.text()) + weightOf(second.text()));
        translator
                .phrases()
                .near(WordFields.TEXT, pair, NEAR + between, weight)
                .ifPresent(near -> parts.refine(Signal.Kind.NEARNESS, pair, near));
    }

    /** Here function words count too, which tells "select into" from "select". */
    private Optional<Q> asTyped() {
        return sentence.allWords().size() > 1
                ? translator.phrases().near(WordFields.TEXT, typed, 0, WEIGHT_OF_THE_PHRASE * totalWeight())
                : Optional.empty();
    }

    private List<String> weighedWords() {
        return sentence.contentWords().isEmpty()
                ? sentence.allWords()
                : sentence.contentWords().stream().map(Sentence.Term::text).toList();
    }

    private float totalWeight() {
        return (float) weighedWords().stream().mapToDouble(this::weightOf).sum();
    }

    private float weightOf(String word) {
        return translator.evidence().weightOf(inAnyPlace(word));
    }

    private static Query.Phrase inAnyPlace(String text) {
        return new Query.Phrase(Query.Place.ANYWHERE, text);
    }
}
