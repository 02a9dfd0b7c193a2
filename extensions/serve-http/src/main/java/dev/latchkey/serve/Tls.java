package dev.latchkey.serve;

import dev.latchkey.credential.Secret;
import dev.latchkey.net.spi.Certificates;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The server's certificate, and whose certificates it takes from clients. Immutable. */
public final class Tls {
    private final Path keyStore;
    private final Secret password;
    private final List<X509Certificate> searcherAuthorities;
    private final List<X509Certificate> senderAuthorities;

    private Tls(
            Path keyStore,
            Secret password,
            List<X509Certificate> searcherAuthorities,
            List<X509Certificate> senderAuthorities) {
        this.keyStore = keyStore;
        this.password = password;
        this.searcherAuthorities = searcherAuthorities;
        this.senderAuthorities = senderAuthorities;
    }

    /** With the key and certificates in a PKCS #12 or JKS file, which is read when the server starts. The key has the file's password. */
    public static Tls keyStore(Path file, Secret password) {
        return new Tls(file, password, List.of(), List.of());
    }

    /**
     * Asks searchers for a certificate from the authorities in a PEM, DER or PKCS #7 file. One who has none may still connect.
     * To log in with it takes an authenticator such as {@code ClientCertificates}.
     */
    public Tls askSearchersFor(Path authorities) {
        return new Tls(keyStore, password, Certificates.read(authorities), senderAuthorities);
    }

    /** Lets a client connect to the feed port only with a certificate from these authorities. Its address must be trusted too. */
    public Tls requireOfSenders(Path authorities) {
        return new Tls(keyStore, password, searcherAuthorities, Certificates.read(authorities));
    }

    SslContextFactory.Server forSearchers() throws IOException {
        SslContextFactory.Server factory = trusting(searcherAuthorities);
        factory.setWantClientAuth(!searcherAuthorities.isEmpty());
        return factory;
    }

    SslContextFactory.Server forSenders() throws IOException {
        SslContextFactory.Server factory = trusting(senderAuthorities);
        factory.setNeedClientAuth(!senderAuthorities.isEmpty());
        return factory;
    }

    private SslContextFactory.Server trusting(List<X509Certificate> authorities) throws IOException {
        String revealed = password.reveal();
        try {
            KeyStore keys = KeyStore.getInstance(keyStore.toFile(), revealed.toCharArray());
            requireKeyIn(keys, revealed);
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setKeyStore(keys);
            factory.setKeyStorePassword(revealed);
            factory.setTrustStore(Certificates.storeOf(authorities));
            return factory;
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new IOException("Cannot use the key store " + keyStore + ": " + e.getMessage(), e);
        }
    }

    private static void requireKeyIn(KeyStore keys, String password) throws GeneralSecurityException {
        for (String alias : Collections.list(keys.aliases())) {
            if (keys.getKey(alias, password.toCharArray()) instanceof PrivateKey) {
                return;
            }
        }
        throw new GeneralSecurityException("it holds no private key");
    }
}
