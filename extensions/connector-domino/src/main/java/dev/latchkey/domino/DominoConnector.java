package dev.latchkey.domino;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.RepositoryClient;
import dev.latchkey.http.TokenCredential;
import dev.latchkey.net.Network;
import dev.latchkey.source.CheckReport;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Indexes the documents and attachments of one Domino database, each for those whom the database's ACL and the document's Readers and
 * Authors items admit. As an {@link AuthzRule}, it asks the server with the searcher's token. Thread-safe.
 */
public final class DominoConnector implements Connector, AuthzRule {
    /** Few enough for their requests, made one after another, to fit in a rule's time-out. */
    private static final int CHECKS_IN_A_BATCH = 5;

    private final Endpoint endpoint;
    private final Credential account;
    private final Mapping mapping;
    private final Duration overlap;
    private final int maxOpenBodies;

    private DominoConnector(
            Endpoint endpoint, Credential account, Mapping mapping, Duration overlap, int maxOpenBodies) {
        this.endpoint = endpoint;
        this.account = account;
        this.mapping = mapping;
        this.overlap = overlap;
        this.maxOpenBodies = maxOpenBodies;
    }

    /**
     * Starts a connector that logs in with an internet password.
     *
     * @param serverUrl the Domino REST API, as in {@code https://domino.example.com:8880}. To write {@code http://} is to allow secrets
     *     in clear text, the searchers' too
     * @param scope the name under which the API offers the database
     * @param user may read the database's ACL, the directory, and every document that is to be indexed
     */
    public static Builder builder(String serverUrl, String scope, String user, Secret password) {
        return new Builder(serverUrl, scope, endpoint -> login(endpoint, user, password));
    }

    /** Starts a connector that sends a token from elsewhere, such as a {@link TokenCredential} for an identity provider. */
    public static Builder builder(String serverUrl, String scope, Credential token) {
        if (token instanceof Password) {
            throw new IllegalArgumentException(
                    "The Domino REST API takes only tokens: give the password to builder(serverUrl, scope, user, password)");
        }
        return new Builder(serverUrl, scope, endpoint -> token);
    }

    /**
     * The user that a person searches as, unless there is a {@link Builder#loginItem}.
     *
     * @param notesName the person's whole name, as in {@code CN=Ann Lee/O=Acme} or {@code Ann Lee/Acme}, in any case
     */
    public static Principal user(String notesName) {
        return Principal.user(NotesName.of(notesName).abbreviated()).unqualified();
    }

    /** A searcher's credential for live checks and {@link #check}. It keeps its token and counts rejections, so keep it for the session. */
    public Credential login(String user, Secret password) {
        return login(endpoint, user, password);
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        try (Api api = new Api(endpoint, account)) {
            new Pass(api, endpoint, mapping, overlap, maxOpenBodies, out).run(checkpoint);
        }
    }

    /**
     * Tries each call that a pass relies on, with the first 50 documents. It changes neither the server nor an index.
     *
     * @param searchers people for whom to compare what a search would show with what the server opens, each with a {@link #login} or
     *     another token
     */
    public CheckReport check(Identity... searchers) throws IOException {
        for (Identity searcher : searchers) {
            if (tokenOf(searcher).isEmpty()) {
                throw new IllegalArgumentException("Only the server can say what " + searcher
                        + " may open: add withCredential(connector.login(user, password))");
            }
        }
        try (Api api = new Api(endpoint, account)) {
            return new ServerCheck(api, endpoint, mapping).run(List.of(searchers));
        }
    }

    /** Denies this database's documents to an identity that has no token for a {@linkplain Identity#credential() credential}. */
    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        Map<String, Decision> decisions = new HashMap<>();
        List<String> own = batch.stream()
                .map(Candidate::url)
                .filter(this::canDecideWithoutAcl)
                .toList();
        Optional<Credential> token = tokenOf(identity);
        if (token.isEmpty()) {
            own.forEach(url -> decisions.put(url, Decision.DENY));
            return decisions;
        }
        try (Api asSearcher = new Api(endpoint, token.get())) {
            LiveCheck server = new LiveCheck(asSearcher, endpoint);
            for (String url : own) {
                decisions.put(url, server.opens(url) ? Decision.PERMIT : Decision.DENY);
            }
        }
        return decisions;
    }

    @Override
    public int batchSize() {
        return CHECKS_IN_A_BATCH;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return endpoint.unidIn(url).isPresent();
    }

    @Override
    public String toString() {
        return "the Domino scope " + endpoint.scope() + " at " + endpoint.client();
    }

    private static Credential login(Endpoint endpoint, String user, Secret password) {
        return TokenCredential.bearer(new PasswordLogin(endpoint, user, password));
    }

    /** A password that a searcher typed may be for another system, and to try it here could lock their account. */
    private static Optional<Credential> tokenOf(Identity identity) {
        return identity.credential().filter(credential -> !(credential instanceof Password));
    }

    /** Collects the settings. It needs at least one {@link #form}. */
    public static final class Builder {
        private final Url server;
        private final String scope;
        private final Function<Endpoint, Credential> account;
        private final Map<String, Form> forms = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private RepositoryClient client;
        private Function<Note, List<Principal>> logins =
                person -> List.of(user(person.texts("FullName").get(0)));
        private Optional<String> displayUrl = Optional.empty();
        private Duration overlap = Duration.ofMinutes(5);
        private int maxOpenBodies = 4;

        private Builder(String serverUrl, String scope, Function<Endpoint, Credential> account) {
            this.client = RepositoryClient.of(serverUrl);
            this.server = Url.of(serverUrl);
            if (server.toString().matches(".*(\\?.*|/api(/v1)?/?)")) {
                throw new IllegalArgumentException(
                        "The server's URL is written as in https://domino.example.com:8880, without /api or a query");
            }
            if (!scope.matches("[\\w-]+")) {
                throw new IllegalArgumentException(
                        "A scope's name is written as in memos. It is not the database's path");
            }
            this.scope = scope;
            this.account = account;
        }

        /** Indexes the documents of a form. Those of all other forms are left out, since nothing says who may read them. */
        public Builder form(Form form) {
            if (forms.putIfAbsent(form.name(), form) != null) {
                throw new IllegalArgumentException("The form " + form.name() + " is given twice");
            }
            return this;
        }

        /**
         * Lets people search as the users that an item of their Person document names, in any case, in place of their {@linkplain
         * DominoConnector#user Notes names}. Choose an item that people cannot edit themselves.
         */
        public Builder loginItem(String item) {
            return loginItem(item, login -> Principal.user(login).ignoringCase());
        }

        /** The same, with a function from each value to its user, such as to add a domain or a namespace. */
        public Builder loginItem(String item, Function<String, Principal> user) {
            this.logins = person -> person.texts(item).stream().map(user).toList();
            return this;
        }

        /** Where a hit on a document or its attachments leads, with {@code {unid}} for the document's universal ID. */
        public Builder displayUrl(String template) {
            if (!template.contains(Mapping.UNID)
                    || Url.parse(template.replace(Mapping.UNID, "0")).isEmpty()) {
                throw new IllegalArgumentException(
                        "The display URL is written as in https://domino.example.com/memos.nsf/0/{unid}");
            }
            this.displayUrl = Optional.of(template);
            return this;
        }

        /** How late a change may show in queries, a difference between the clocks included; five minutes by default. */
        public Builder overlap(Duration overlap) {
            if (overlap.isNegative()) {
                throw new IllegalArgumentException("The overlap must not be negative, as " + overlap + " is");
            }
            this.overlap = overlap;
            return this;
        }

        /** How many attachments and rich texts to download at once; 4 by default. */
        public Builder maxOpenBodies(int max) {
            if (max < 1) {
                throw new IllegalArgumentException("maxOpenBodies must be at least 1, not " + max);
            }
            this.maxOpenBodies = max;
            return this;
        }

        /** The limit on a request, from connecting to the last byte; two minutes by default. */
        public Builder timeout(Duration timeout) {
            this.client = client.timeout(timeout);
            return this;
        }

        /** Other trusted authorities, or a proxy. */
        public Builder network(Network network) {
            this.client = client.network(network);
            return this;
        }

        /** The connector. It makes no request yet. */
        public DominoConnector build() {
            if (forms.isEmpty()) {
                throw new IllegalStateException(
                        "Name the forms to index, as in form(Form.named(\"Memo\").readers(\"DocReaders\"))");
            }
            forms.values().forEach(Form::checkStatesItsReaders);
            Endpoint endpoint = new Endpoint(client, server, scope);
            return new DominoConnector(
                    endpoint,
                    account.apply(endpoint),
                    new Mapping(List.copyOf(forms.values()), displayUrl, logins),
                    overlap,
                    maxOpenBodies);
        }
    }
}
