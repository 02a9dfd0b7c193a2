package dev.latchkey.sharepoint;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.credential.Credential;
import dev.latchkey.entra.EntraApp;
import dev.latchkey.http.RepositoryClient;
import dev.latchkey.http.RepositorySession;
import dev.latchkey.net.Network;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.source.CheckReport;
import dev.latchkey.source.Connector;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Indexes the files, list items and attachments of one site collection, each for those whom SharePoint lets read it. Drafts are
 * never indexed. The account must be able to read everything, permissions included.
 */
public final class SharePointConnector implements Connector {
    /** Throttling wastes the downloads that are under way, which matters if it comes within so many requests. */
    private static final int FEW_REQUESTS = 500;

    private final RepositoryClient client;
    private final Credential credential;
    private final String userAgent;
    private final Settings settings;
    private final int maxOpenBodies;
    private volatile boolean wasThrottledEarly;

    private SharePointConnector(
            RepositoryClient client, Credential credential, String userAgent, Settings settings, int maxOpenBodies) {
        this.client = client;
        this.credential = credential;
        this.userAgent = userAgent;
        this.settings = settings;
        this.maxOpenBodies = maxOpenBodies;
    }

    /**
     * Starts a connector.
     *
     * @param siteCollection the address of its top site, such as {@code https://sharepoint.example.com/sites/hr/}
     * @param credential a password for NTLM, a Kerberos login or a bearer token
     */
    public static Builder builder(String siteCollection, Credential credential) {
        SiteCollection site = SiteCollection.at(siteCollection);
        return new Builder(site, RepositoryClient.of(site.address()), credential);
    }

    /**
     * Starts a connector to SharePoint Online, which logs in as an app and needs no further setting. All connectors of one app pause
     * when one of them is throttled. Users go by their object IDs, so a searcher who has only a name needs the tenant's {@link
     * dev.latchkey.entra.EntraDirectory}.
     *
     * @param siteCollection the address of its top site, such as one of {@link EntraApp#sites()}
     * @param app one that has SharePoint's permission {@code Sites.FullControl.All}, without which it cannot read permissions
     */
    public static Builder online(String siteCollection, EntraApp app) {
        SiteCollection site = SiteCollection.at(siteCollection);
        Builder builder = new Builder(site, app.sharePointClient(site.address()), app.credentialFor(site.address()));
        builder.usesObjectIds = true;
        return builder.noWebApplicationPolicy().directoryProvider(Claims.ONLINE_PROVIDER);
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        try (RepositorySession session = client.open(credential)) {
            Rest rest = new Rest(session, settings.site(), userAgent);
            int max = wasThrottledEarly ? 1 : maxOpenBodies;
            wasThrottledEarly = false;
            try {
                out.withOpenBodies(max, () -> Pass.run(settings, rest, out, checkpoint));
            } catch (TryLaterException e) {
                wasThrottledEarly = rest.requests() < FEW_REQUESTS;
                throw e;
            }
        }
    }

    /**
     * Logs in, reads the first documents' permissions, and compares who would find them with the effective permissions that
     * SharePoint works out for some of the site's users. It changes no index, and fetches no file.
     *
     * @param directories those that store the users' groups, which are read whole into memory
     */
    public CheckReport check(DirectoryConnector... directories) {
        CheckReport.Builder report = CheckReport.builder();
        report.call("open a session", () -> client.open(credential)).ifPresent(session -> {
            try (session) {
                new Check(settings, new Rest(session, settings.site(), userAgent), report).run(List.of(directories));
            }
        });
        return report.build();
    }

    @Override
    public String toString() {
        return "SharePointConnector[" + settings.site().address() + ']';
    }

    /** Collects the settings. Only the policy has no default. */
    public static final class Builder {
        private final SiteCollection site;
        private final Credential credential;
        private final List<UrlPattern> excluded = new ArrayList<>();
        private RepositoryClient client;
        private Optional<Acl> policy = Optional.empty();
        private String namespace = Principal.DEFAULT_NAMESPACE;
        private Optional<String> directoryProvider = Optional.empty();
        private List<String> admitted = List.of();
        private boolean usesObjectIds;
        private boolean includesSystemLibraries;
        private int pageSize = 500;
        private String userAgent = "NONISV|Latchkey|SharePointConnector/1.0";
        private int maxOpenBodies = 4;

        private Builder(SiteCollection site, RepositoryClient client, Credential credential) {
            this.site = site;
            this.credential = credential;
            this.client = client;
        }

        /**
         * States the web application's user policy, which REST cannot see. Whom it denies finds nothing, and whom it permits
         * finds everything. Its names match in any case.
         */
        public Builder webApplicationPolicy(Acl policy) {
            if (policy.inheritFrom().isPresent()) {
                throw new IllegalArgumentException(
                        "A web application's policy inherits from nothing: name its users and groups");
            }
            this.policy = Optional.of(policy);
            return this;
        }

        /** States that no web application's policy denies anyone. SharePoint Online has no such policy. */
        public Builder noWebApplicationPolicy() {
            return webApplicationPolicy(Acl.builder().build());
        }

        /**
         * Shows documents only to those who are in one of these groups and may read them as well. It holds for administrators too.
         *
         * <p>Name the groups of SharePoint Online's restricted access control here, by their Entra IDs. The connector sees that a
         * site is restricted but not to whom, so until they are named, all of a restricted site is hidden and its passes fail.
         */
        public Builder restrictAccessTo(String... groups) {
            if (groups.length == 0 || Stream.of(groups).anyMatch(String::isBlank)) {
                throw new IllegalArgumentException("Name at least one group, and none that is blank");
            }
            this.admitted = List.of(groups);
            return this;
        }

        /** The namespace of the directory's users and groups. Site groups get one of their own, derived from it. */
        public Builder namespace(String namespace) {
            if (namespace.isBlank()) {
                throw new IllegalArgumentException("The namespace must not be blank");
            }
            this.namespace = namespace.strip();
            return this;
        }

        /**
         * The forms or SAML provider whose names are those of your searchers, and so get no prefix. In SharePoint Online it is
         * {@code membership}.
         */
        public Builder directoryProvider(String provider) {
            this.directoryProvider = Optional.of(provider.toLowerCase(Locale.ROOT));
            return this;
        }

        /** Leaves out the sites, lists, folders and files whose address matches. That of a container ends with a slash. */
        public Builder exclude(UrlPattern addresses) {
            excluded.add(addresses);
            return this;
        }

        /** Also reads Site Assets, Form Templates and catalogs such as the Style Library, unless they are hidden. */
        public Builder includeSystemLibraries() {
            this.includesSystemLibraries = true;
            return this;
        }

        /**
         * How the requests name their sender. SharePoint Online throttles those last that have the form {@code
         * NONISV|Company|Application/1.0}, as the default has.
         */
        public Builder userAgent(String userAgent) {
            if (userAgent.isBlank() || !userAgent.matches("[ -~]+")) {
                throw new IllegalArgumentException(
                        "A user agent is one line of ASCII, such as \"NONISV|Company|Application/1.0\"");
            }
            this.userAgent = userAgent.strip();
            return this;
        }

        /** How many items to ask for at once; 500 by default. Fewer are asked for where they are large. */
        public Builder pageSize(int items) {
            if (items < 1 || items > Rows.LIST_VIEW_THRESHOLD) {
                throw new IllegalArgumentException(
                        "A page holds from 1 to " + Rows.LIST_VIEW_THRESHOLD + " items, not " + items);
            }
            this.pageSize = items;
            return this;
        }

        /** How many files to download at once; 4 by default. */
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

        /** The clock by which a pause that SharePoint asks for ends. */
        public Builder clock(InstantSource clock) {
            this.client = client.clock(clock);
            return this;
        }

        /**
         * The connector, which has not connected yet.
         *
         * @throws IllegalStateException if the policy was not stated
         */
        public SharePointConnector build() {
            Acl stated = policy.orElseThrow(
                    () -> new IllegalStateException(
                            "REST cannot see whom the web application denies: call webApplicationPolicy(acl) or noWebApplicationPolicy()"));
            Claims claims = new Claims(namespace, directoryProvider, site.address(), usesObjectIds);
            Settings settings = new Settings(
                    site,
                    denyingInNamespace(stated),
                    admitted.stream().map(claims::directoryGroup).toList(),
                    claims,
                    List.copyOf(excluded),
                    includesSystemLibraries,
                    pageSize);
            return new SharePointConnector(client, credential, userAgent, settings, maxOpenBodies);
        }

        /** A deny that was given no namespace would otherwise match none of those whom the site permits. */
        private Acl denyingInNamespace(Acl stated) {
            List<Principal> alsoDenied = stated.denies().stream()
                    .filter(denied -> denied.namespace().equals(Principal.DEFAULT_NAMESPACE))
                    .map(denied -> denied.inNamespace(namespace))
                    .toList();
            return Acl.builder()
                    .permit(stated.permits())
                    .deny(stated.denies())
                    .deny(alsoDenied)
                    .build();
        }
    }
}
