package dev.latchkey.feed;

import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.net.Network;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Pushes feeds to a server that speaks the GSA's protocol. It keeps no connection, and retries nothing. Thread-safe. */
public final class FeedClient {
    private static final Duration TIMEOUT = Duration.ofMinutes(30);
    private static final long LONGEST_REPLY = 1_000;

    private final Url server;
    private final HttpClients clients;

    private FeedClient(Url server, Network network) {
        this.server = server;
        this.clients = new HttpClients(network, TIMEOUT);
    }

    /** A client of a feed port, such as {@code https://search.example.com:19902/}, with or without {@code xmlfeed} at its end. */
    public static FeedClient to(String server) {
        return new FeedClient(Settings.webUrl(server.replaceFirst("/xml(feed|groups)$", "/")), Network.defaults());
    }

    /** The same for a URI. */
    public static FeedClient to(URI server) {
        return to(server.toString());
    }

    /** This client with other trusted authorities or a proxy. */
    public FeedClient network(Network network) {
        return new FeedClient(server, network);
    }

    /**
     * Streams a feed from a file, under the file's own header. When this returns the server has stored it, but may not have applied
     * it yet. A feed of groups has no header, and so is incremental and from the source {@code groups}.
     *
     * @throws IOException if the file has no valid header, and unless the server answers {@code Success}
     */
    public void push(Path feed) throws IOException {
        FeedHeader own;
        try (InputStream bytes = Files.newInputStream(feed)) {
            own = XmlFeedParser.create().open(bytes, Optional.empty()).header();
        }
        push(own, feed);
    }

    /** The same under another header. The server ignores the file's own, so under a full one it deletes all that the file omits. */
    public void push(FeedHeader header, Path feed) throws IOException {
        boolean ofGroups = header.type().ofGroups();
        RequestBody form = new MultipartBody.Builder()
                .setType(MultipartBody.FORM)
                .addFormDataPart(ofGroups ? "groupsource" : "datasource", header.source())
                .addFormDataPart("feedtype", FeedTypes.wordFor(header.type()))
                .addFormDataPart("data", "feed.xml", RequestBody.create(feed.toFile(), MediaType.get("text/xml")))
                .build();
        String reply = send(request(ofGroups ? "xmlgroups" : "xmlfeed").post(form));
        if (!reply.equalsIgnoreCase("Success")) {
            throw refused(reply);
        }
    }

    /** How many feeds the server has yet to apply. */
    public long backlog() throws IOException {
        String reply = send(request("getbacklogcount"));
        if (!reply.matches("\\d{1,18}")) {
            throw refused(reply);
        }
        return Long.parseLong(reply);
    }

    private Request.Builder request(String endpoint) {
        return new Request.Builder()
                .url(HttpUrl.get(server.toString())
                        .newBuilder()
                        .addPathSegment(endpoint)
                        .build());
    }

    private String send(Request.Builder request) throws IOException {
        try (Response response = clients.anonymous(server)
                .newCall(request.header("Connection", "close").build())
                .execute()) {
            String reply = response.peekBody(LONGEST_REPLY).string().strip();
            if (!response.isSuccessful()) {
                throw refused("HTTP " + response.code() + ' ' + reply);
            }
            return reply;
        }
    }

    private IOException refused(String reply) {
        return new IOException(server + " answered: " + reply.replaceAll("\\p{Cc}+", " "));
    }
}
