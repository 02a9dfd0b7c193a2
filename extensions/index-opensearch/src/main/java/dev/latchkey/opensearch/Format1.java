package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.Part;
import dev.latchkey.index.UrlRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads records as format 1 wrote them. Each stays so until it is next written, so an index may hold both forms for good. */
final class Format1 {
    private static final String STATE = "holds";
    private static final String OWN_ACCESS = "ownAccess";
    private static final String GIVEN_ACCESS = "givenAccess";
    private static final String TOKEN = "stamp";
    private static final String GIVEN_TOKEN = "givenStamp";

    static final List<String> URL_FIELDS = List.of(STATE, OWN_ACCESS, GIVEN_ACCESS, TOKEN, GIVEN_TOKEN);
    static final String GROUP_FIELD = "spellings";

    private Format1() {}

    /** It had one given ACL, whoever gave it, so that ACL's token counts for both of today's. */
    static FencedRecord urlRecord(JsonNode fields) {
        UrlRecord record = UrlRecord.ofFormat1(
                UrlRecord.State.valueOf(fields.path(STATE).asText()),
                new AccessRef(fields.path(OWN_ACCESS).asText()),
                Optional.ofNullable(fields.path(GIVEN_ACCESS).textValue()).map(AccessRef::new));
        Map<String, Long> tokens = new TreeMap<>();
        tokens.put(Part.DOCUMENT.name(), fields.path(TOKEN).asLong());
        Part.GIVEN_ACLS.forEach(
                acl -> tokens.put(acl.name(), fields.path(GIVEN_TOKEN).asLong()));
        tokens.values().removeIf(token -> token == FencingToken.NEVER);
        return new FencedRecord(record, tokens);
    }

    static GroupRecord groupRecord(JsonNode fields) throws IOException {
        List<GroupRecord.Definition> definitions = new ArrayList<>();
        for (JsonNode spelling : fields.path(GROUP_FIELD)) {
            definitions.add(new GroupRecord.Definition(
                    GroupTerms.decode(spelling.path("group").asText()),
                    Json.texts(spelling.path("members")),
                    spelling.path(TOKEN).asLong()));
        }
        return new GroupRecord(definitions);
    }

    /** Empties these fields where a partial update would keep them, so that an older release cannot read a stale access. */
    static void clear(JsonNode stored, ObjectNode update) {
        URL_FIELDS.stream().filter(stored::hasNonNull).forEach(update::putNull);
    }
}
