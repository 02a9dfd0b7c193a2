package dev.latchkey.sharepoint;

import static java.net.HttpURLConnection.HTTP_OK;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.http.RepositoryReply;
import dev.latchkey.http.RepositorySession;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** The requests of one pass. They use verbose OData, the only JSON that every version since 2013 speaks. Any thread may get and download, and one may post. */
final class Rest {
    private static final String VERBOSE = "application/json;odata=verbose";

    /** Set to {@code f}, it makes a server with several providers ask for a Windows login, and not redirect to a choice of them. */
    private static final String ACCEPTS_LOGIN_FORMS = "X-FORMS_BASED_AUTH_ACCEPTED";

    private static final int MAX_REPLY_MEGABYTES = 32;
    private static final int MAX_VALUE_MEGABYTES = 20;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MAX_REPLY_MEGABYTES << 20)
                    .maxStringLength(MAX_VALUE_MEGABYTES << 20)
                    .build())
            .build());

    private final RepositorySession session;
    private final SiteCollection site;
    private final String userAgent;
    private Optional<String> digest = Optional.empty();
    private final AtomicInteger requests = new AtomicInteger();

    Rest(RepositorySession session, SiteCollection site, String userAgent) {
        this.session = session;
        this.site = site;
        this.userAgent = userAgent;
    }

    /** How many have been answered so far. */
    int requests() {
        return requests.get();
    }

    Entity get(Query query) throws IOException {
        return read(session.get(query.url(), headers()));
    }

    /** The whole of a collection that SharePoint's own limits keep small. */
    List<Entity> all(Query query) throws IOException {
        List<Entity> all = new ArrayList<>();
        Set<String> read = new HashSet<>();
        for (String next = query.url(); !next.isEmpty(); ) {
            if (!read.add(next)) {
                throw new UnreadableException("SharePoint's pages lead back to an earlier one");
            }
            Entity page = get(new Query(next));
            all.addAll(page.results());
            next = page.textOrEmpty("__next");
        }
        return all;
    }

    /** An expired digest is refused like a lack of rights, so any refusal earns one more attempt with a new digest. */
    Entity post(String url, JsonNode body) throws IOException {
        try {
            return postWithDigest(url, body);
        } catch (UnreadableException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            digest = Optional.empty();
            return postWithDigest(url, body);
        }
    }

    InputStream download(Query query) throws IOException {
        RepositoryReply reply = session.get(query.url(), commonHeaders());
        requests.incrementAndGet();
        return reply.bodyIfOk();
    }

    private Entity postWithDigest(String url, JsonNode body) throws IOException {
        if (digest.isEmpty()) {
            Entity context = read(session.post(site.address() + "/_api/contextinfo", headers(), VERBOSE, new byte[0]));
            digest = Optional.of(context.child("GetContextWebInformation").text("FormDigestValue"));
        }
        Map<String, String> headers = headers();
        headers.put("X-RequestDigest", digest.orElseThrow());
        return read(session.post(url, headers, VERBOSE, JSON.writeValueAsBytes(body)));
    }

    private Map<String, String> commonHeaders() {
        return Map.of(ACCEPTS_LOGIN_FORMS, "f", "User-Agent", userAgent);
    }

    private Map<String, String> headers() {
        Map<String, String> headers = new HashMap<>(commonHeaders());
        headers.put("Accept", VERBOSE);
        return headers;
    }

    private Entity read(RepositoryReply reply) throws IOException {
        requests.incrementAndGet();
        try (reply) {
            Optional<JsonNode> json = parse(reply.body());
            if (reply.status() != HTTP_OK) {
                String code =
                        json.map(error -> error.at("/error/code").asText()).orElse("");
                String cause = "SharePoint answered HTTP " + reply.status() + (code.isEmpty() ? "" : " (" + code + ')');
                throw new UnreadableException(cause, reply.status(), code);
            }
            return new Entity(json.orElseThrow(() -> new UnreadableException("SharePoint's answer is not JSON")))
                    .child("d");
        }
    }

    /** The parser's message is dropped, as it quotes the reply, which may hold a digest. */
    private static Optional<JsonNode> parse(InputStream body) throws IOException {
        try {
            return Optional.of(JSON.readTree(body));
        } catch (StreamConstraintsException e) {
            throw new AnswerTooLongException("SharePoint's answer is over " + MAX_REPLY_MEGABYTES
                    + " MB, or has a value of over " + MAX_VALUE_MEGABYTES + " MB");
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
