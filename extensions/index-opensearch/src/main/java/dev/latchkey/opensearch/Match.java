package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.url.Url;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A document as a search returns it.
 *
 * @param score zero unless it was sorted by that
 */
record Match(String url, DocumentAccess access, long fingerprint, float score) {
    /** The options by which a search returns what {@link #of} reads, and opens no stored record. */
    static final Map<String, Object> FETCH = fetching();

    /** The same, with more doc values. */
    static Map<String, Object> fetching(String... more) {
        List<String> fields = Stream.concat(Stream.of(Fields.ACCESS, Fields.FINGERPRINT), Stream.of(more))
                .toList();
        return Map.of("stored_fields", "_none_", "docvalue_fields", fields);
    }

    static String termOf(long fingerprint) {
        return Long.toUnsignedString(fingerprint, Character.MAX_RADIX);
    }

    static Clause withFingerprints(Collection<Long> fingerprints) {
        return Clause.terms(
                Fields.FINGERPRINT, fingerprints.stream().map(Match::termOf).toList());
    }

    static Match of(JsonNode hit) {
        JsonNode fields = hit.path("fields");
        return new Match(
                Cursor.urlOf(hit),
                DocumentAccess.parse(fields.path(Fields.ACCESS).path(0).asText()),
                Long.parseUnsignedLong(fields.path(Fields.FINGERPRINT).path(0).asText(), Character.MAX_RADIX),
                hit.path("_score").floatValue());
    }

    Key key() {
        return Key.of(Url.of(url));
    }
}
