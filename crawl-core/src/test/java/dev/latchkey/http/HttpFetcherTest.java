package dev.latchkey.http;

import static dev.latchkey.testing.TestSite.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.net.Network;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpFetcherTest {
    private final TestSite site = TestSite.start();
    private final HeldCertificate authority =
            new HeldCertificate.Builder().certificateAuthority(0).build();

    @AfterEach
    void stopSite() {
        site.close();
    }

    @Test
    void sendsExtraHeadersAndDecompresses() throws IOException {
        byte[] packed = TestSite.gzip("hello".getBytes(UTF_8), 1);
        site.on("/", exchange -> reply(exchange, 200, packed, "Content-Encoding: gzip"));

        assertThat(read(HttpFetcher.builder().header("Accept-Language", "de"), site.url("/")))
                .isEqualTo("hello");
        assertThat(site.requests().get(0).headers().getFirst("Accept-Language")).isEqualTo("de");
        assertThat(site.requests().get(0).headers().getFirst("Accept-Encoding")).isEqualTo("gzip");
    }

    @Test
    void refusesBytesThatItCannotDecompress() {
        site.page("/", "noise", "Content-Encoding: br");

        assertThatIOException()
                .isThrownBy(() -> read(HttpFetcher.builder(), site.url("/")))
                .withMessageContaining("br");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Authorization", "cookie", "X-API-Key", "X-Auth-User", "Private-Token", "User-Agent", "Range"})
    void refusesAnExtraHeaderThatWouldLeakOrMislead(String name) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HttpFetcher.builder().header(name, "secret"))
                .withMessageNotContaining("secret");
    }

    @Test
    void keepsConnectionsOnlyForTheCredentialsLastUsed() throws IOException {
        List<Integer> ports = new CopyOnWriteArrayList<>();
        site.on("/", exchange -> {
            ports.add(exchange.getRemoteAddress().getPort());
            exchange.sendResponseHeaders(404, -1);
        });
        List<Login> logins = IntStream.range(0, 300)
                .mapToObj(user -> new Login(
                        Password.of("user" + user, Secret.of("x")), true, new Lockout(InstantSource.system())))
                .toList();

        try (HttpFetcher fetcher = HttpFetcher.create()) {
            for (Login login : logins) {
                fetch(fetcher, login);
            }
            fetch(fetcher, logins.get(100));
            fetch(fetcher, logins.get(0));

            assertThat(ports.get(300)).isEqualTo(ports.get(100));
            assertThat(ports.get(301)).isNotEqualTo(ports.get(0));
        }
    }

    @Test
    void timeOutCoversTheBody() {
        site.on("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().flush();
            new CountDownLatch(1).await();
        });

        assertThatIOException()
                .isThrownBy(() -> read(HttpFetcher.builder().timeout(Duration.ofMillis(300)), site.url("/")))
                .withMessage("the fetch timed out");
    }

    @Test
    void trustsAPrivateAuthorityOnlyWhenTold(@TempDir Path folder) throws IOException {
        Path pem = Files.writeString(
                folder.resolve("ca.pem"), "\uFEFF" + authority.certificatePem().replace("\n", "\r\n"));
        try (TestSite secure = tlsSite("127.0.0.1")) {
            assertThatIOException()
                    .isThrownBy(() -> read(HttpFetcher.builder(), secure.url("/")))
                    .withMessageContaining("certificate is not trusted");
            assertThat(read(HttpFetcher.builder().network(Network.defaults().trust(pem)), secure.url("/")))
                    .isEqualTo("private");
        }
    }

    @Test
    void refusesACertificateForAnotherHost() throws IOException {
        try (TestSite secure = tlsSite("other.example")) {
            assertThatIOException()
                    .isThrownBy(() -> read(
                            HttpFetcher.builder().network(Network.defaults().trust(authority.certificate())),
                            secure.url("/")))
                    .withMessage("the server's certificate is for another host name");
        }
    }

    @Test
    void goesThroughAProxyAndLogsInOnce() throws IOException {
        site.on("http://intranet.example/", exchange -> {
            boolean known =
                    "Basic YW5uOnJpZ2h0".equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            reply(exchange, known ? 200 : 407, "proxied", "Proxy-Authenticate: Basic realm=\"proxy\"");
        });
        Network proxied = Network.defaults().proxy("127.0.0.1", site.port());

        assertThat(read(
                        HttpFetcher.builder().network(proxied.proxyLogin("ann", Secret.of("right"))),
                        "http://intranet.example/"))
                .isEqualTo("proxied");
    }

    @Test
    void keepsTheProxysLoginFromASiteThatIsThenReachedDirectly() throws IOException {
        site.page("/", "direct");
        ProxySelector ofJvm = ProxySelector.getDefault();
        try (TestSite proxy = TestSite.start()) {
            proxy.status(site.url("/"), 407, "Proxy-Authenticate: Basic realm=x", "Connection: close");
            ProxySelector.setDefault(onlyOnceThrough(proxy));
            Network network = Network.defaults().proxyLogin("ann", Secret.of("hidden"));

            assertThat(read(HttpFetcher.builder().network(network), site.url("/")))
                    .isEqualTo("direct");
            assertThat(proxy.requests()).hasSize(1);
            assertThat(site.requests().get(0).headers().containsKey("Proxy-Authorization"))
                    .isFalse();
        } finally {
            ProxySelector.setDefault(ofJvm);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void stopsTryingAWrongPasswordAtTheProxy(String scheme) throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        try (ServerSocket proxy = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                HttpFetcher fetcher = HttpFetcher.builder()
                        .network(Network.defaults()
                                .proxy("127.0.0.1", proxy.getLocalPort())
                                .proxyLogin("ann", Secret.of("hidden")))
                        .build()) {
            new Thread(() -> rejectAll(proxy, attempts)).start();

            List<Throwable> failures = IntStream.range(1, 11)
                    .mapToObj(port -> FetchRequest.of(Url.of(scheme + "://127.0.0.1:" + port + "/")))
                    .map(request -> catchThrowable(() -> fetcher.fetch(request)))
                    .toList();

            assertThat(attempts).hasValue(4);
            assertThat(failures)
                    .allSatisfy(failure -> assertThat(failure)
                            .isExactlyInstanceOf(LoginFailedException.class)
                            .hasMessageContaining("proxy")
                            .hasMessageNotContaining("hidden"));
        }
    }

    @Test
    void doesNotRelyOnADateThatCouldStillCoverAChange() throws IOException {
        site.page("/settled", "", "Last-Modified: Tue, 03 Mar 2020 10:00:00 GMT")
                .page("/unsettled", "", "Last-Modified: Fri, 01 Jan 2100 00:00:00 GMT");

        assertThat(((Content) fetch(HttpFetcher.builder(), site.url("/settled"))).version())
                .isPresent();
        assertThat(((Content) fetch(HttpFetcher.builder(), site.url("/unsettled"))).version())
                .isEmpty();
    }

    private void fetch(HttpFetcher fetcher, Login login) throws IOException {
        fetcher.fetch(FetchRequest.of(Url.of(site.url("/"))).withLogins(url -> Optional.of(login)));
    }

    private ProxySelector onlyOnceThrough(TestSite proxy) {
        return new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                return List.of(
                        uri.getPort() == site.port() && proxy.requests().isEmpty()
                                ? new Proxy(
                                        Proxy.Type.HTTP, InetSocketAddress.createUnresolved("127.0.0.1", proxy.port()))
                                : Proxy.NO_PROXY);
            }

            @Override
            public void connectFailed(URI uri, SocketAddress address, IOException failure) {}
        };
    }

    /** The JDK's server does not answer CONNECT. */
    private static void rejectAll(ServerSocket proxy, AtomicInteger attempts) {
        String answer = "HTTP/1.1 407 No\r\nProxy-Authenticate: Basic realm=x\r\nConnection: close\r\n\r\n";
        while (!proxy.isClosed()) {
            try (Socket client = proxy.accept()) {
                new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .filter(line -> line.startsWith("Proxy-Authorization"))
                        .forEach(line -> attempts.incrementAndGet());
                client.getOutputStream().write(answer.getBytes(UTF_8));
            } catch (IOException closed) {
                return;
            }
        }
    }

    private TestSite tlsSite(String name) throws IOException {
        HeldCertificate certificate = new HeldCertificate.Builder()
                .addSubjectAlternativeName(name)
                .signedBy(authority)
                .build();
        HandshakeCertificates tls =
                new HandshakeCertificates.Builder().heldCertificate(certificate).build();
        return TestSite.startTls(tls.sslContext()).page("/", "private");
    }

    private static FetchResult fetch(HttpFetcher.Builder builder, String url) throws IOException {
        try (HttpFetcher fetcher = builder.build()) {
            return fetcher.fetch(request(url));
        }
    }

    private static String read(HttpFetcher.Builder builder, String url) throws IOException {
        try (HttpFetcher fetcher = builder.build();
                InputStream body = ((Content) fetcher.fetch(request(url))).body()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private static FetchRequest request(String url) {
        return FetchRequest.of(Url.of(url));
    }
}
