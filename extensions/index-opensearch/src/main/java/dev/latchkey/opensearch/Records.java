package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and writes records by their keys, many in one request. It reads the latest state, whether or not searches see it yet. */
record Records(Server server) {
    private static final int MAX_READ_AT_ONCE = 2_000;
    private static final int ROOM_FOR_ACTION = 160;

    /** Without a time-out, the server holds a write for a minute while its shard is away. */
    private static final Map<String, String> BULK = Map.of(
            "timeout",
            "2s",
            "filter_path",
            "items.*.status,items.*._seq_no,items.*._primary_term,items.*.error.type,items.*.error.reason");

    record Found(Version version, JsonNode fields) {}

    /**
     * What became of some writes. Those in neither map found that their record had changed.
     *
     * @param written with the version that each has now
     * @param failures by the order of the writes
     */
    record Outcome(Map<Key, Version> written, Map<Key, ServerFailure> failures) {
        /** Takes out a write's failure if the server will never take that content. */
        Optional<ServerFailure> takeRefusalOf(Key key) {
            Optional<ServerFailure> refusal =
                    Optional.ofNullable(failures.get(key)).filter(ServerFailure::isOfContent);
            refusal.ifPresent(taken -> failures.remove(key));
            return refusal;
        }

        /** Throws the first failure that will not pass, or else the first. */
        void check() throws ServerFailure {
            if (!failures.isEmpty()) {
                throw failures.values().stream()
                        .filter(failure -> !failure.mayPass())
                        .findFirst()
                        .orElse(failures.values().iterator().next());
            }
        }
    }

    /** Some fields of those records that exist. A replica may lack a write that is still on its way. */
    Map<Key, Found> read(Collection<Key> keys, List<String> fields) throws IOException {
        Map<String, String> parameters =
                fields.isEmpty() ? Map.of("_source", "false") : Map.of("_source_includes", String.join(",", fields));
        Map<Key, Found> found = new HashMap<>();
        for (List<Key> some : Slices.of(keys, MAX_READ_AT_ONCE)) {
            Map<String, Object> request =
                    Map.of("docs", some.stream().map(Key::coordinates).toList());
            JsonNode records = itemsOf(
                    server.send("POST", server.index() + "/_mget", parameters, request)
                            .path("docs"),
                    some.size());
            for (JsonNode record : records) {
                if (record.has("error")) {
                    throw ServerFailure.ofRead(record.path("error"));
                }
                if (record.path("found").asBoolean()) {
                    found.put(
                            new Key(record.path("_id").asText()),
                            new Found(Version.of(record), record.path("_source")));
                }
            }
        }
        return found;
    }

    Optional<Found> read(Key key, List<String> fields) throws IOException {
        return Optional.ofNullable(read(List.of(key), fields).get(key));
    }

    Outcome write(List<Write> writes) throws IOException {
        Outcome outcome = new Outcome(new HashMap<>(), new LinkedHashMap<>());
        if (!writes.isEmpty()) {
            sendOrSplit(writes, outcome);
        }
        return outcome;
    }

    /** A request that is too large is halved, until the writes that are too large stand alone. */
    private void sendOrSplit(List<Write> writes, Outcome outcome) throws IOException {
        try {
            send(writes, outcome);
        } catch (ServerFailure failure) {
            if (!failure.isOfTooLargeRequest()) {
                throw failure;
            }
            if (writes.size() == 1) {
                outcome.failures()
                        .put(writes.get(0).key(), failure.about(writes.get(0).subject()));
            } else {
                sendOrSplit(writes.subList(0, writes.size() / 2), outcome);
                sendOrSplit(writes.subList(writes.size() / 2, writes.size()), outcome);
            }
        }
    }

    private void send(List<Write> writes, Outcome outcome) throws IOException {
        JsonNode items = itemsOf(
                server.postLines(server.index() + "/_bulk", BULK, linesOf(writes))
                        .path("items"),
                writes.size());
        for (int index = 0; index < writes.size(); index++) {
            Write write = writes.get(index);
            JsonNode item = items.path(index).path(write.action());
            int status = item.path("status").asInt();
            ServerFailure failure =
                    status == 200 || status == 201 ? null : ServerFailure.of(status, item.path("error"));
            if (failure == null) {
                outcome.written().put(write.key(), Version.of(item));
            } else if (!failure.is("version_conflict_engine_exception") && !failure.is("document_missing_exception")) {
                outcome.failures().put(write.key(), failure.about(write.subject()));
            }
        }
    }

    private static byte[] linesOf(List<Write> writes) throws IOException {
        ByteArrayOutputStream lines = new ByteArrayOutputStream(writes.stream()
                .mapToInt(write -> write.body().length + ROOM_FOR_ACTION)
                .sum());
        for (Write write : writes) {
            write.appendTo(lines);
        }
        return lines.toByteArray();
    }

    private static JsonNode itemsOf(JsonNode items, int expected) throws IOException {
        if (items.size() != expected) {
            throw new IOException("OpenSearch answers for " + items.size() + " of " + expected + " records");
        }
        return items;
    }
}
