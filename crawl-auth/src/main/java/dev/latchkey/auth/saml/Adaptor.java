package dev.latchkey.auth.saml;

import dev.latchkey.access.Principal;
import dev.latchkey.net.spi.Certificates;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A version 4 adaptor that runs with {@code server.secure=true}, as its own settings describe it. Searchers can {@linkplain
 * SamlLogin#at log in at it}, and it can {@linkplain AdaptorSignOn be told who its visitors are}. Immutable.
 */
public final class Adaptor {
    private static final String HOST = "(\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(\\d{1,5}))?";
    private static final Pattern ROOT = Pattern.compile("https://" + HOST + "/?");

    private final String origin;
    private final List<X509Certificate> certificates;
    private final String gsaHostname;
    private final String entityId;
    private final String gsaEntityId;
    private final Set<String> namespaces;
    private final boolean showsCertificate;

    private Adaptor(
            String origin,
            List<X509Certificate> certificates,
            String gsaHostname,
            String entityId,
            String gsaEntityId,
            Set<String> namespaces,
            boolean showsCertificate) {
        this.origin = origin;
        this.certificates = certificates;
        this.gsaHostname = gsaHostname;
        this.entityId = entityId;
        this.gsaEntityId = gsaEntityId;
        this.namespaces = namespaces;
        this.showsCertificate = showsCertificate;
    }

    /**
     * An adaptor with the default entity IDs. It compares names letter by letter, so spell them as its settings do.
     *
     * @param url its {@code server.hostname} and {@code server.port}, as in {@code https://adaptor.example.com:5678/}
     * @param certificate a file with the certificate of its {@code server.keyAlias}, or several while it changes keys
     * @param gsaHostname its {@code gsa.hostname}, under which it reaches Latchkey's server
     */
    public static Adaptor at(String url, Path certificate, String gsaHostname) {
        Matcher root = ROOT.matcher(url.strip());
        if (!root.matches()) {
            throw new IllegalArgumentException(
                    "An adaptor is at the root of an HTTPS host, such as https://adaptor.example.com:5678/, unlike "
                            + url);
        }
        if (!gsaHostname.matches(HOST)) {
            throw new IllegalArgumentException(
                    "An adaptor's gsa.hostname is a name such as search.example.com, unlike " + gsaHostname);
        }
        // An adaptor's messages name its port even if that is 443.
        String origin = "https://" + root.group(1) + ':' + Objects.requireNonNullElse(root.group(2), "443");
        return new Adaptor(
                origin,
                Certificates.read(certificate),
                gsaHostname,
                "http://google.com/enterprise/gsa/adaptor",
                "http://google.com/enterprise/gsa/security-manager",
                Set.of(Principal.DEFAULT_NAMESPACE),
                true);
    }

    /** This adaptor with another {@code server.samlEntityId}. */
    public Adaptor withEntityId(String id) {
        return new Adaptor(origin, certificates, gsaHostname, id, gsaEntityId, namespaces, showsCertificate);
    }

    /** This adaptor with another {@code gsa.samlEntityId}. */
    public Adaptor withGsaEntityId(String id) {
        return new Adaptor(origin, certificates, gsaHostname, entityId, id, namespaces, showsCertificate);
    }

    /**
     * This adaptor with the namespaces that its ACLs use, in place of {@code Default}. It is told of no user or group of another,
     * since some releases of its library drop the namespace, and would take that name for one of their own.
     */
    public Adaptor withNamespaces(String... names) {
        return new Adaptor(
                origin, certificates, gsaHostname, entityId, gsaEntityId, Set.copyOf(List.of(names)), showsCertificate);
    }

    /**
     * This adaptor where a proxy ends TLS for the server, which then never sees its certificate. Whoever holds an unused artifact,
     * as the visitor does, can then exchange it for the visitor's name and groups.
     */
    public Adaptor withoutClientCertificate() {
        return new Adaptor(origin, certificates, gsaHostname, entityId, gsaEntityId, namespaces, false);
    }

    @Override
    public String toString() {
        return "the adaptor at " + origin;
    }

    String entityId() {
        return entityId;
    }

    String gsaEntityId() {
        return gsaEntityId;
    }

    List<X509Certificate> certificates() {
        return certificates;
    }

    String signOnUrl() {
        return origin + "/samlip";
    }

    String consumerUrl() {
        return origin + "/samlassertionconsumer";
    }

    String gsaSignOnUrl() {
        return "https://" + gsaHostname + "/security-manager/samlauthn";
    }

    String gsaConsumerUrl() {
        return "https://" + gsaHostname + "/security-manager/samlassertionconsumer";
    }

    boolean knowsNamespaceOf(Principal principal) {
        return namespaces.contains(principal.namespace());
    }

    /** Whether a client with this chain passes for the adaptor. The handshake proves the key of the first certificate alone. */
    boolean isClient(List<X509Certificate> chain) {
        return !showsCertificate || (!chain.isEmpty() && certificates.contains(chain.get(0)));
    }
}
