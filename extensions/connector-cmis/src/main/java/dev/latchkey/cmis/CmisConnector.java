package dev.latchkey.cmis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Password;
import dev.latchkey.http.RepositoryClient;
import dev.latchkey.http.RepositorySession;
import dev.latchkey.net.Network;
import dev.latchkey.source.AccessSample;
import dev.latchkey.source.CheckReport;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * Indexes the current version of each document in a CMIS repository, over the browser or the AtomPub binding. Where an ACL does
 * not tell exactly who may read a document, it asks the repository at search time, with the searcher's credential. Thread-safe.
 */
public final class CmisConnector implements Connector, AuthzRule {
    /** Few enough for their requests, made one after another, to fit in a rule's time-out. */
    private static final int CHECKS_IN_A_BATCH = 5;

    private final Endpoint endpoint;
    private final Credential account;
    private final Mapping mapping;
    private final Following following;
    private final AtomicReference<Optional<String>> witness = new AtomicReference<>(Optional.empty());
    private final AtomicBoolean lastPassEnded = new AtomicBoolean();
    private final int maxOpenBodies;

    private CmisConnector(
            Endpoint endpoint, Credential account, Mapping mapping, Following following, int maxOpenBodies) {
        this.endpoint = endpoint;
        this.account = account;
        this.mapping = mapping;
        this.following = following;
        this.maxOpenBodies = maxOpenBodies;
    }

    /**
     * Starts a connector.
     *
     * @param serviceUrl the service document of either binding. To write {@code http://} is to allow secrets in clear text, the
     *     searchers' too
     * @param repositoryId one of those that the service document lists
     * @param account may read the root folder, and every document that is to be indexed with its ACL
     */
    public static Builder builder(String serviceUrl, String repositoryId, Credential account) {
        return new Builder(serviceUrl, repositoryId, account);
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        out.beforeDeletions(urls -> {
            try (RepositorySession session = endpoint.client().open(account);
                    RepositorySession nobodys = endpoint.client().openAnonymously()) {
                Documents documents = documentsOf(endpoint.connect(session).binding(), nobodys, out);
                out.withOpenBodies(maxOpenBodies, () -> documents.lookFor(urls));
            }
        });
        try (RepositorySession session = endpoint.client().open(account);
                RepositorySession nobodys = endpoint.client().openAnonymously()) {
            Endpoint.Connection connection = endpoint.connect(session);
            Documents documents = documentsOf(connection.binding(), nobodys, out);
            String setup = setupWith(connection.binding().info());
            Optional<Checkpoint> earlier =
                    checkpoint.isPresent() ? Optional.of(Checkpoint.parse(checkpoint.get(), setup)) : Optional.empty();
            Pass pass = new Pass(documents, following);
            out.withOpenBodies(
                    maxOpenBodies, () -> pass.run(earlier, setup, connection.now(), lastPassEnded.getAndSet(false)));
            lastPassEnded.set(true);
        }
    }

    /**
     * Tries the login and each call that a pass relies on, and compares what some documents' ACLs would show with what the repository
     * lets people open. It changes nothing, and a failure is a line of the report.
     *
     * @param searchers each with their groups, and with their {@linkplain Identity#credential() credential}, since CMIS tells what
     *     someone may read only to them
     * @throws IOException only if no client can be set up for the account's credential
     */
    public CheckReport check(Identity... searchers) throws IOException {
        CheckReport.Builder report = CheckReport.builder();
        try (RepositorySession session = endpoint.client().open(account);
                RepositorySession nobodys = endpoint.client().openAnonymously()) {
            report.call(
                            "log in and read the root folder",
                            () -> documentsOf(endpoint.connect(session).binding(), nobodys, new AccessSample()))
                    .ifPresent(documents -> new Check(documents.binding(), endpoint, mapping, following, report)
                            .run(List.of(searchers)));
        }
        return report.build();
    }

    /** Decides nothing for an identity without a {@linkplain Identity#credential() credential}. */
    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        Optional<Credential> searcher = identity.credential();
        List<Candidate> own = batch.stream()
                .filter(document -> canDecideWithoutAcl(document.url()))
                .toList();
        return searcher.isEmpty() || own.isEmpty() ? Map.of() : new LiveCheck(endpoint).decide(searcher.get(), own);
    }

    @Override
    public int batchSize() {
        return CHECKS_IN_A_BATCH;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        return endpoint.objectIdIn(url).isPresent();
    }

    @Override
    public String toString() {
        return "the CMIS repository " + endpoint.repositoryId() + " at " + endpoint.client();
    }

    /** Throws unless the repository can be listed, and answers as the account. */
    private Documents documentsOf(Binding binding, RepositorySession nobodys, Emitter out) throws IOException {
        if (!binding.info().answersQueries()) {
            throw new IllegalArgumentException(this + " cannot be listed, since it answers no queries on properties");
        }
        LoginProof login = new LoginProof(binding, new Wire(nobodys), following.pageSize(), witness);
        checkAsksForPassword(login);
        Documents documents = new Documents(binding, endpoint, mapping, login, out, new LinkedHashSet<>());
        documents.checkRepositoryAnswers();
        return documents;
    }

    /** A password is sent only when asked for. Unasked, the pass would list a guest's documents and delete the rest. */
    private void checkAsksForPassword(LoginProof login) throws IOException {
        if (account instanceof Password && login.admitsGuests()) {
            throw new LoginFailedException(this + " answers without asking for " + account
                    + ": make it require a login, or use Credentials.header(...)");
        }
    }

    private String setupWith(RepositoryInfo repository) {
        List<Object> settings = List.of(
                endpoint.serviceUrl(),
                endpoint.repositoryId(),
                repository.rootFolderId(),
                mapping.readers().areIndexed(repository),
                mapping.readers().anyone(),
                mapping.metadata(),
                mapping.displayUrl());
        return UUID.nameUUIDFromBytes(settings.toString().getBytes(UTF_8)).toString();
    }

    /** Collects the settings. It needs one of {@link #principals}, {@link #principalsAreUsersOrGroups} and {@link #confirmAllLive}. */
    public static final class Builder {
        private static final int LARGEST_PAGE = 1000;

        private final Url serviceUrl;
        private final String repositoryId;
        private final Credential account;
        private final Set<String> metadata = new LinkedHashSet<>(List.of(
                "cmis:objectTypeId", "cmis:description", "cmis:createdBy", "cmis:lastModifiedBy", "cmis:versionLabel"));
        private RepositoryClient client;
        private Optional<Function<String, List<Principal>>> principals = Optional.empty();
        private boolean confirmsAllLive;
        private boolean hasNoDenies;
        private List<Principal> anyone = List.of();
        private Optional<String> displayUrl = Optional.empty();
        private boolean usesLog = true;
        private boolean trustsDates;
        private Duration overlap = Duration.ofMinutes(5);
        private int pageSize = 100;
        private int maxOpenBodies = 4;

        private Builder(String serviceUrl, String repositoryId, Credential account) {
            if (repositoryId.isBlank()) {
                throw new IllegalArgumentException("The repository's id must not be blank");
            }
            this.client = RepositoryClient.of(serviceUrl);
            this.serviceUrl = Url.of(serviceUrl);
            this.repositoryId = repositoryId;
            this.account = account;
        }

        /**
         * Says whom each principal of an ACL stands for, since CMIS does not tell users from groups. It is called during a pass,
         * and may give nobody. After changing it, make a full pass.
         */
        public Builder principals(Function<String, List<Principal>> principals) {
            this.principals = Optional.of(principals);
            return this;
        }

        /** Lets a principal match both the user and the group of its name. Safe only if no user is named like a group. */
        public Builder principalsAreUsersOrGroups() {
            return principals(id -> List.of(Principal.user(id), Principal.group(id)));
        }

        /** Indexes no ACLs, and asks the repository about every hit. */
        public Builder confirmAllLive() {
            this.confirmsAllLive = true;
            return this;
        }

        /**
         * States that nothing in the repository denies what its ACLs permit. Without this, no ACL of Alfresco or FileNet is indexed,
         * since it may lack a deny, and each of their documents is confirmed at search time.
         */
        public Builder repositoryHasNoDenies() {
            this.hasNoDenies = true;
            return this;
        }

        /** The group that an entry for the repository's {@code principalIdAnyone} permits. By default it permits nobody. */
        public Builder anyoneIs(Principal group) {
            this.anyone = List.of(group);
            return this;
        }

        /** Indexes more properties as metadata, each under its id. */
        public Builder metadata(String... propertyIds) {
            metadata.addAll(List.of(propertyIds));
            return this;
        }

        /** Where a hit leads, with {@code {id}} for the object's id. By default it leads to the content on the CMIS server. */
        public Builder displayUrl(String template) {
            if (!template.contains(Mapping.ID)
                    || Url.parse(template.replace(Mapping.ID, "id"))
                            .filter(Url::isWeb)
                            .isEmpty()) {
                throw new IllegalArgumentException("The display URL is written as in https://example.com/open?id={id}");
            }
            this.displayUrl = Optional.of(template);
            return this;
        }

        /** Treats the repository as one without a change log, for a server that claims one and does not keep it. */
        public Builder ignoreChangeLog() {
            this.usesLog = false;
            return this;
        }

        /**
         * Without a change log, reads only what has a new modification date between full passes. A change of permissions that moves
         * no date then waits for the next full pass. By default, each pass reads every ACL.
         */
        public Builder trustDates() {
            this.trustsDates = true;
            return this;
        }

        /** How late a change may show in queries, differences among the servers' clocks included; five minutes by default. */
        public Builder overlap(Duration overlap) {
            if (overlap.isNegative()) {
                throw new IllegalArgumentException("The overlap must not be negative, as " + overlap + " is");
            }
            this.overlap = overlap;
            return this;
        }

        /** How many results or events to ask for at once; 100 by default. */
        public Builder pageSize(int pageSize) {
            if (pageSize < 2 || pageSize > LARGEST_PAGE) {
                throw new IllegalArgumentException(
                        "The page size must be from 2 to " + LARGEST_PAGE + ", not " + pageSize);
            }
            this.pageSize = pageSize;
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
            this.client = client.timeout(timeout);
            return this;
        }

        /** Other trusted authorities, or a proxy. */
        public Builder network(Network network) {
            this.client = client.network(network);
            return this;
        }

        /** The connector. It makes no request yet. */
        public CmisConnector build() {
            if (principals.isPresent() == confirmsAllLive) {
                throw new IllegalStateException(
                        "Say who may read, with one of principals(...), principalsAreUsersOrGroups() and confirmAllLive()");
            }
            return new CmisConnector(
                    new Endpoint(client, serviceUrl, repositoryId),
                    account,
                    new Mapping(new Readers(principals, anyone, hasNoDenies), List.copyOf(metadata), displayUrl),
                    new Following(usesLog, trustsDates, overlap, pageSize),
                    maxOpenBodies);
        }
    }
}
