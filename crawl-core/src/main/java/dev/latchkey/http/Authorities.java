package dev.latchkey.http;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Certificate authorities that a host trusts besides the JVM's own. */
final class Authorities {
    private Authorities() {}

    static List<X509Certificate> read(Path file) {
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

    static void trustAlso(List<X509Certificate> extra, OkHttpClient.Builder client) {
        try {
            List<X509Certificate> all =
                    new ArrayList<>(List.of(trustManager(null).getAcceptedIssuers()));
            all.addAll(extra);
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (int index = 0; index < all.size(); index++) {
                store.setCertificateEntry("authority-" + index, all.get(index));
            }
            X509TrustManager trustManager = trustManager(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {trustManager}, null);
            client.sslSocketFactory(context.getSocketFactory(), trustManager);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot set up TLS", e);
        }
    }

    private static X509TrustManager trustManager(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }
}
