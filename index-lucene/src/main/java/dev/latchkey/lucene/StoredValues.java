package dev.latchkey.lucene;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.util.BytesRef;

/** The stored fields of a Lucene document. Lucene verifies a file only when it merges, so they carry a checksum of their own. */
record StoredValues(Map<String, BytesRef> byField) {
    /** In the order in which the checksum covers them. */
    private static final List<String> FIELDS =
            List.of(Fields.SOURCE, Fields.ORIGINAL, Fields.ORIGINAL_ACCESS, Fields.PIECES);

    /** Those of a URL's record. Format 1 had no checksum. */
    static StoredValues ofRecord(Url url, Location location) throws IOException {
        Document stored = location.segment().storedFields().document(location.doc());
        return stored.getField(Fields.CHECKSUM) == null && Format1Records.isFormat1(location)
                ? of(stored)
                : verified(url, stored);
    }

    static StoredValues read(Url url, StoredFields segment, int doc) throws IOException {
        return verified(url, segment.document(doc));
    }

    private static StoredValues of(Document stored) {
        Map<String, BytesRef> byField = new HashMap<>();
        for (String field : FIELDS) {
            Optional.ofNullable(stored.getBinaryValue(field)).ifPresent(value -> byField.put(field, value));
        }
        return new StoredValues(byField);
    }

    private static StoredValues verified(Url url, Document stored) throws IOException {
        StoredValues values = of(stored);
        IndexableField checksum = stored.getField(Fields.CHECKSUM);
        if (checksum == null || !Integer.valueOf(values.checksumAt(url)).equals(checksum.numericValue())) {
            throw new DamagedIndexException("the text of a document does not match its checksum");
        }
        return values;
    }

    Optional<BytesRef> get(String field) {
        return Optional.ofNullable(byField.get(field));
    }

    BytesRef source() throws IOException {
        return get(Fields.SOURCE).orElseThrow(() -> new DamagedIndexException("the text of a document is missing"));
    }

    List<IndexableField> fields(Url url) {
        List<IndexableField> fields = new ArrayList<>();
        byField.forEach((field, value) -> fields.add(new StoredField(field, value)));
        fields.add(new StoredField(Fields.CHECKSUM, checksumAt(url)));
        return fields;
    }

    /** It covers the URL too, so that one document's text never passes for another's. */
    private int checksumAt(Url url) {
        CRC32C checksum = new CRC32C();
        checksum.update(url.toString().getBytes(StandardCharsets.UTF_8));
        for (String field : FIELDS) {
            get(field).ifPresent(value -> checksum.update(value.bytes, value.offset, value.length));
        }
        return (int) checksum.getValue();
    }
}
