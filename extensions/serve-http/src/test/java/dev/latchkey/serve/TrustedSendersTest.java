package dev.latchkey.serve;

import static dev.latchkey.serve.Fed.applied;
import static dev.latchkey.serve.Fed.memo;
import static dev.latchkey.serve.Push.MULTIPART;
import static dev.latchkey.serve.Push.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.latchkey.serve.Push.Answer;
import java.io.IOException;
import java.net.BindException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustedSendersTest {
    private static final Answer UNAUTHORIZED = new Answer(200, "Error - Unauthorized Request");

    @TempDir
    Path folder;

    @RegisterExtension
    Served served = new Served();

    @ParameterizedTest
    @CsvSource({
        "127.0.0.2, 127.0.0.2, 127.0.0.1 127.0.0.20",
        "127.0.4.0/22, 127.0.4.0 127.0.7.255, 127.0.3.255 127.0.8.0",
        "127.0.0.250-127.0.1.5, 127.0.0.250 127.0.0.255 127.0.1.1 127.0.1.5, 127.0.0.249 127.0.1.6",
        "::/0 127.0.0.3, 127.0.0.3, 127.0.0.1"
    })
    void onlyTheNamedAddressesMayPush(String ranges, String trusted, String others) throws Exception {
        ApplianceServer server = Fed.start(served, folder, builder -> builder.trustedSenders(ranges.split(" ", -1)));

        for (String address : others.split(" ", -1)) {
            assertThat(pushFrom(address, server)).as(address).isEqualTo(UNAUTHORIZED);
        }
        assertThat(applied(server)).isEmpty();
        for (String address : trusted.split(" ", -1)) {
            assertThat(pushFrom(address, server)).as(address).isEqualTo(SUCCESS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"X-Forwarded-For: 10.1.2.3", "Forwarded: for=10.1.2.3", "X-Real-IP: 10.1.2.3"})
    void amongNamedSendersAHeaderNeitherEarnsTrustNorLosesIt(String header, @TempDir Path other) throws IOException {
        Push push = Push.multipart("/xmlfeed", memo()).with(header);

        assertThat(push.sendTo(distrusting())).isEqualTo(UNAUTHORIZED);
        assertThat(push.sendTo(Fed.start(served, other, builder -> builder.trustedSenders("127.0.0.1"))))
                .isEqualTo(SUCCESS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Origin: https://example.com", "Origin: null", "origin:", "Sec-Fetch-Site: same-origin"})
    void aBrowserOnATrustedMachineCannotPush(String header) throws Exception {
        ApplianceServer server = Fed.start(served, folder, builder -> builder);

        assertThat(Push.multipart("/xmlfeed", memo()).with(header).sendTo(server))
                .isEqualTo(UNAUTHORIZED);
        assertThat(Push.urlEncoded("/xmlgroups", "cleanup", "ldap").with(header).sendTo(server))
                .isEqualTo(UNAUTHORIZED);
        assertThat(applied(server)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"X-Forwarded-For: 10.1.2.3", "Forwarded: for=10.1.2.3", "X-Real-IP: 10.1.2.3", "Via: 1.1 a"})
    void aProxyOnThisMachineIsNotTrustedUnlessItIsNamed(String header) throws IOException {
        assertThat(Push.multipart("/xmlfeed", memo())
                        .with(header)
                        .sendTo(Fed.start(served, folder, builder -> builder)))
                .isEqualTo(UNAUTHORIZED);
    }

    @Test
    void theBacklogIsToldOnlyUnderTheServersOwnNames() throws IOException {
        ApplianceServer server = Fed.start(served, folder, builder -> builder.reachedAt("https://search.example.com/"));

        assertThat(backlog(server, "Host", "other.example.com:19900")).isEqualTo(UNAUTHORIZED.text());
        assertThat(backlog(server, "Host", "localhost.example.com")).isEqualTo(UNAUTHORIZED.text());
        assertThat(backlog(server, "Host", "localhost:19900")).isEqualTo("0");
        assertThat(backlog(server, "Host", "Search.Example.com:19900")).isEqualTo("0");
    }

    @Test
    void aNamedSenderMayUseAnyNameButABrowserOnItsMachineMayNot() throws IOException {
        ApplianceServer server = Fed.start(served, folder, builder -> builder.trustedSenders("127.0.0.1", "::1"));

        assertThat(backlog(server, "Host", "gsa.example.com")).isEqualTo("0");
        assertThat(backlog(server, "Host", "localhost", "Accept-Language", "*")).isEqualTo("0");
        for (String languages : List.of("en", "")) {
            assertThat(backlog(server, "Host", "gsa.example.com", "Accept-Language", languages))
                    .isEqualTo(UNAUTHORIZED.text());
        }
        assertThat(Push.multipart("/xmlfeed", memo()).with("Accept-Language: *").sendTo(server))
                .isEqualTo(SUCCESS);
    }

    @Test
    void anUntrustedSenderLearnsTheVersionButNotTheBacklog() throws IOException {
        Client client = new Client(distrusting().feedUrl().orElseThrow());

        assertThat(client.get("/sw_version.txt").text()).isEqualTo("7.4.0-1");
        assertThat(client.get("/getbacklogcount").text()).isEqualTo(UNAUTHORIZED.text());
    }

    @Test
    void anUntrustedSenderThatReadsOnlyAfterALargeBodyGetsItsReply() throws IOException {
        ApplianceServer server = distrusting();
        Push push = new Push("/xmlfeed", MULTIPART, "a".repeat(30_000_000));

        assertThat(push.sendTo(server)).isEqualTo(UNAUTHORIZED);
        assertThat(push.sendInChunksTo(server)).isEqualTo(UNAUTHORIZED);
        assertThat(folder.resolve("uploads")).isEmptyDirectory();
    }

    @Test
    void anUntrustedSenderThatWaitsIsNotAskedForItsBody() throws IOException {
        Push push = Push.multipart("/xmlfeed", memo()).with("Expect: 100-continue");
        try (Socket socket = push.begin(distrusting(), "Content-Length: 1000")) {
            assertThat(Push.answerOn(socket)).isEqualTo(UNAUTHORIZED);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "all",
                "localhost",
                "10.1.2",
                "10.1.2.256",
                "010.1.2.3",
                "10.1.2.3/33",
                "10.1.2.3/16",
                "10.1.2.9-10.1.2.3",
                "10.1.2.3-::1"
            })
    void whatIsNoAddressOrRangeIsRefusedAtOnce(String range) {
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> ApplianceServer.builder(served.kit.appliance()).trustedSenders(range))
                .withMessageContaining("10.1.0.0/16");
    }

    private ApplianceServer distrusting() throws IOException {
        return Fed.start(served, folder, builder -> builder.trustedSenders("10.1.2.3"));
    }

    private static String backlog(ApplianceServer server, String... headers) throws IOException {
        return new Client(server.feedUrl().orElseThrow())
                .get("/getbacklogcount", headers)
                .text();
    }

    private static Answer pushFrom(String address, ApplianceServer server) throws IOException {
        try {
            return Push.multipart("/xmlfeed", memo()).from(address).sendTo(server);
        } catch (BindException e) {
            return abort("This system's loopback has no address " + address);
        }
    }
}
