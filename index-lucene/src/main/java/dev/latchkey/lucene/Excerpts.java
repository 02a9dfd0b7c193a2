package dev.latchkey.lucene;

import dev.latchkey.document.Document;
import dev.latchkey.index.Excerpt;
import dev.latchkey.index.Occurrence;
import dev.latchkey.lucene.spi.OccurrenceFinder;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.query.Query;
import dev.latchkey.spi.RichestRun;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchesIterator;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;

/** Reads the stretch of a {@link LongText} that says the most about a query. The postings tell where that is. For one request. */
final class Excerpts {
    /** About as many words as a snippet has after its first match. */
    private static final int REACH = 26;

    /** A snippet is never longer, in characters or in words. */
    private static final int MARGIN = 256;

    private static final String FORMS = WordFields.formsOf(WordFields.TEXT).orElseThrow();

    /**
     * Where a query's words and phrases are in a text.
     *
     * @param positions the first ones of each, in order
     * @param terms those that the text has in any way
     * @param hasForms whether it has any as a form, which has no position
     */
    private record Found(List<Occurrence> positions, BitSet terms, boolean hasForms) {
        boolean mayHaveRicherRunThan(List<Occurrence> run) {
            return hasForms
                    && run.stream().mapToInt(Occurrence::term).distinct().count() < terms.cardinality();
        }
    }

    private final IndexSearcher searcher;
    private final RecordReader records;
    private final Lexicons lexicons;
    private final OccurrenceFinder.Cache finders;
    private final Map<Map.Entry<Query, Lexicon>, List<Weight>> soughtWords = new HashMap<>();

    Excerpts(IndexSearcher searcher, RecordReader records, Lexicons lexicons, OccurrenceFinder.Cache finders) {
        this.searcher = searcher;
        this.records = records;
        this.lexicons = lexicons;
        this.finders = finders;
    }

    /** See {@link dev.latchkey.index.IndexSnapshot#excerpt}. Empty if the whole document must be read. */
    Optional<Excerpt> of(Url url, Query query, int limit, int offset) throws IOException {
        Location record = records.find(url).orElse(null);
        TextMap map = record == null
                ? null
                : record.binaryValue(Fields.TEXT_MAP).map(TextMap::decode).orElse(null);
        if (record == null || map == null) {
            return Optional.empty();
        }
        LongText text = new LongText(url, record);
        Document cover = text.cover();
        Lexicon lexicon = lexicons.of(cover.language());
        Found found = find(weightsOf(query, lexicon), record, map.words(), limit);
        List<Occurrence> run = RichestRun.among(found.positions(), map.sections(), REACH);
        if (found.mayHaveRicherRunThan(run)) {
            return Optional.empty();
        }
        int first = run.isEmpty()
                ? map.pieceAtOffset(offset)
                : map.pieceAtPosition(run.get(0).start() - REACH);
        int last = run.isEmpty()
                ? map.pieceAtOffset(offset + MARGIN)
                : map.pieceAtPosition(run.get(0).end() + MARGIN);
        Document stretch = text.stretch(cover, first, last)
                .access(records.accessAt(url, Optional.of(record)).orElseThrow())
                .build();
        return Optional.of(new Excerpt(
                stretch,
                finders.find(query, lexicon, stretch.text(), limit),
                map.offsets()[first],
                map.length(),
                map.unquotedLength()));
    }

    /** Only so many words may be quoted: the unquoted text follows them. */
    private Found find(List<Weight> sought, Location record, int words, int limit) throws IOException {
        LeafReaderContext leaf = searcher.getLeafContexts().stream()
                .filter(candidate -> candidate.reader().equals(record.segment()))
                .findFirst()
                .orElseThrow();
        List<Occurrence> found = new ArrayList<>();
        BitSet terms = new BitSet();
        boolean hasForms = false;
        for (int term = 0; term < sought.size(); term++) {
            org.apache.lucene.search.Matches matches = sought.get(term).matches(leaf, record.doc());
            MatchesIterator places = matches == null ? null : matches.getMatches(WordFields.TEXT);
            int before = found.size();
            int max = before + Math.max(1, limit / sought.size());
            while (places != null && found.size() < max && places.next() && places.startPosition() < words) {
                found.add(new Occurrence(places.startPosition(), places.endPosition() + 1, term));
            }
            boolean isForm = matches != null && matches.getMatches(FORMS) != null;
            terms.set(term, isForm || found.size() > before);
            hasForms |= isForm;
        }
        found.sort(Comparator.comparingInt(Occurrence::start));
        return new Found(found, terms, hasForms);
    }

    private List<Weight> weightsOf(Query query, Lexicon lexicon) {
        return soughtWords.computeIfAbsent(
                Map.entry(query, lexicon),
                absent -> OccurrenceFinder.soughtBy(query, lexicon).stream()
                        .map(word -> Uncheck.get(
                                () -> searcher.createWeight(searcher.rewrite(word), ScoreMode.COMPLETE_NO_SCORES, 1)))
                        .toList());
    }
}
