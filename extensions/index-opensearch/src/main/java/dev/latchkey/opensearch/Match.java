package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Map;

/** A document as a search returns it. */
record Match(String url, DocumentAccess access, String fingerprint) {
    /** The options by which a search returns what {@link #of} reads, and opens no stored record. */
    static final Map<String, Object> FETCH =
            Map.of("stored_fields", "_none_", "docvalue_fields", List.of(Fields.ACCESS, Fields.FINGERPRINT));

    static Match of(JsonNode hit) {
        JsonNode fields = hit.path("fields");
        return new Match(
                Cursor.urlOf(hit),
                DocumentAccess.parse(fields.path(Fields.ACCESS).path(0).asText()),
                fields.path(Fields.FINGERPRINT).path(0).asText());
    }

    Key key() {
        return Key.of(Url.of(url));
    }
}
