package dev.latchkey.credential;

import dev.latchkey.pattern.HostPattern;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * Says what the crawler logs in with at some URLs. Rules are ordered, and the first that has a credential counts. All that
 * a rule covers is secure, unless it {@linkplain #makePublic() makes it public}.
 */
@FunctionalInterface
public interface CredentialRule {
    /**
     * The credential for a URL. Many threads call it, for each URL and each hop of a redirect. Sessions and connections are
     * kept for each credential, so it should return the same one each time.
     */
    Optional<Credential> credentialFor(Url url);

    /** Whether everyone may find what it covers: any file, and any web page that states no ACL and does not call itself secure. */
    default boolean makesPublic() {
        return false;
    }

    /** Whether a secret that an eavesdropper could reuse, as with Basic, a token or a cookie, may go over plain HTTP. */
    default boolean allowsClearText() {
        return false;
    }

    /** This rule, showing what it covers to everyone. A web page's own ACL, or its word that it is secure, still counts. */
    default CredentialRule makePublic() {
        return new MadePublic(this);
    }

    /** Whether it is certain to leave no URL to a later rule. */
    default boolean shadows(CredentialRule later) {
        return false;
    }

    /** A rule with a {@link Password}. */
    static CredentialRule password(String pattern, String user, Secret password) {
        return of(pattern, Password.of(user, password));
    }

    /**
     * A rule for the URLs that match a GSA pattern. Clear text is allowed only if the pattern starts with {@code http://}.
     *
     * @throws IllegalArgumentException if the pattern names no host
     */
    static CredentialRule of(String pattern, Credential credential) {
        return of(HostPattern.gsa(pattern), credential);
    }

    /** The same, for a pattern of any syntax. */
    static CredentialRule of(HostPattern pattern, Credential credential) {
        return new PatternRule(pattern, credential);
    }
}
