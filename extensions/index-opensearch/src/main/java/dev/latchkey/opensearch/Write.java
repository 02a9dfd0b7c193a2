package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One item of a bulk request.
 *
 * @param expected the version that the record must still have
 * @param subject what a failure is reported for
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Write(String action, Key key, Optional<Version> expected, byte[] body, Object subject) {
    /** Sets a record, whatever it was. */
    static Write overwrite(Key key, byte[] body, Object subject) {
        return new Write("index", key, Optional.empty(), body, subject);
    }

    /** Sets a record if it still has a version, or with none, if it is still absent. */
    static Write replace(Key key, Optional<Version> expected, byte[] body, Object subject) {
        return new Write(expected.isPresent() ? "index" : "create", key, expected, body, subject);
    }

    /** Sets some fields. It writes even if they are the same, since only a write makes sure that they are on disk. */
    static Write amend(Key key, Version expected, JsonNode fields, Object subject) throws IOException {
        byte[] body = Json.bytesOf(Map.of("doc", fields, "detect_noop", false));
        return new Write("update", key, Optional.of(expected), body, subject);
    }

    /** Has the server change a record with a script. */
    static Write scripted(Key key, Version expected, Map<String, Object> script, Object subject) throws IOException {
        return new Write("update", key, Optional.of(expected), Json.bytesOf(Map.of("script", script)), subject);
    }

    static Write delete(Key key, Version expected, Object subject) {
        return new Write("delete", key, Optional.of(expected), new byte[0], subject);
    }

    void appendTo(ByteArrayOutputStream lines) throws IOException {
        Map<String, Object> target = new HashMap<>(key.coordinates());
        expected.ifPresent(version -> {
            target.put("if_primary_term", version.primaryTerm());
            target.put("if_seq_no", version.sequenceNumber());
        });
        lines.writeBytes(Json.bytesOf(Map.of(action, target)));
        lines.write('\n');
        if (body.length > 0) {
            lines.writeBytes(body);
            lines.write('\n');
        }
    }
}
