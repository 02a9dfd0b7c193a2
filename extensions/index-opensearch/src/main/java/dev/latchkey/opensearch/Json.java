package dev.latchkey.opensearch;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads and writes the bodies of requests. */
final class Json {
    /** A document's stored form is one string, and may be longer than Jackson allows by default. */
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    private Json() {}

    static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    static ArrayNode array() {
        return MAPPER.createArrayNode();
    }

    static byte[] bytesOf(Object value) throws IOException {
        return MAPPER.writeValueAsBytes(value);
    }

    static JsonNode parse(byte[] bytes) throws IOException {
        return MAPPER.readTree(bytes);
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /** One object with the members of two, neither of them empty, without parsing either. */
    static byte[] merge(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length - 1)
                .put(first, 0, first.length - 1)
                .put((byte) ',')
                .put(second, 1, second.length - 1)
                .array();
    }
}
