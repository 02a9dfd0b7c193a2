package dev.latchkey.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;

/** One of the SDK's two clients, connected over HTTP. Its answers are given as JSON. */
interface Caller extends AutoCloseable {
    JsonNode listTools();

    JsonNode call(String tool, Map<String, Object> arguments);

    @Override
    default void close() {}

    static JsonNode json(Object value) {
        return new ObjectMapper().valueToTree(value);
    }
}
