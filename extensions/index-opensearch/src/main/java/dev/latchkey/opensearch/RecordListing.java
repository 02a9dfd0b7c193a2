package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Lists the records of one point in time in the order of their URLs, whoever may read them. */
record RecordListing(PointInTime records, IndexLanguages languages, int maxUrlTests) {
    private static final Clause HAS_URL = Clause.exists(Fields.URL);

    /** The server finds the candidates, and the test has the last word. */
    private record Criteria(Clause candidates, BiPredicate<String, UrlRecord> test) {}

    List<Map.Entry<Url, UrlRecord>> page(RecordFilter filter, String after, int limit) throws IOException {
        Criteria criteria = criteriaOf(filter);
        Cursor cursor = Cursor.overRecords(records, criteria.candidates(), after, limit);
        List<Map.Entry<Url, UrlRecord>> page = new ArrayList<>();
        while (page.size() < limit) {
            Optional<JsonNode> hit = cursor.next();
            if (hit.isEmpty()) {
                break;
            }
            String url = Cursor.urlOf(hit.get());
            UrlRecord record = FencedRecord.of(hit.get().path("_source")).record();
            // Format 1 kept the URL in a record that holds nothing but fencing tokens.
            if (!record.equals(UrlRecord.BLANK) && criteria.test().test(url, record)) {
                page.add(Map.entry(Url.of(url), record));
            }
        }
        return page;
    }

    private Criteria criteriaOf(RecordFilter filter) throws IOException {
        if (filter instanceof RecordFilter.Matching matching) {
            UrlPatterns patterns = new UrlPatterns(matching.query());
            Clause candidates =
                    new Matches(records, Trimming.NONE, patterns, languages, Evidence.NONE, maxUrlTests).candidates();
            return new Criteria(candidates, (url, record) -> patterns.meetsConditions(url));
        }
        if (filter instanceof RecordFilter.OwnedBy owned) {
            return ownedBy(owned.source());
        }
        Clause candidates = switch ((RecordFilter.Fixed) filter) {
            case ALL -> HAS_URL;
            case ERASED -> Clause.exists(Fields.ERASED);
            case OUTDATED ->
                HAS_URL.without(
                        Clause.term(Fields.DERIVATION, languages.lexicons().withFilterName(DocumentFields.DERIVATION)));
        };
        return new Criteria(candidates, (url, record) -> true);
    }

    /** A document of format 1 is the host's, and has no field that says so. */
    private static Criteria ownedBy(Source source) {
        Clause named = Clause.term(Fields.OWNER, source.toString());
        Clause unnamed = HAS_URL.without(Clause.exists(Fields.OWNER));
        return new Criteria(
                source.equals(Source.HOST) ? Clause.anyOf(List.of(named, unnamed)) : named,
                (url, record) -> record.owner().equals(Optional.of(source)));
    }
}
