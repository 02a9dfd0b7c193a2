package dev.latchkey.domino;

import static dev.latchkey.domino.Endpoint.encode;
import static dev.latchkey.domino.Listing.PAGE_SIZE;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.credential.Credential;
import dev.latchkey.http.RepositoryReply;
import dev.latchkey.http.RepositorySession;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The calls of the Domino REST API, as one identity. An answer that is an error or has another shape is a {@link ReplyException}. */
final class Api implements Closeable {
    private static final int MAX_REPLY_MEGABYTES = 64;
    private static final DateTimeFormatter DQL_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Endpoint endpoint;
    private final RepositorySession session;

    /** A scope, and the time at which the server described it. */
    record Description(Scope scope, Instant now) {}

    Api(Endpoint endpoint, Credential credential) throws IOException {
        this.endpoint = endpoint;
        this.session = endpoint.client().open(credential);
    }

    Description describe() throws IOException {
        RepositoryReply reply = get("v1/scope", "");
        Instant now = reply.date().orElseGet(Instant::now);
        Scope scope = new Scope(jsonOf(reply, "the scope " + endpoint.scope()));
        if (scope.nsfPath().isEmpty()) {
            throw malformed("the scope " + endpoint.scope());
        }
        return new Description(scope, now);
    }

    /** Earlier releases find the database by its scope, and later ones by its path, so both are sent. */
    List<JsonNode> aclEntries(Scope scope) throws IOException {
        return listOf(get("admin-v1/acl/entries", "&nsfPath=" + encode(scope.nsfPath())), "the database's ACL");
    }

    Listing groups() {
        return new Listing(offset -> directoryPage("groups?start=" + offset, "the directory's groups"));
    }

    Listing people() {
        return new Listing(offset -> directoryPage("users?skip=" + offset, "the directory's people"));
    }

    /** All documents, or those that have changed in this replica since a time. */
    Listing documents(Optional<Instant> since) {
        return new Listing(offset -> query(since, offset, PAGE_SIZE));
    }

    List<JsonNode> query(Optional<Instant> since, int offset, int count) throws IOException {
        String dql = since.map(time -> "@ModifiedInThisFile >= @dt('" + DQL_TIME.format(time) + "')")
                .orElse("@All");
        String address = addressOf("v1/query", "&action=execute&richTextAs=plain&start=" + offset + "&count=" + count);
        List<JsonNode> rows = listOf(Json.post(session, address, Map.of("query", dql, "mode", "dql")), "a query");
        if (!rows.stream()
                .allMatch(row -> Note.UNID.matcher(new Note(row).unid()).matches())) {
            throw malformed("a query");
        }
        return rows;
    }

    /** Those of some documents that exist. The server maps each to an ETag, or else to an object that says whether it exists. */
    Set<String> existing(Set<String> unids) throws IOException {
        JsonNode etags = jsonOf(
                Json.post(session, addressOf("v1/bulk/etag", ""), Map.of("mode", "default", "unids", unids)),
                "the ETags of documents");
        if (!etags.isObject()) {
            throw malformed("the ETags of documents");
        }
        return unids.stream()
                .filter(etags::hasNonNull)
                .filter(unid -> etags.path(unid).path("exists").asBoolean(true))
                .collect(toSet());
    }

    /** A document with all its items. In other modes, the schema can drop a Readers item, or all its values but the first. */
    Note raw(String unid) throws IOException {
        return noteOf(get("v1/raw/" + unid, ""), unid);
    }

    /** A document in the default mode, which is for everyone who may read it. */
    Note document(String unid) throws IOException {
        return noteOf(get("v1/document/" + unid, "&richTextAs=plain"), unid);
    }

    byte[] richText(String unid, String item) throws IOException {
        return bytesOf(get("v1/richtext/plain/" + unid, "&item=" + encode(item)), "the item " + item);
    }

    /** Leaves out the names that would be read as a step in a path. */
    List<String> attachmentNames(String unid) throws IOException {
        JsonNode files = jsonOf(get("v1/attachmentnames/" + unid, "&includeEmbedded=true"), "the attachments' names")
                .path("Files");
        if (!files.isArray()) {
            throw malformed("the attachments' names");
        }
        return files.valueStream()
                .map(JsonNode::asText)
                .filter(name -> !name.matches("\\.{0,2}"))
                .toList();
    }

    InputStream attachment(String unid, String name) throws IOException {
        return get("v1/attachments/" + unid + '/' + encode(name), "").bodyIfOk();
    }

    @Override
    public void close() {
        session.close();
    }

    private List<JsonNode> directoryPage(String call, String subject) throws IOException {
        return listOf(
                session.get(endpoint.addressOf("admin-v1/access/" + call + "&count=" + PAGE_SIZE), Map.of()), subject);
    }

    private RepositoryReply get(String call, String parameters) throws IOException {
        return session.get(addressOf(call, parameters), Map.of());
    }

    private String addressOf(String call, String parameters) {
        return endpoint.addressOf(call + "?dataSource=" + encode(endpoint.scope()) + parameters);
    }

    private static Note noteOf(RepositoryReply reply, String unid) throws IOException {
        Note note = new Note(jsonOf(reply, "the document"));
        if (!note.unid().equals(unid)) {
            throw malformed("the document");
        }
        return note;
    }

    private static List<JsonNode> listOf(RepositoryReply reply, String subject) throws IOException {
        JsonNode list = jsonOf(reply, subject);
        if (!list.isArray()) {
            throw malformed(subject);
        }
        return list.valueStream().toList();
    }

    private static JsonNode jsonOf(RepositoryReply reply, String subject) throws IOException {
        return Json.parse(bytesOf(reply, subject));
    }

    private static byte[] bytesOf(RepositoryReply reply, String subject) throws IOException {
        byte[] bytes;
        try {
            bytes = reply.bytes(MAX_REPLY_MEGABYTES);
        } catch (IOException e) {
            throw new ReplyException(reply.status(), "cannot read " + subject + ": " + e.getMessage());
        }
        if (reply.status() != HttpURLConnection.HTTP_OK) {
            String message = Json.parse(bytes).path("message").asText("no message");
            throw new ReplyException(
                    reply.status(),
                    "the server answered HTTP %d for %s: %.200s".formatted(reply.status(), subject, message));
        }
        return bytes;
    }

    private static ReplyException malformed(String subject) {
        return new ReplyException(
                HttpURLConnection.HTTP_OK, "the answer for " + subject + " is not what the Domino REST API describes");
    }
}
