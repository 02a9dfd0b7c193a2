package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.rig.OpenSearchNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.UUID;

/** An index of three shards on a real node, which comes to be when it is first opened. */
record RemoteIndex(String url) {
    RemoteIndex(OpenSearchNode node) {
        this(node.url() + '/' + UUID.randomUUID());
    }

    OpenSearchIndex open() {
        return open(OpenSearchIndex.builder());
    }

    OpenSearchIndex open(OpenSearchIndex.Builder settings) {
        return settings.shards(3).open(url);
    }

    Appliance appliance() {
        return Appliance.builder().index(open()).build();
    }

    /** Goes behind the library's back, as an administrator may. */
    String send(String method, String path) throws IOException {
        return send(method, path, new byte[0]);
    }

    String send(String method, String path, byte[] json) throws IOException {
        HttpURLConnection request =
                (HttpURLConnection) URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY);
        request.setRequestMethod(method);
        if (json.length > 0) {
            request.setRequestProperty("Content-Type", "application/json");
            request.setDoOutput(true);
            request.getOutputStream().write(json);
        }
        try (InputStream reply = request.getInputStream()) {
            return new String(reply.readAllBytes(), UTF_8);
        } finally {
            request.disconnect();
        }
    }
}
