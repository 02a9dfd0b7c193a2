package dev.latchkey.auth.identify;

import dev.latchkey.access.Identity;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.net.spi.Certificates;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertStore;
import java.security.cert.CertificateFactory;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.InstantSource;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.net.ssl.CertPathTrustManagerParameters;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * Identifies a searcher by the certificate of the TLS handshake. Only the given authorities count, not the JVM's. The identity
 * has no credential, since the key stays with its owner. Immutable.
 */
public final class ClientCertificates implements Authenticator {
    private final Set<TrustAnchor> authorities;
    private final Optional<Path> revocations;
    private final Function<X509Certificate, Optional<String>> naming;
    private final InstantSource clock;

    private ClientCertificates(
            Set<TrustAnchor> authorities,
            Optional<Path> revocations,
            Function<X509Certificate, Optional<String>> naming,
            InstantSource clock) {
        this.authorities = authorities;
        this.revocations = revocations;
        this.naming = naming;
        this.clock = clock;
    }

    /** Accepts what the authorities in a PEM, DER or PKCS #7 file have issued. The user is the subject's common name. */
    public static ClientCertificates issuedBy(Path authorities) {
        return issuedBy(Certificates.read(authorities).toArray(X509Certificate[]::new));
    }

    /** Accepts what these authorities have issued. */
    public static ClientCertificates issuedBy(X509Certificate... authorities) {
        return new ClientCertificates(
                Stream.of(authorities)
                        .map(authority -> new TrustAnchor(authority, null))
                        .collect(Collectors.toUnmodifiableSet()),
                Optional.empty(),
                ClientCertificates::commonName,
                InstantSource.system());
    }

    /** Checks the revocation lists in a file, which is read each time. Without a current list from its issuer, a certificate is refused. */
    public ClientCertificates unlessRevokedIn(Path lists) {
        return new ClientCertificates(authorities, Optional.of(lists), naming, clock);
    }

    /** Takes the user's name from elsewhere in a verified certificate. One without a name is refused. */
    public ClientCertificates namedBy(Function<X509Certificate, Optional<String>> naming) {
        return new ClientCertificates(authorities, revocations, naming, clock);
    }

    /** Sets the clock by which certificates expire. */
    public ClientCertificates clock(InstantSource clock) {
        return new ClientCertificates(authorities, revocations, naming, clock);
    }

    @Override
    public Authentication authenticate(WebRequest request) {
        List<X509Certificate> chain = request.certificates();
        if (chain.isEmpty()) {
            return Authentication.Challenge.forbidden("no client certificate was sent");
        }
        // A trust manager would let an authority's own certificate pass unchecked.
        if (authorities.stream()
                .anyMatch(anchor -> anchor.getTrustedCert()
                        .getPublicKey()
                        .equals(chain.get(0).getPublicKey()))) {
            return Authentication.Challenge.forbidden("the client certificate is an authority's own");
        }
        try {
            trustManager().checkClientTrusted(chain.toArray(X509Certificate[]::new), "UNKNOWN");
        } catch (GeneralSecurityException | IOException e) {
            return Authentication.Challenge.forbidden("the client certificate is refused: " + e.getMessage());
        }
        return naming.apply(chain.get(0))
                .filter(name -> !name.isBlank())
                .<Authentication>map(name -> new Authentication.Verified(Identity.user(name)))
                .orElseGet(() -> Authentication.Challenge.forbidden("the client certificate names no user"));
    }

    private X509TrustManager trustManager() throws GeneralSecurityException, IOException {
        PKIXBuilderParameters path = new PKIXBuilderParameters(authorities, null);
        path.setDate(Date.from(clock.instant()));
        path.setRevocationEnabled(revocations.isPresent());
        if (revocations.isPresent()) {
            try (InputStream lists = Files.newInputStream(revocations.get())) {
                path.addCertStore(CertStore.getInstance(
                        "Collection",
                        new CollectionCertStoreParameters(
                                CertificateFactory.getInstance("X.509").generateCRLs(lists))));
            }
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
        factory.init(new CertPathTrustManagerParameters(path));
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    /** The most specific one, as in {@code CN=ann,CN=Users,DC=corp}. */
    private static Optional<String> commonName(X509Certificate certificate) {
        try {
            return new LdapName(certificate.getSubjectX500Principal().getName())
                    .getRdns().stream()
                            .filter(part -> part.getType().equalsIgnoreCase("CN") && part.getValue() instanceof String)
                            .map(part -> (String) part.getValue())
                            .reduce((general, specific) -> specific);
        } catch (InvalidNameException e) {
            return Optional.empty();
        }
    }
}
