package dev.latchkey.auth.saml;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.internal.Caller;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Credential;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.NoCredential;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** Asks a service that speaks the GSA's SAML authorization protocol. It is told the user and the groups, and never a password. */
public final class SamlAuthorization implements AuthzRule {
    private static final MediaType XML = MediaType.get("text/xml; charset=utf-8");
    private static final long LONGEST_ANSWER = 16L << 20;

    private final Url service;
    private final String entityId;
    private final int batchSize;
    private final Credential credential;
    private final HttpClients clients;
    private final InstantSource clock;

    private SamlAuthorization(Builder builder) {
        this.service = builder.service;
        this.entityId = builder.entityId;
        this.batchSize = builder.batchSize;
        this.credential = builder.credential;
        this.clients = new HttpClients(builder.network, builder.timeout);
        this.clock = builder.clock;
    }

    /** Starts a rule that asks the service at a URL, under an entity ID of its own. */
    public static Builder builder(String serviceUrl, String entityId) {
        return new Builder(Settings.webUrl(serviceUrl), entityId);
    }

    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        DecisionQueries queries = new DecisionQueries(entityId, identity, clock.instant());
        Request.Builder request = new Request.Builder()
                .url(service.toString())
                .header("SOAPAction", "http://www.oasis-open.org/committees/security")
                .post(RequestBody.create(queries.about(batch), XML));
        try (Caller caller = new Caller(clients, credential);
                Response response = caller.send(request, true)) {
            if (!response.isSuccessful()) {
                throw new IOException(service + " answered HTTP " + response.code());
            }
            if (response.body().source().request(LONGEST_ANSWER + 1)) {
                throw new IOException("the answer of " + service + " is longer than 16 MB");
            }
            return DecisionStatements.read(response.body().bytes(), queries.nameId());
        }
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public String toString() {
        return "SAML authorization at " + service;
    }

    /** Sets up the rule. */
    public static final class Builder {
        private final Url service;
        private final String entityId;
        private int batchSize = 1;
        private Credential credential = NoCredential.NONE;
        private Network network = Network.defaults();
        private Duration timeout = Duration.ofSeconds(5);
        private InstantSource clock = InstantSource.system();

        private Builder(Url service, String entityId) {

            this.service = service;
            this.entityId = entityId;
        }

        /** Puts up to so many queries into one call, as Google's extension allows. By default each call has one. */
        public Builder batched(int most) {
            if (most < 1) {
                throw new IllegalArgumentException("A batch holds 1 or more queries, not " + most);
            }
            this.batchSize = most;
            return this;
        }

        /** Sets what the appliance itself shows the service, such as a client certificate. */
        public Builder credential(Credential credential) {
            this.credential = credential;
            return this;
        }

        /** Sets the trusted authorities and the proxy. */
        public Builder network(Network network) {
            this.network = network;
            return this;
        }

        /** Sets how long one call may take; five seconds by default, as for a row of the table. */
        public Builder timeout(Duration timeout) {
            this.timeout = Settings.timeout(timeout);
            return this;
        }

        /** Sets the clock that dates the queries. */
        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** The rule. */
        public SamlAuthorization build() {
            return new SamlAuthorization(this);
        }
    }
}
