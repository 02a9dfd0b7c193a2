package dev.latchkey.opentext;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Password;
import dev.latchkey.http.RepositoryClient;
import dev.latchkey.net.Network;
import dev.latchkey.opentext.Setup.Clearances;
import dev.latchkey.source.CheckReport;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Indexes the published version of each document in some folders of OpenText Content Server, for the users who have See Contents on it.
 * It is also the live check of the documents that it has indexed without an ACL. Thread-safe.
 */
public final class OpenTextConnector implements Connector, AuthzRule {
    /** Few enough for their requests, made one after another, to fit in a rule's time-out. */
    private static final int CHECKS_IN_A_BATCH = 5;

    private final Setup setup;

    private OpenTextConnector(Setup setup) {
        this.setup = setup;
    }

    /**
     * Starts a connector that logs in with a password.
     *
     * @param url as in {@code https://ecm.example.com/otcs/cs.exe}. To write {@code http://} is to allow secrets in clear text
     * @param account has the System Administration and User Administration privileges
     */
    public static Builder builder(String url, Password account) {
        return new Builder(url, (tickets, transport) -> tickets.of(account));
    }

    /** Starts a connector that logs in through OpenText Directory Services, on the terms of {@link #builder(String, Password)}. */
    public static Builder builder(String url, OtdsClient account) {
        RepositoryClient otds = RepositoryClient.of(account.tokenUrl());
        return new Builder(url, (tickets, transport) -> tickets.of(account, transport.apply(otds)));
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        new Pass(setup, out).run(checkpoint);
    }

    /** It knows the searcher by the groups that the last pass stored, and denies one who was no user of the server then. */
    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        List<Long> users = identity.groups().stream()
                .flatMap(group -> setup.site().userOf(group).stream())
                .toList();
        List<Long> nodes = batch.stream()
                .flatMap(document -> setup.site().nodeAt(document.url()).stream())
                .toList();
        if (nodes.isEmpty()) {
            return Map.of();
        }
        try (Api api = setup.open()) {
            return new LiveCheck(setup, api).decide(users, nodes);
        }
    }

    @Override
    public int batchSize() {
        return CHECKS_IN_A_BATCH;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return setup.site().nodeAt(url).isPresent();
    }

    /**
     * Tries the login and each call that the connector relies on, and compares its decisions on up to twenty documents with the server's.
     * It changes nothing, and needs no index.
     *
     * @param searchers users to log in as, and to download those documents as. Only that tests Public Access and clearances
     * @throws IOException if no HTTP client can be set up. A call that fails is in the report
     */
    public CheckReport check(Password... searchers) throws IOException {
        return SetupCheck.run(setup, List.of(searchers));
    }

    @Override
    public String toString() {
        return "the Content Server at " + setup.site().base();
    }

    /** Collects the settings. It needs {@link #folders}. */
    public static final class Builder {
        /** They are asked for along with a hundred documents, and the server takes 250 IDs at once. */
        private static final int MAX_FOLDERS = 150;

        private final Site site;
        private final RepositoryClient client;
        private final BiFunction<Tickets, UnaryOperator<RepositoryClient>, Credential> login;
        private final Set<Long> folders = new TreeSet<>();
        private Function<OpenTextUser, List<Principal>> searchers = user -> List.of(Principal.user(user.login()));
        private Clearances clearances = Clearances.LEFT_OUT;
        private boolean confirmsAllLive;
        private String displayUrl;
        private Network network = Network.defaults();
        private Optional<Duration> timeout = Optional.empty();
        private int maxOpenBodies = 4;

        private Builder(String url, BiFunction<Tickets, UnaryOperator<RepositoryClient>, Credential> login) {
            this.client = RepositoryClient.of(url);
            this.site = Site.at(url);
            this.login = login;
            this.displayUrl = site.base() + "/app/nodes/" + Setup.ID;
        }

        /** Indexes what lies below these nodes, up to 150 of them. The Enterprise workspace usually has the ID 2000. */
        public Builder folders(long... ids) {
            for (long id : ids) {
                if (id <= 0) {
                    throw new IllegalArgumentException("A folder's ID is above zero, and " + id + " is not");
                }
                folders.add(id);
            }
            return this;
        }

        /**
         * Says under which names a user of the server searches; by default, under their login. It is called in each pass for each user
         * who may log in, and may give no name.
         */
        public Builder searchers(Function<OpenTextUser, List<Principal>> searchers) {
            this.searchers = searchers;
            return this;
        }

        /**
         * Indexes the documents that have a security clearance level or a supplemental marking, which are otherwise left out. At search
         * time, a reader then needs See Contents, a level at least as high, and every marking.
         */
        public Builder evaluateClearances() {
            return clearances(Clearances.EVALUATED);
        }

        /**
         * States that the server lacks the Security Clearance module. Without this, such a server cannot say that a document is unmarked,
         * and all are hidden. With it, a document counts as unmarked if the server answers that call with HTTP 400 or 404.
         */
        public Builder serverHasNoClearances() {
            return clearances(Clearances.ABSENT);
        }

        /** Indexes no ACLs, and asks the server about every hit, so that a revocation need not wait for a pass. */
        public Builder confirmAllLive() {
            this.confirmsAllLive = true;
            return this;
        }

        /** Where a hit leads, with {@code {id}} for the node's ID. By default it leads to the document in Smart View. */
        public Builder displayUrl(String template) {
            if (!template.contains(Setup.ID)
                    || Url.parseLink(template.replace(Setup.ID, "1"))
                            .filter(Url::isWeb)
                            .isEmpty()) {
                throw new IllegalArgumentException(
                        "The display URL is written as in https://ecm.example.com/otcs/cs.exe/open/{id}");
            }
            this.displayUrl = template;
            return this;
        }

        /** How many documents to download at once; 4 by default. */
        public Builder maxOpenBodies(int max) {
            if (max < 1) {
                throw new IllegalArgumentException("maxOpenBodies must be at least 1, not " + max);
            }
            this.maxOpenBodies = max;
            return this;
        }

        /** The limit on a request, from connecting to the last byte; two minutes by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = Optional.of(timeout);
            return this;
        }

        /** Other trusted authorities, or a proxy. They hold for OTDS too. */
        public Builder network(Network network) {
            this.network = network;
            return this;
        }

        /** The connector. It makes no request yet. */
        public OpenTextConnector build() {
            if (folders.isEmpty() || folders.size() > MAX_FOLDERS) {
                throw new IllegalStateException(
                        "Name from 1 to " + MAX_FOLDERS + " folders to index, as in folders(2000) for Enterprise");
            }
            RepositoryClient server = withTransport(client);
            return new OpenTextConnector(new Setup(
                    site,
                    server,
                    login.apply(new Tickets(site, server), this::withTransport),
                    List.copyOf(folders),
                    searchers,
                    clearances,
                    confirmsAllLive,
                    displayUrl,
                    maxOpenBodies));
        }

        private RepositoryClient withTransport(RepositoryClient plain) {
            return timeout.map(plain::timeout).orElse(plain).network(network);
        }

        private Builder clearances(Clearances chosen) {
            if (clearances != Clearances.LEFT_OUT && clearances != chosen) {
                throw new IllegalStateException("Call only one of evaluateClearances() and serverHasNoClearances()");
            }
            this.clearances = chosen;
            return this;
        }
    }
}
