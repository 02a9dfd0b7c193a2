package dev.latchkey.auth.live;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.internal.Caller;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Credential;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.net.Network;
import dev.latchkey.pattern.HostPattern;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks a document's web server, with the {@linkplain Identity#credential() searcher's own credential}. It leaves open the
 * documents outside its patterns, and all of them for a searcher without a credential. Immutable.
 */
public final class HeadRequest implements AuthzRule {
    private final List<HostPattern> patterns;
    private final List<DenyRule> denyRules;
    private final Network network;
    private final Duration timeout;
    private final HttpClients clients;

    private HeadRequest(List<HostPattern> patterns, List<DenyRule> denyRules, Network network, Duration timeout) {
        this.patterns = patterns;
        this.denyRules = denyRules;
        this.network = network;
        this.timeout = timeout;
        this.clients = new HttpClients(network, timeout);
    }

    /**
     * A rule for the URLs that match some GSA patterns, which are the only ones to see searchers' secrets. Clear text is
     * allowed only where a pattern starts with {@code http://}.
     *
     * @throws IllegalArgumentException if a pattern names no host
     */
    public static HeadRequest to(String pattern, String... more) {
        List<HostPattern> patterns = Stream.concat(Stream.of(pattern), Stream.of(more))
                .map(HostPattern::gsa)
                .toList();
        return new HeadRequest(patterns, List.of(), Network.defaults(), Duration.ofSeconds(5));
    }

    /** Also denies when any of these rules matches. */
    public HeadRequest denyWhen(DenyRule... rules) {
        return new HeadRequest(
                patterns, Stream.concat(denyRules.stream(), Stream.of(rules)).toList(), network, timeout);
    }

    /** Sets the trusted authorities and the proxy. */
    public HeadRequest network(Network network) {
        return new HeadRequest(patterns, denyRules, network, timeout);
    }

    /** Sets how long one request may take; five seconds by default, as for a row of the table. */
    public HeadRequest timeout(Duration timeout) {
        return new HeadRequest(patterns, denyRules, network, Settings.timeout(timeout));
    }

    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        Optional<Credential> credential = identity.credential();
        Map<String, Decision> decisions = new HashMap<>();
        for (Candidate document : batch) {
            if (credential.isPresent() && canDecideWithoutAcl(document.url())) {
                try (Caller searcher = new Caller(clients, credential.get())) {
                    decisions.put(
                            document.url(), new AccessCheck(searcher, patterns, denyRules).of(Url.of(document.url())));
                }
            }
        }
        return decisions;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        Url parsed = Url.of(url);
        return parsed.isWeb() && patterns.stream().anyMatch(pattern -> pattern.covers(parsed));
    }

    @Override
    public int batchSize() {
        return 1;
    }

    @Override
    public String toString() {
        return "head request to " + patterns;
    }
}
