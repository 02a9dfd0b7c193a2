package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.limits.Limits;
import dev.latchkey.net.Network;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An adaptor's headers grow with its ACLs and folders, far past the 256 KB that OkHttp reads. */
class LongHeadersTest {
    private static final Limits FOR_100 = Limits.builder().aclPrincipals(100).build();

    private interface Reply {
        void writeTo(OutputStream client) throws IOException;
    }

    @Test
    void readsAnAclOfAsManyPrincipalsAsTheDefaultLimitAllows() throws IOException {
        int limit = Limits.defaults().aclPrincipals();
        try (TestSite site = TestSite.start().page("/", "text", aclOf(limit));
                HttpFetcher fetcher = HttpFetcher.create()) {
            Content content = (Content) fetcher.fetch(FetchRequest.of(Url.of(site.url("/"))));

            assertThat(((Acl) content.access()).size()).isEqualTo(limit);
            assertThat(content.body()).hasContent("text");
        }
    }

    @Test
    void readsLongHeadersOverTlsAndKeepsThemFromTheNextReply() throws IOException {
        HeldCertificate certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName("127.0.0.1")
                .build();
        String anchors = IntStream.range(0, 5_000)
                .mapToObj(number -> "File%20" + number + "=%2Fdoc%2F" + "long-name-".repeat(6) + number)
                .collect(joining(",", "X-Gsa-External-Anchor: ", ""));
        try (TestSite site = TestSite.startTls(new HandshakeCertificates.Builder()
                        .heldCertificate(certificate)
                        .build()
                        .sslContext());
                HttpFetcher fetcher = HttpFetcher.builder()
                        .network(Network.defaults().trust(certificate.certificate()))
                        .build()) {
            site.page("/long", "text", aclOf(10_000), anchors).page("/plain", "X-GSA-Doc-Controls: acl=x\r\n");

            Content folder = (Content) fetcher.fetch(FetchRequest.of(Url.of(site.url("/long"))));
            assertThat(((Acl) folder.access()).size()).isEqualTo(10_000);
            assertThat(folder.links()).hasSize(5_000);
            assertThat(folder.body()).hasContent("text");

            Content plain = (Content) fetcher.fetch(FetchRequest.of(Url.of(site.url("/plain"))));
            assertThat(plain.access()).isEqualTo(Access.PUBLIC);
            assertThat(plain.body()).hasContent("X-GSA-Doc-Controls: acl=x\r\n");
        }
    }

    @Test
    void refusesAnAclPastTheLimitByItsName() throws IOException {
        try (TestSite site = TestSite.start().page("/", "text", aclOf(101));
                HttpFetcher fetcher = HttpFetcher.create()) {
            assertThat(causeOf(fetcher.fetch(requestFor(site.url("/"))))).contains("limit aclPrincipals of 100");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "a,", "\r\nX-GSA-External-Anchor: a"})
    void refusesAnAdaptorsHeadersThatNeverEnd(String piece) throws IOException {
        assertThat(causeOf(fetchEndless(piece))).contains("4 MB", "limit aclPrincipals of 100");
    }

    @Test
    void refusesOtherHeadersThatNeverEnd() throws IOException {
        assertThat(causeOf(fetchEndless("\r\nX-Other: a"))).contains("256 KB");
    }

    @Test
    void findsTheHeadersInAnyCaseAfterAnInterimReplyWhenTheyComeByteByByte() throws IOException {
        String reply = "HTTP/1.1 103 Early Hints\r\nX-GSA-External-Metadata: early=yes\r\n\r\n"
                + "HTTP/1.1 200 OK\r\nx-gsa-EXTERNAL-metadata: a=1\nA: b\r\nX-GSA-External-Metadata:a=2\r\nContent-Length: 2\r\n\r\nok";

        FetchResult result = fetchFrom(client -> {
            for (byte next : reply.getBytes(US_ASCII)) {
                client.write(next);
            }
        });

        assertThat(((Content) result).metadata()).hasToString("{a=[1, 2]}");
    }

    @Test
    void longHeadersWaitWhileOthersHoldTheMemoryAndShortOnesDoNot() throws Exception {
        String overHalf = "X-GSA-External-Metadata: " + "a=b,".repeat(25_000);
        try (TestSite site = TestSite.start().page("/long", "text", overHalf).page("/short", "text", aclOf(1));
                HttpFetcher fetcher = HttpFetcher.create()) {
            Content first = (Content) fetcher.fetch(requestFor(site.url("/long")));

            FutureTask<FetchResult> second = new FutureTask<>(() -> fetcher.fetch(requestFor(site.url("/long"))));
            Thread waiting = new Thread(second);
            waiting.start();
            while (waiting.isAlive() && waiting.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }

            assertThat(fetcher.fetch(requestFor(site.url("/short")))).isInstanceOf(Content.class);

            assertThat(second).isNotDone();

            first.body().close();
            assertThat(second.get()).isInstanceOf(Content.class);
        }
    }

    @Test
    void aFetchThatEndsWhileItWaitsForMemorySaysSo() throws Exception {
        String overHalf = "X-GSA-External-Metadata: " + "a=b,".repeat(25_000);
        try (TestSite site = TestSite.start().page("/long", "text", overHalf)) {
            HttpFetcher fetcher = HttpFetcher.create();
            assertThat(fetcher.fetch(requestFor(site.url("/long")))).isInstanceOf(Content.class);
            FutureTask<FetchResult> second = new FutureTask<>(() -> fetcher.fetch(requestFor(site.url("/long"))));
            Thread waiting = new Thread(second);
            waiting.start();
            while (waiting.isAlive()
                    && Stream.of(waiting.getStackTrace())
                            .noneMatch(frame -> frame.getMethodName().equals("awaitBudget"))) {
                Thread.onSpinWait();
            }

            fetcher.close();

            assertThatThrownBy(second::get).hasMessageContaining("memory for long headers");
        }
    }

    private static FetchResult fetchEndless(String piece) throws IOException {
        byte[] more = piece.repeat(5_000).getBytes(US_ASCII);
        return fetchFrom(client -> {
            client.write("HTTP/1.1 200 OK\r\nX-GSA-External-Anchor: a".getBytes(US_ASCII));
            while (true) {
                client.write(more);
            }
        });
    }

    private static FetchResult fetchFrom(Reply reply) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                HttpFetcher fetcher = HttpFetcher.create()) {
            new Thread(() -> answer(server, reply)).start();
            return fetcher.fetch(requestFor("http://127.0.0.1:" + server.getLocalPort() + "/"));
        }
    }

    private static void answer(ServerSocket server, Reply reply) {
        try (Socket client = server.accept()) {
            client.setTcpNoDelay(true);
            BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
            request.lines().takeWhile(line -> !line.isEmpty()).forEach(line -> {});
            reply.writeTo(client.getOutputStream());
        } catch (IOException e) {
            // The client has hung up.
        }
    }

    private static FetchRequest requestFor(String url) {
        return new FetchRequest(
                Url.of(url),
                "latchkey",
                Optional.empty(),
                Optional.empty(),
                any -> Optional.empty(),
                false,
                false,
                Optional.empty(),
                FOR_100);
    }

    private static String causeOf(FetchResult result) {
        return ((FetchResult.Refused) result).cause();
    }

    private static String aclOf(int principals) {
        String json = IntStream.range(0, principals)
                .mapToObj(number -> "{\"access\":\"permit\",\"name\":\"user" + number + "\",\"scope\":\"user\"}")
                .collect(joining(",", "{\"entries\":[", "]}"));
        return "X-Gsa-Doc-Controls: acl=" + URLEncoder.encode(json, UTF_8);
    }
}
