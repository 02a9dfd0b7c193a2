package dev.latchkey.cmis;

import dev.latchkey.http.RepositoryClient;
import dev.latchkey.http.RepositoryReply;
import dev.latchkey.http.RepositorySession;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Where a repository is, and what its documents are called in the index. */
record Endpoint(RepositoryClient client, Url serviceUrl, String repositoryId) {
    /**
     * A repository that has just described itself.
     *
     * @param now the time by the server's clock, which is the one that dates its objects
     */
    record Connection(Binding binding, Instant now) {}

    Connection connect(RepositorySession session) throws IOException {
        RepositoryReply reply = session.get(serviceUrl.toString(), Map.of());
        Instant now = reply.date().orElseGet(Instant::now);
        return new Connection(Binding.of(Wire.bytesOf(reply), repositoryId, new Wire(session)), now);
    }

    /** The id is in the query, where no normalisation of paths can change it. */
    String urlOf(String objectId) {
        return urlPrefix() + Address.encode(objectId);
    }

    /** Empty for a URL that is not of this repository. */
    Optional<String> objectIdIn(String url) {
        return url.startsWith(urlPrefix()) ? new Address(url).parameter("id") : Optional.empty();
    }

    private String urlPrefix() {
        return Url.of("cmis://" + serviceUrl.authority() + '/' + Address.encode(repositoryId) + '/') + "?id=";
    }
}
