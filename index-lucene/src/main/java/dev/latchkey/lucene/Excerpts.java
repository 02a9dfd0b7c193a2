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

    private final IndexSearcher searcher;
    private final RecordReader records;
    private final Lexicons lexicons;
    private final Map<Map.Entry<Query, Lexicon>, List<Weight>> soughtWords = new HashMap<>();

    Excerpts(IndexSearcher searcher, RecordReader records, Lexicons lexicons) {
        this.searcher = searcher;
        this.records = records;
        this.lexicons = lexicons;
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
        Optional<List<Occurrence>> found =
                occurrences(weightsOf(query, lexicons.of(cover.language())), record, map.words(), limit);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        List<Occurrence> run = RichestRun.among(found.get(), map.sections(), REACH);
        int first = run.isEmpty()
                ? map.pieceAtOffset(offset)
                : map.pieceAtPosition(run.get(0).start() - REACH);
        int last = run.isEmpty()
                ? map.pieceAtOffset(offset + MARGIN)
                : map.pieceAtPosition(run.get(0).end() + MARGIN);
        Document stretch = text.stretch(cover, first, last)
                .access(records.accessAt(url, Optional.of(record)).orElseThrow())
                .build();
        return Optional.of(new Excerpt(stretch, map.offsets()[first], map.length(), map.unquotedLength()));
    }

    /**
     * The first positions of each word or phrase, in order. Empty if one is there only as a form, which has no position.
     *
     * @param words the number of those that may be quoted
     */
    private Optional<List<Occurrence>> occurrences(List<Weight> sought, Location record, int words, int limit)
            throws IOException {
        LeafReaderContext leaf = searcher.getLeafContexts().stream()
                .filter(candidate -> candidate.reader().equals(record.segment()))
                .findFirst()
                .orElseThrow();
        List<Occurrence> found = new ArrayList<>();
        for (int term = 0; term < sought.size(); term++) {
            org.apache.lucene.search.Matches matches = sought.get(term).matches(leaf, record.doc());
            MatchesIterator places = matches == null ? null : matches.getMatches(WordFields.TEXT);
            int before = found.size();
            int max = before + Math.max(1, limit / sought.size());
            while (places != null && found.size() < max && places.next() && places.startPosition() < words) {
                found.add(new Occurrence(places.startPosition(), places.endPosition() + 1, term));
            }
            if (found.size() == before && matches != null && matches.getMatches(FORMS) != null) {
                return Optional.empty();
            }
        }
        found.sort(Comparator.comparingInt(Occurrence::start));
        return Optional.of(found);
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
