package dev.latchkey.smb;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.pattern.HostPattern;
import dev.latchkey.smb.internal.OpenFile;
import dev.latchkey.smb.internal.SmbFailure;
import dev.latchkey.smb.internal.SmbPath;
import dev.latchkey.smb.internal.SmbSettings;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Asks the file server whether a file can be read, with the {@linkplain Identity#credential() searcher's own credential}. It
 * leaves open the documents outside its patterns, and all of them for a searcher without a credential. Immutable.
 */
public final class SmbAccess implements AuthzRule {
    private final List<HostPattern> patterns;
    private final SmbSettings settings;

    private SmbAccess(List<HostPattern> patterns, SmbSettings settings) {
        this.patterns = patterns;
        this.settings = settings;
    }

    /** A rule for the URLs that match some GSA patterns. Searchers log in at no other server, wherever a DFS link leads. */
    public static SmbAccess to(String pattern, String... more) {
        return new SmbAccess(
                Stream.concat(Stream.of(pattern), Stream.of(more))
                        .map(HostPattern::gsa)
                        .toList(),
                new SmbSettings(Duration.ofSeconds(5), Optional.empty()));
    }

    /** Asks a WINS server for the names that DNS does not know. */
    public SmbAccess wins(String server) {
        return new SmbAccess(patterns, new SmbSettings(settings.timeout(), Optional.of(server)));
    }

    @Override
    public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
        Optional<Login> login =
                identity.credential().map(own -> new Login(own, false, new Lockout(InstantSource.system())));
        Map<String, Decision> decisions = new HashMap<>();
        try (Clients clients = new Clients(settings)) {
            Route.Callers named = place -> clients.with(login.filter(own -> covers(place.url(false))));
            for (Candidate document : batch) {
                if (login.isPresent() && canDecideWithoutAcl(document.url())) {
                    decisions.put(
                            document.url(),
                            ask(SmbPath.of(Url.of(document.url())).orElseThrow(), named));
                }
            }
        }
        return decisions;
    }

    @Override
    public boolean canDecideWithoutAcl(String url) {
        Url parsed = Url.of(url);
        return covers(parsed)
                && SmbPath.of(parsed).filter(path -> !path.names().isEmpty()).isPresent();
    }

    @Override
    public String toString() {
        return "SMB access to " + patterns;
    }

    private boolean covers(Url url) {
        return patterns.stream().anyMatch(pattern -> pattern.covers(url));
    }

    private static Decision ask(SmbPath path, Route.Callers clients) throws IOException {
        try (Route route = Route.to(path, client -> OpenFile.READ_DATA, clients)) {
            return Decision.PERMIT;
        } catch (Route.Failure e) {
            if (e.kind() == SmbFailure.Kind.UNREACHABLE) {
                throw e;
            }
            // To throw for a file that is locked, or a share that is down, would hide the whole batch.
            return Decision.DENY;
        }
    }
}
