package dev.latchkey.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.credential.Secret;
import dev.latchkey.document.Document;
import dev.latchkey.feed.FeedClient;
import dev.latchkey.serve.ApplianceServer;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ServerRecipesTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @TempDir
    Path folder;

    @Test
    void serveOpensBothPorts() throws Exception {
        Appliance appliance = latchkey.open(builder -> builder.follow("crm://accounts/"));
        try (ApplianceServer server = Serve.run(appliance, folder, 0, 0)) {
            assertThat(FeedClient.to(server.feedUrl().orElseThrow().toString()).backlog())
                    .isZero();
            assertThat(Jsoup.connect(server.url().toString()).get().title()).startsWith("Search");
        }
    }

    @Test
    void serveEveryoneMakesAnnAnAdministrator() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        HeldCertificate held = new HeldCertificate.Builder()
                .addSubjectAlternativeName(loopback.getHostAddress())
                .build();
        try (ApplianceServer server = ServeEveryone.run(
                ApplianceServer.builder(latchkey.appliance()).port(0),
                loopback,
                keyStoreOf(held),
                Secret.of("pin"),
                (user, password) -> Optional.of(Identity.user(user)))) {
            String title = Jsoup.connect(server.url() + "login?next=/admin/test")
                    .sslContext(new HandshakeCertificates.Builder()
                            .addTrustedCertificate(held.certificate())
                            .build()
                            .sslContext())
                    .header("Sec-Fetch-Site", "same-origin")
                    .data("username", "CORP\\ann", "password", "any")
                    .post()
                    .title();

            assertThat(title).startsWith("Test Center");
        }
    }

    @Test
    void serveAnAdaptorSendsSearchersToItAndAnswersNoStranger() throws Exception {
        HeldCertificate held = new HeldCertificate.Builder()
                .addSubjectAlternativeName(InetAddress.getLoopbackAddress().getHostAddress())
                .build();
        keyStoreOf(held);
        Files.writeString(folder.resolve("adaptor.pem"), held.certificatePem());
        Appliance appliance = latchkey.open(builder -> builder.follow("crm://accounts/"));
        try (ApplianceServer server =
                ServeAnAdaptor.run(ApplianceServer.builder(appliance).port(0).feedPort(0), folder, Secret.of("pin"))) {
            Connection browser = Jsoup.newSession()
                    .sslContext(new HandshakeCertificates.Builder()
                            .addTrustedCertificate(held.certificate())
                            .build()
                            .sslContext())
                    .followRedirects(false)
                    .ignoreHttpErrors(true);

            assertThat(browser.newRequest(server.url() + "login").execute().header("Location"))
                    .startsWith("https://adaptor.example.com:5678/samlip?SAMLRequest=");
            assertThat(browser.newRequest(server.url() + "security-manager/samlauthn")
                            .execute()
                            .statusCode())
                    .isEqualTo(403);
        }
    }

    @Test
    void serveMcpReadsAsThePersonWhoLogsIn() throws Exception {
        Appliance appliance = latchkey.appliance();
        appliance.put(Document.builder(
                        "docs://files/pay", Acl.builder().permitUsers("ann").build())
                .text("Salaries rise in May.")
                .build());
        try (ApplianceServer server =
                ServeMcp.run(appliance, (user, password) -> Optional.of(Identity.user(user)), 0)) {
            String answer = Jsoup.connect(server.url() + "mcp")
                    .method(Connection.Method.POST)
                    .header("Authorization", Credentials.basic("ann", "any"))
                    .header("Content-Type", "application/json")
                    .requestBody("""
                            {"jsonrpc": "2.0", "id": 1, "method": "tools/call",
                             "params": {"name": "read_document", "arguments": {"url": "docs://files/pay"}}}""")
                    .ignoreContentType(true)
                    .execute()
                    .body();

            assertThat(answer).contains("Salaries rise in May.");
        }
    }

    @Test
    void serveFrontEndRunsXslt2WithTheSaxonThatTheCommandBrings() throws Exception {
        Files.writeString(folder.resolve("intranet.xsl"), """
                <xsl:stylesheet version="2.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
                  <xsl:include href="customer-onebox.xsl"/>
                  <xsl:template match="/"><html><title><xsl:value-of select="upper-case(GSP/Q)"/></title></html></xsl:template>
                </xsl:stylesheet>""");
        try (ApplianceServer server = ServeFrontEnd.run(latchkey.appliance(), folder, 0)) {
            String link = server.url() + "search?q=leave&proxystylesheet=intranet";

            assertThat(Jsoup.connect(link).get().title()).isEqualTo("LEAVE");
        }
    }

    @Test
    void tuneAFrontEndShowsItsKeyMatchAndRelatedQuery() throws Exception {
        Files.writeString(
                folder.resolve("keymatches.csv"), "holiday,KeywordMatch,https://hr.example.com/leave,Book leave");
        Files.writeString(folder.resolve("synonyms.txt"), "pto = paid time off");
        try (ApplianceServer server = TuneAFrontEnd.run(latchkey.appliance(), folder, 0)) {
            String link = server.url() + "search?q=holiday&client=intranet";

            assertThat(Jsoup.connect(link).get().select("OneSynonym, GD").eachText())
                    .containsExactly("annual leave", "Book leave");
        }
    }

    private Path keyStoreOf(HeldCertificate held) throws Exception {
        KeyStore keys = KeyStore.getInstance("PKCS12");
        keys.load(null, null);
        keys.setKeyEntry(
                "server", held.keyPair().getPrivate(), "pin".toCharArray(), new Certificate[] {held.certificate()});
        Path file = folder.resolve("server.p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            keys.store(out, "pin".toCharArray());
        }
        return file;
    }
}
