package dev.latchkey.lucene.spi;

import dev.latchkey.index.Occurrence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.util.BytesRef;

/** Finds a query's words and phrases in a text. A word that was asked for only within a phrase counts only there. */
public final class OccurrenceFinder extends QueryVisitor {
    /** Prose needs far fewer. A long phrase over a text that repeats one word would need their product. */
    private static final int COMPARISONS_PER_CHARACTER = 2;

    private static final int SPARE_COMPARISONS = 100_000;

    private final List<PhraseQuery> phrases = new ArrayList<>();

    /** For each term of the query, the phrases that end with it. */
    private final Map<BytesRef, List<Integer>> phrasesEndingWith = new HashMap<>();

    /** For each recent position, the query's terms that stand there and their start offsets. */
    private final NavigableMap<Integer, Map<BytesRef, Integer>> recent = new TreeMap<>();

    private int longestPhrase;
    private long comparisons;

    public OccurrenceFinder(Query query) {
        query.visit(this);
    }

    @Override
    public boolean acceptField(String field) {
        return field.equals(WordFields.TEXT);
    }

    @Override
    public void consumeTerms(Query query, Term... terms) {
        if (query instanceof PhraseQuery phrase) {
            add(phrase);
        } else {
            List.of(terms).forEach(term -> add(new PhraseQuery(WordFields.TEXT, term.bytes())));
        }
    }

    /** Each word or phrase has an equal share of the limit, so that a common one leaves room for a rare one. */
    public List<Occurrence> find(Analyzer analyzer, String text, int limit) throws IOException {
        List<Occurrence> found = new ArrayList<>();
        int[] counts = new int[phrases.size()];
        int share = Math.max(1, limit / Math.max(1, phrases.size()));
        int wanted = Math.min(limit, share * phrases.size());
        long maxComparisons = SPARE_COMPARISONS + (long) COMPARISONS_PER_CHARACTER * text.length();
        try (TokenStream tokens = analyzer.tokenStream(WordFields.TEXT, text)) {
            TermToBytesRefAttribute term = tokens.getAttribute(TermToBytesRefAttribute.class);
            OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
            PositionIncrementAttribute increment = tokens.addAttribute(PositionIncrementAttribute.class);
            tokens.reset();
            int position = 0;
            while (found.size() < wanted && comparisons < maxComparisons && tokens.incrementToken()) {
                position += increment.getPositionIncrement();
                List<Integer> ending = phrasesEndingWith.get(term.getBytesRef());
                if (ending != null) {
                    remember(position, term.getBytesRef(), offsets.startOffset());
                    for (int phrase : ending) {
                        int start = counts[phrase] < share ? startOf(phrases.get(phrase), position) : -1;
                        if (start >= 0) {
                            counts[phrase]++;
                            found.add(new Occurrence(start, offsets.endOffset(), phrase));
                        }
                    }
                }
            }
        }
        return found;
    }

    private void add(PhraseQuery phrase) {
        Term[] terms = phrase.getTerms();
        for (Term term : terms) {
            phrasesEndingWith.putIfAbsent(term.bytes(), new ArrayList<>());
        }
        phrasesEndingWith
                .computeIfAbsent(terms[terms.length - 1].bytes(), absent -> new ArrayList<>())
                .add(phrases.size());
        phrases.add(phrase);
        longestPhrase = Math.max(longestPhrase, phrase.getPositions()[terms.length - 1]);
    }

    private void remember(int position, BytesRef term, int startOffset) {
        recent.headMap(position - longestPhrase).clear();
        recent.computeIfAbsent(position, absent -> new HashMap<>()).put(BytesRef.deepCopyOf(term), startOffset);
    }

    /** The offset at which a phrase that ends at a position starts, or -1 if it does not stand there. */
    private int startOf(PhraseQuery phrase, int lastPosition) {
        Term[] terms = phrase.getTerms();
        int[] positions = phrase.getPositions();
        int start = 0;
        for (int index = terms.length - 1; index >= 0 && start >= 0; index--) {
            int position = lastPosition - positions[terms.length - 1] + positions[index];
            start = recent.getOrDefault(position, Map.of()).getOrDefault(terms[index].bytes(), -1);
            comparisons++;
        }
        return start;
    }
}
