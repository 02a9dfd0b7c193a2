package dev.latchkey.servers;

import static dev.latchkey.servers.Apache.PASSWORD;
import static dev.latchkey.servers.Searches.bobLosesThePlan;
import static dev.latchkey.servers.Searches.crawlingAcls;
import static dev.latchkey.servers.Searches.header;
import static dev.latchkey.servers.Searches.titles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.auth.saml.SamlLogin;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.recipes.SecuredSearch;
import dev.latchkey.recipes.SingleSignOn;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@Timeout(120)
class SimpleSamlPhpIT {
    @TempDir
    Path home;

    @Test
    void singleSignOn() throws Exception {
        int port = Program.freePort();
        String signOn = "http://127.0.0.1:" + port + "/saml2/idp/SSOService.php";
        try (Apache apache = new Apache(home);
                Program provider = startProvider(port, "https://search.example.com/login");
                SecuredSearch search = SingleSignOn.open(crawlingAcls(apache), signOn, home.resolve("server.pem"))) {
            bobLosesThePlan(search, user -> signOn(search, user), () -> giveBob("staff"));

            WebRequest answer = signOn(search, "alice");
            assertThat(titles(search, answer)).hasSize(2);
            assertThat(titles(search, answer)).as("replayed").isEmpty();
        }
    }

    @Test
    void aBrowserComesBackToItsSearch() throws Exception {
        int port = Program.freePort();
        int searchPort = Program.freePort();
        String search = "http://127.0.0.1:" + searchPort + '/';
        try (Apache apache = new Apache(home);
                Program provider = startProvider(port, search + "login");
                Appliance appliance = crawlingAcls(apache).build();
                ApplianceServer server = ApplianceServer.builder(appliance)
                        .port(searchPort)
                        .authenticator(SamlLogin.builder("urn:example:search", search + "login")
                                .provider(
                                        "urn:example:idp",
                                        "http://127.0.0.1:" + port + "/saml2/idp/SSOService.php",
                                        home.resolve("server.pem"))
                                .userAttribute("uid")
                                .groupAttribute("groups")
                                .build())
                        .start();
                Chromium browser = new Chromium()) {
            appliance.crawlOnce();
            browser.open(search + "?q=budget");
            browser.findText("Log in").click();
            browser.find("[name=username]").sendKeys("bob");
            browser.find("[name=password]").sendKeys(PASSWORD, Keys.ENTER);

            assertThat(browser.texts(".hits h3")).containsExactly("Plan");
        }
    }

    private static WebRequest signOn(SecuredSearch search, String user) throws IOException {
        Map<String, String> challenge = new HashMap<>();
        search.answer("budget", WebRequest.of(Map.of()), status -> {}, challenge::put);
        Connection browser = Jsoup.newSession();
        FormElement form = browser.newRequest(challenge.get("Location")).get().expectForm("form:has([name=password])");
        form.expectFirst("[name=username]").val(user);
        form.expectFirst("[name=password]").val(PASSWORD);
        Document answer = form.submit().post();
        return header("Cookie", challenge.get("Set-Cookie").split(";", 2)[0])
                .withForm(Map.of(
                        "SAMLResponse",
                        answer.expectFirst("[name=SAMLResponse]").val()));
    }

    private Program startProvider(int port, String consumer) throws IOException, InterruptedException {
        write("config.php", """
                $config = ['baseurlpath' => 'http://127.0.0.1:%d/', 'certdir' => __DIR__ . '/', 'metadatadir' => __DIR__ . '/',
                  'tempdir' => __DIR__, 'loggingdir' => __DIR__ . '/', 'logging.handler' => 'file', 'secretsalt' => 'salt',
                  'auth.adminpassword' => 'admin', 'admin.checkforupdates' => false, 'timezone' => 'UTC', 'enable.saml20-idp' => true,
                  'module.enable' => ['exampleauth' => true, 'core' => true, 'saml' => true], 'session.cookie.secure' => false,
                  'session.phpsession.savepath' => __DIR__, 'metadata.sources' => [['type' => 'flatfile']]];""".formatted(port));
        write("saml20-idp-hosted.php", """
                $metadata['urn:example:idp'] =
                  ['host' => '__DEFAULT__', 'privatekey' => 'server.key', 'certificate' => 'server.pem', 'auth' => 'users'];""");
        write(
                "saml20-sp-remote.php",
                "$metadata['urn:example:search'] = ['AssertionConsumerService' => '" + consumer + "'];");
        giveBob("plan");
        return new Shell(home, Map.of("SIMPLESAMLPHP_CONFIG_DIR", home.toString()))
                .serve(
                        port,
                        ("php -d display_errors=0 -d opcache.enable=0 -S 127.0.0.1:" + port
                                        + " -t /usr/share/simplesamlphp/www")
                                .split(" ", -1));
    }

    private void giveBob(String group) throws IOException {
        write("authsources.php", """
                $config = ['users' => ['exampleauth:UserPass',
                  'alice:%1$s' => ['uid' => ['alice'], 'groups' => ['plan', 'pay']],
                  'bob:%1$s' => ['uid' => ['bob'], 'groups' => ['%2$s']]]];""".formatted(PASSWORD, group));
    }

    private void write(String name, String php) throws IOException {
        Files.writeString(home.resolve(name), "<?php " + php);
    }
}
