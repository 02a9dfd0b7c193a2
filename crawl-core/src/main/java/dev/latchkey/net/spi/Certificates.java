package dev.latchkey.net.spi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads X.509 certificates, and makes authorities of them. */
public final class Certificates {
    private Certificates() {}

    /**
     * The certificates in a PEM, DER or PKCS #7 file.
     *
     * @throws IllegalArgumentException if it cannot be read, or holds none
     */
    public static List<X509Certificate> read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            InputStream withoutMark =
                    BOMInputStream.builder().setInputStream(bytes).get();
            List<X509Certificate> found =
                    CertificateFactory.getInstance("X.509").generateCertificates(withoutMark).stream()
                            .map(X509Certificate.class::cast)
                            .toList();
            if (found.isEmpty()) {
                throw new CertificateException("it holds none");
            }
            return found;
        } catch (IOException | CertificateException e) {
            throw new IllegalArgumentException(
                    "Cannot read certificates from " + file + ", which must be PEM in ASCII, DER or PKCS #7: " + e, e);
        }
    }

    /** Trusts these authorities, or with null the JVM's. */
    public static X509TrustManager trustManager(@Nullable List<X509Certificate> authorities) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(authorities == null ? null : storeOf(authorities));
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot set up TLS", e);
        }
    }

    /** A store in memory that trusts these authorities. */
    public static KeyStore storeOf(List<X509Certificate> authorities) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (int index = 0; index < authorities.size(); index++) {
            store.setCertificateEntry("authority-" + index, authorities.get(index));
        }
        return store;
    }
}
