package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model's place in an index: the fields for its vectors, and the one record that names the model that was opened last. A process
 * with another model stops embedding, or the two would replace each other's vectors for ever.
 */
record VectorModel(Server server, Records records, boolean hasGraph, String name) {
    private static final String NAME = "name";
    private static final String DIMENSIONS = "dimensions";

    /** Stands for the length of a model's vectors until the first is put. */
    private static final int UNKNOWN = 0;

    /** Makes this the index's model. */
    void claim() throws IOException {
        extendMapping(Map.of(
                Fields.VECTORS,
                StoredVectors.mapping(),
                Fields.VECTOR_MODEL,
                Map.of("type", "object", "enabled", false)));
        Optional<Records.Found> found = read();
        while (!isNamedIn(found)) {
            write(found, UNKNOWN);
            found = read();
        }
    }

    /** Throws if another model has been opened since. */
    void checkClaim() throws IOException {
        readOwn();
    }

    /**
     * Makes room for vectors of a length.
     *
     * @throws IllegalArgumentException if the model's earlier ones have another
     */
    void admit(int dimensions) throws IOException {
        Records.Found found = readOwn();
        while (dimensionsIn(found) == UNKNOWN) {
            if (hasGraph) {
                extendMapping(Map.of(Fields.VECTORS, StoredVectors.graphMapping(dimensions)));
            }
            write(Optional.of(found), dimensions);
            found = readOwn();
        }
        if (dimensionsIn(found) != dimensions) {
            throw new IllegalArgumentException("The vectors of " + name + " have " + dimensionsIn(found)
                    + " numbers, not " + dimensions + ". Give another model another name");
        }
    }

    private void extendMapping(Map<String, Object> fields) throws IOException {
        JsonNode reply = server.send("PUT", server.index() + "/_mapping", Map.of(), Map.of("properties", fields));
        if (!reply.path("acknowledged").asBoolean()) {
            throw ServerFailure.passing("Not every node of OpenSearch has taken the fields for vectors");
        }
    }

    private Records.Found readOwn() throws IOException {
        Optional<Records.Found> found = read();
        if (!isNamedIn(found)) {
            throw new IOException("The vectors now belong to another model");
        }
        return found.orElseThrow();
    }

    private Optional<Records.Found> read() throws IOException {
        return records.read(Key.VECTOR_MODEL, List.of(Fields.VECTOR_MODEL));
    }

    /** Does nothing if another process has written the record since it was read. */
    private void write(Optional<Records.Found> read, int dimensions) throws IOException {
        byte[] body = Json.bytesOf(Map.of(Fields.VECTOR_MODEL, Map.of(NAME, name, DIMENSIONS, dimensions)));
        Write write = Write.replace(Key.VECTOR_MODEL, read.map(Records.Found::version), body, "the model's record");
        records.write(List.of(write)).check();
    }

    private boolean isNamedIn(Optional<Records.Found> found) {
        return found.map(record -> record.fields().path(Fields.VECTOR_MODEL).path(NAME))
                .filter(stored -> name.equals(stored.textValue()))
                .isPresent();
    }

    private static int dimensionsIn(Records.Found found) {
        return found.fields().path(Fields.VECTOR_MODEL).path(DIMENSIONS).asInt();
    }
}
