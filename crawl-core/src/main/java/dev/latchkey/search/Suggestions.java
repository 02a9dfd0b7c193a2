package dev.latchkey.search;

import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.index.Visibility;
import dev.latchkey.query.Query;
import dev.latchkey.query.internal.TypedTerm;
import java.io.IOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Completes and corrects queries, from the words of visible documents alone. */
record Suggestions(IndexSnapshot snapshot, Visibility visibility) {
    /** As in the index, an apostrophe splits "O'Brien" but not "don't". Possessive, since a group that can be given back takes stack for each repeat. */
    private static final Pattern WORD =
            Pattern.compile("[\\p{L}\\p{M}\\p{N}]++(?:['’](?i:[dmst]|ll|re|ve)(?!\\p{L}))*+");

    private static final int COMPLETIONS = 10;
    private static final int SHORTEST_CORRECTED = 3;
    private static final int SHORTEST_WITH_TWO_EDITS = 6;
    private static final int LONGEST_CORRECTED = 40;
    private static final int WORDS_CHECKED = 12;

    /** The query with its last word completed, by words of the documents that match the rest of it. */
    List<String> complete(String typed) throws IOException {
        List<TypedTerm> terms = TypedTerm.split(typed);
        List<MatchResult> words = terms.isEmpty() ? List.of() : wordsOf(typed, terms.get(terms.size() - 1));
        if (words.isEmpty() || words.get(words.size() - 1).end() < typed.length()) {
            return List.of();
        }
        MatchResult last = words.get(words.size() - 1);
        String before = typed.substring(0, last.start());
        // An opening quotation mark is no part of the rest.
        int endOfRest = words.size() == 1 ? terms.get(terms.size() - 1).start() : last.start();
        Query rest = Query.parse(typed.substring(0, endOfRest));
        boolean narrowed = WORD.matcher(before).find()
                && !(terms.size() > 1 && terms.get(terms.size() - 2).isOr())
                && !rest.equals(Query.anyOf());
        Selection within = new Selection(narrowed ? rest : Query.allOf(), visibility, false);
        return snapshot.wordsStartingWith(within, asIndexed(last.group()), COMPLETIONS).stream()
                .map(word -> before + word)
                .toList();
    }

    /** The query with each word that finds nothing replaced by the commonest similar one; empty if none was. */
    Optional<String> correct(String typed) throws IOException {
        return correct(typed, term -> true);
    }

    /** The same for some of its words alone. The person is not asked, so the shortest, which have the most neighbours, are left too. */
    Optional<String> correct(String typed, List<String> looseWords) throws IOException {
        return correct(
                typed,
                term -> !term.quoted()
                        && looseWords.contains(term.operand())
                        && term.operand().length() > SHORTEST_CORRECTED);
    }

    private Optional<String> correct(String typed, Predicate<TypedTerm> mayChange) throws IOException {
        List<MatchResult> words = TypedTerm.split(typed).stream()
                .filter(mayChange)
                .flatMap(term -> wordsOf(typed, term).stream())
                .limit(WORDS_CHECKED)
                .toList();
        StringBuilder corrected = new StringBuilder();
        int copied = 0;
        for (MatchResult word : words) {
            Optional<String> better = betterThan(asIndexed(word.group()));
            if (better.isPresent()) {
                corrected.append(typed, copied, word.start()).append(better.get());
                copied = word.end();
            }
        }
        return copied == 0 ? Optional.empty() : Optional.of(corrected + typed.substring(copied));
    }

    private Optional<String> betterThan(String word) throws IOException {
        if (word.length() < SHORTEST_CORRECTED
                || word.length() > LONGEST_CORRECTED
                || word.chars().anyMatch(Character::isDigit)
                || !snapshot.isEmpty(new Selection(Query.phrase(word), visibility, false))) {
            return Optional.empty();
        }
        Selection all = new Selection(Query.allOf(), visibility, false);
        Optional<String> near = snapshot.wordNear(all, word, 1);
        if (near.isEmpty() && word.length() >= SHORTEST_WITH_TWO_EDITS) {
            near = snapshot.wordNear(all, word, 2);
        }
        return near.filter(other -> !other.equals(word));
    }

    private static List<MatchResult> wordsOf(String typed, TypedTerm term) {
        Matcher words = WORD.matcher(typed).region(term.start(), term.end());
        return term.isPlain() && !term.isOr() && !term.operand().endsWith("*")
                ? words.results().toList()
                : List.of();
    }

    private static String asIndexed(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
