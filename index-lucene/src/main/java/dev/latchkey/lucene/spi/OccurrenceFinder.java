package dev.latchkey.lucene.spi;

import dev.latchkey.document.Document;
import dev.latchkey.index.Occurrence;
import dev.latchkey.lucene.spi.words.DefaultAnalyzer;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.spi.Languages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.ByteRunAutomaton;

/** Finds a query's words and phrases in texts. A word that was asked for only within a phrase counts only there. */
public final class OccurrenceFinder {
    /** Prose needs far fewer. A long phrase over a text that repeats one word would need their product. */
    private static final int COMPARISONS_PER_CHARACTER = 2;

    private static final int SPARE_COMPARISONS = 100_000;
    private static final LuceneDialect DIALECT = new LuceneDialect(filter -> new MatchAllDocsQuery(), TermQuery::new);
    private static final String FORMS = WordFields.formsOf(WordFields.TEXT).orElseThrow();

    /** One spelling of the query's word or phrase that has this number. */
    private record Spelling(int number, PhraseQuery phrase) {}

    private record Wildcard(int number, String field, ByteRunAutomaton terms) {}

    /** Applies the default analysis, and keeps a snapshot's finders, since making one costs more than to scan a short text. */
    public static final class Cache {
        private final Map<Map.Entry<dev.latchkey.query.Query, Lexicon>, OccurrenceFinder> finders = new HashMap<>();
        private final Lexicons lexicons;

        public Cache(Lexicons lexicons) {
            this.lexicons = lexicons;
        }

        /** See {@link dev.latchkey.index.IndexSnapshot#occurrences}. */
        public List<Occurrence> find(dev.latchkey.query.Query query, Document document, int limit) throws IOException {
            return find(query, lexicons.of(Languages.of(document)), document.text(), limit);
        }

        /** The same for a text whose language is known. */
        public List<Occurrence> find(dev.latchkey.query.Query query, Lexicon lexicon, String text, int limit)
                throws IOException {
            OccurrenceFinder finder = finders.computeIfAbsent(
                    Map.entry(query, lexicon), absent -> new OccurrenceFinder(soughtBy(query, lexicon)));
            try (Analyzer analyzer = DefaultAnalyzer.ofStemsAndForms(lexicon)) {
                return finder.find(analyzer, text, limit);
            }
        }
    }

    /** For each term of the query, the spellings that end with it. */
    private final Map<BytesRef, List<Spelling>> endingWith = new HashMap<>();

    private final Map<BytesRef, List<Integer>> numbersByForm = new HashMap<>();
    private final List<Wildcard> wildcards = new ArrayList<>();
    private final int soughtCount;
    private int longestPhrase;

    public OccurrenceFinder(dev.latchkey.query.Query query, Phrases<Query> phrases) {
        this(soughtBy(query, phrases));
    }

    private OccurrenceFinder(List<Query> sought) {
        for (int number = 0; number < sought.size(); number++) {
            sought.get(number).visit(new Registrar(number));
        }
        this.soughtCount = sought.size();
    }

    /** A Lucene query for each word or phrase that a query looks for, in the documents of one language. */
    public static List<Query> soughtBy(dev.latchkey.query.Query query, Lexicon lexicon) {
        return soughtBy(query, new Phrases.Default<>(DIALECT, List.of(lexicon)));
    }

    private static List<Query> soughtBy(dev.latchkey.query.Query query, Phrases<Query> phrases) {
        QueryTranslator<Query> translator = new QueryTranslator<>(DIALECT, phrases, List.of(), Evidence.NONE);
        return SoughtWords.in(query).stream().map(translator::translate).toList();
    }

    /** Each word or phrase has an equal share of the limit, so that a common one leaves room for a rare one. */
    public List<Occurrence> find(Analyzer analyzer, String text, int limit) throws IOException {
        try (TokenStream tokens = analyzer.tokenStream(WordFields.TEXT, text)) {
            return new Scan(limit).run(tokens, SPARE_COMPARISONS + (long) COMPARISONS_PER_CHARACTER * text.length());
        }
    }

    /** One pass through one text. */
    private final class Scan {
        /** For each recent position, the query's terms that stand there and their start offsets. */
        private final NavigableMap<Integer, Map<BytesRef, Integer>> recent = new TreeMap<>();

        private final List<Occurrence> found = new ArrayList<>();
        private final int[] counts = new int[soughtCount];
        private final int[] lastEnds = new int[soughtCount];
        private final int share;
        private final int wanted;
        private long comparisons;

        Scan(int limit) {
            this.share = Math.max(1, limit / Math.max(1, soughtCount));
            this.wanted = Math.min(limit, share * soughtCount);
        }

        List<Occurrence> run(TokenStream tokens, long maxComparisons) throws IOException {
            TermToBytesRefAttribute term = tokens.getAttribute(TermToBytesRefAttribute.class);
            OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
            PositionIncrementAttribute increment = tokens.addAttribute(PositionIncrementAttribute.class);
            TypeAttribute type = tokens.addAttribute(TypeAttribute.class);
            tokens.reset();
            int position = 0;
            while (found.size() < wanted && comparisons < maxComparisons && tokens.incrementToken()) {
                position += increment.getPositionIncrement();
                BytesRef bytes = term.getBytesRef();
                boolean isForm = type.type().equals(DefaultAnalyzer.FORM);
                if (isForm) {
                    numbersByForm
                            .getOrDefault(bytes, List.of())
                            .forEach(number -> add(number, offsets.startOffset(), offsets.endOffset()));
                } else {
                    matchPhrases(bytes, position, offsets);
                }
                for (Wildcard wildcard : wildcards) {
                    if (wildcard.field().equals(FORMS) == isForm
                            && wildcard.terms().run(bytes.bytes, bytes.offset, bytes.length)) {
                        add(wildcard.number(), offsets.startOffset(), offsets.endOffset());
                    }
                }
            }
            return found;
        }

        private void matchPhrases(BytesRef term, int position, OffsetAttribute offsets) {
            List<Spelling> ending = endingWith.get(term);
            if (ending == null) {
                return;
            }
            recent.headMap(position - longestPhrase).clear();
            recent.computeIfAbsent(position, absent -> new HashMap<>())
                    .put(BytesRef.deepCopyOf(term), offsets.startOffset());
            for (Spelling spelling : ending) {
                int start = counts[spelling.number()] < share ? startOf(spelling.phrase(), position) : -1;
                if (start >= 0) {
                    add(spelling.number(), start, offsets.endOffset());
                }
            }
        }

        /** A word that matches in several spellings occurs only once. */
        private void add(int number, int start, int end) {
            if (counts[number] < share && lastEnds[number] != end) {
                counts[number]++;
                lastEnds[number] = end;
                found.add(new Occurrence(start, end, number));
            }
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

    /** Notes the spellings of one of the query's words or phrases. */
    private final class Registrar extends QueryVisitor {
        private final int number;

        Registrar(int number) {
            this.number = number;
        }

        @Override
        public boolean acceptField(String field) {
            return field.equals(WordFields.TEXT) || field.equals(FORMS);
        }

        @Override
        public void consumeTerms(Query query, Term... terms) {
            if (query instanceof PhraseQuery phrase) {
                add(phrase);
                return;
            }
            for (Term term : terms) {
                if (term.field().equals(FORMS)) {
                    numbersByForm
                            .computeIfAbsent(term.bytes(), absent -> new ArrayList<>())
                            .add(number);
                } else {
                    add(new PhraseQuery(WordFields.TEXT, term.bytes()));
                }
            }
        }

        @Override
        public void consumeTermsMatching(Query query, String field, Supplier<ByteRunAutomaton> automaton) {
            wildcards.add(new Wildcard(number, field, automaton.get()));
        }

        private void add(PhraseQuery phrase) {
            Term[] terms = phrase.getTerms();
            for (Term term : terms) {
                endingWith.putIfAbsent(term.bytes(), new ArrayList<>());
            }
            endingWith
                    .computeIfAbsent(terms[terms.length - 1].bytes(), absent -> new ArrayList<>())
                    .add(new Spelling(number, phrase));
            longestPhrase = Math.max(longestPhrase, phrase.getPositions()[terms.length - 1]);
        }
    }
}
