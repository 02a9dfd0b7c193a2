package dev.latchkey.auth;

import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsExchange;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.identify.ClientCertificates;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.HttpFetcher;
import dev.latchkey.net.Network;
import dev.latchkey.testing.TestSite;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Date;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificatesTest extends LoginFixture {
    private final HeldCertificate authority =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private final ClientCertificates certificates = ClientCertificates.issuedBy(authority.certificate());

    @TempDir
    Path folder;

    @Test
    void theCrawlerShowsEachCertificateOnlyWhereItsRuleSays() throws Exception {
        try (TestSite secure = startSite()) {
            secure.page("/", TestSite.linksTo("/a/1", "/b/1", "/open", "/a/2", "/broken/1"))
                    .otherwise(exchange -> reply(exchange, 200, clientOf((HttpsExchange) exchange)));
            crawler.hostLoad(1)
                    .fetcher(HttpFetcher.builder()
                            .network(Network.defaults().trust(authority.certificate()))
                            .build())
                    .credentials(
                            CredentialRule.of(secure.url("/a/"), Credentials.certificate(store("a"), Secret.of("pin"))),
                            CredentialRule.of(secure.url("/b/"), Credentials.certificate(store("b"), Secret.of("pin"))),
                            CredentialRule.of(
                                    secure.url("/broken/"), Credentials.certificate(store("c"), Secret.of("no"))));

            try (Crawler opened = open(secure.url("/"))) {
                opened.crawlOnce();
            }

            assertThat(List.of("/a/1", "/b/1", "/open", "/a/2"))
                    .map(path -> sink.get(secure.url(path)).text())
                    .containsExactly("CN=a", "CN=b", "nobody", "CN=a");
            assertThat(outcomes.get(secure.url("/broken/1")).cause()).contains("c.p12 cannot be read");
        }
    }

    @Test
    void noAnswerToARequestWithACertificateIsNotTakenForIncompleteHeaders() throws Exception {
        try (TestSite secure = startSite()) {
            secure.page("/", TestSite.linksTo("/a/1")).on("/a/1", HttpExchange::close);
            crawler.fetcher(HttpFetcher.builder()
                            .network(Network.defaults().trust(authority.certificate()))
                            .build())
                    .credentials(CredentialRule.of(
                            secure.url("/a/"), Credentials.certificate(store("a"), Secret.of("pin"))));

            try (Crawler opened = open(secure.url("/"))) {
                opened.crawlOnce();
            }

            assertThat(outcomes.get(secure.url("/a/1")).cause()).contains("the connection failed");
        }
    }

    @Test
    void identifiesOnlyWhatItsAuthorityHasIssuedAndIsInDate() {
        HeldCertificate ann = issue("ann");
        HeldCertificate selfMade =
                new HeldCertificate.Builder().commonName("ann").build();
        InstantSource later = InstantSource.offset(InstantSource.system(), Duration.ofDays(2));

        assertThat(identify(certificates, ann)).isEqualTo(Identity.user("ann"));
        assertThat(identify(certificates, selfMade).isAnonymous()).isTrue();
        assertThat(identify(certificates.clock(later), ann).isAnonymous()).isTrue();
        assertThat(identify(certificates, authority).isAnonymous()).isTrue();
        assertThat(certificates.authenticate(WebRequest.of(Map.of())).identity().isAnonymous())
                .isTrue();
    }

    @Test
    void refusesARevokedCertificateAndAllWithoutAList() throws Exception {
        HeldCertificate ann = issue("ann");
        HeldCertificate bob = issue("bob");
        Path list = folder.resolve("revoked.crl");
        Authenticator checking = certificates.unlessRevokedIn(list);
        assertThat(identify(checking, ann).isAnonymous()).isTrue();

        Date start = authority.certificate().getNotBefore();
        X509v2CRLBuilder revoked = new JcaX509v2CRLBuilder(authority.certificate(), start)
                .setNextUpdate(authority.certificate().getNotAfter())
                .addCRLEntry(bob.certificate().getSerialNumber(), start, 0);
        Files.write(
                list,
                revoked.build(new JcaContentSignerBuilder("SHA256withECDSA")
                                .build(authority.keyPair().getPrivate()))
                        .getEncoded());

        assertThat(identify(checking, ann)).isEqualTo(Identity.user("ann"));
        assertThat(identify(checking, bob).isAnonymous()).isTrue();
    }

    private TestSite startSite() throws Exception {
        HandshakeCertificates tls = new HandshakeCertificates.Builder()
                .heldCertificate(new HeldCertificate.Builder()
                        .addSubjectAlternativeName("127.0.0.1")
                        .signedBy(authority)
                        .build())
                .addTrustedCertificate(authority.certificate())
                .build();
        return TestSite.startMutualTls(tls.sslContext());
    }

    private static Identity identify(Authenticator authenticator, HeldCertificate client) {
        return authenticator
                .authenticate(WebRequest.of(Map.of()).withCertificates(List.of(client.certificate())))
                .identity();
    }

    private HeldCertificate issue(String name) {
        return new HeldCertificate.Builder()
                .commonName(name)
                .serialNumber(name.hashCode())
                .signedBy(authority)
                .build();
    }

    private Path store(String name) throws Exception {
        HeldCertificate held = issue(name);
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
                name, held.keyPair().getPrivate(), "pin".toCharArray(), new Certificate[] {held.certificate()});
        try (OutputStream file = Files.newOutputStream(folder.resolve(name + ".p12"))) {
            store.store(file, "pin".toCharArray());
        }
        return folder.resolve(name + ".p12");
    }

    private static String clientOf(HttpsExchange exchange) {
        try {
            return exchange.getSSLSession().getPeerPrincipal().getName();
        } catch (SSLPeerUnverifiedException e) {
            return "nobody";
        }
    }
}
