package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Incomplete headers are a refusal, which hides the indexed copy. No answer is an exception, which keeps it. */
class IncompleteHeadersTest {
    private static final String HALF_OF_THE_HEADERS = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n";
    private static final String NOT_FOUND = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n";

    /** One server plays both the proxy and the site. */
    enum Route {
        PLAIN("http", Proxy.Type.DIRECT),
        TLS("https", Proxy.Type.DIRECT),
        PLAIN_BY_PROXY("http", Proxy.Type.HTTP),
        TLS_BY_PROXY("https", Proxy.Type.HTTP),
        PLAIN_BY_SOCKS("http", Proxy.Type.SOCKS),
        TLS_BY_SOCKS("https", Proxy.Type.SOCKS);

        private final String scheme;
        private final Proxy.Type proxy;

        Route(String scheme, Proxy.Type proxy) {
            this.scheme = scheme;
            this.proxy = proxy;
        }
    }

    private final HeldCertificate certificate =
            new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
    private final AtomicInteger connections = new AtomicInteger();
    private final HttpFetcher.Builder builder = HttpFetcher.builder();
    private final ServerSocket server;
    private volatile String answerToConnect = "HTTP/1.1 200 OK\r\n\r\n";
    private Route route = Route.PLAIN;

    IncompleteHeadersTest() throws IOException {
        server = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void headersThatBreakOffOrAreTooLongAreARefusal(Route route) throws IOException {
        try (HttpFetcher fetcher = connectBy(route)) {
            assertThat(fetch(fetcher, "/half")).isInstanceOf(FetchResult.Refused.class);
            assertThat(fetch(fetcher, "/overlong")).isInstanceOf(FetchResult.Refused.class);
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PLAIN_BY_SOCKS")
    void aConnectionThatClosesWithoutAnAnswerIsNoRefusal(Route route) {
        try (HttpFetcher fetcher = connectBy(route)) {
            assertThatIOException().isThrownBy(() -> fetch(fetcher, "/nothing"));
        }
    }

    @Test
    void noAnswerToPlainHttpBehindSocksIsARefusalSinceItsBytesCannotBeCounted() throws IOException {
        try (HttpFetcher fetcher = connectBy(Route.PLAIN_BY_SOCKS)) {
            assertThat(fetch(fetcher, "/nothing")).isInstanceOf(FetchResult.Refused.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "TLS"})
    void anEarlierAnswerOnTheConnectionIsNotTakenForTheStartOfTheNext(Route route) throws IOException {
        try (HttpFetcher fetcher = connectBy(route)) {
            fetch(fetcher, "/whole");
            fetch(fetcher, "/whole");
            assertThat(connections).hasValue(1);

            assertThatIOException().isThrownBy(() -> fetch(fetcher, "/nothing"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPooledConnectionThatTheServerHasClosedIsReplaced(Route route) throws IOException {
        try (HttpFetcher fetcher = connectBy(route)) {
            fetch(fetcher, "/last");

            assertThat(fetch(fetcher, "/whole")).isInstanceOf(FetchResult.Gone.class);
            assertThat(connections).hasValue(2);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "TLS"})
    void aTimeOutInTheMiddleOfTheHeadersIsNoRefusal(Route route) {
        builder.timeout(Duration.ofMillis(500));

        try (HttpFetcher fetcher = connectBy(route)) {
            assertThatIOException().isThrownBy(() -> fetch(fetcher, "/stalled")).withMessage("the fetch timed out");
        }
    }

    @Test
    void aProxysOwnHeadersThatBreakOffAreNoRefusal() {
        answerToConnect = HALF_OF_THE_HEADERS;

        try (HttpFetcher fetcher = connectBy(Route.TLS_BY_PROXY)) {
            assertThatIOException().isThrownBy(() -> fetch(fetcher, "/whole"));
        }
    }

    private FetchResult fetch(HttpFetcher fetcher, String path) throws IOException {
        return fetcher.fetch(FetchRequest.of(Url.of(route.scheme + "://127.0.0.1:" + server.getLocalPort() + path)));
    }

    private HttpFetcher connectBy(Route route) {
        this.route = route;
        new Thread(this::serve).start();
        Proxy proxy = route.proxy == Proxy.Type.DIRECT
                ? Proxy.NO_PROXY
                : new Proxy(route.proxy, server.getLocalSocketAddress());
        return builder.network(
                        Network.defaults().trust(certificate.certificate()).proxy(proxy))
                .build();
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket accepted = server.accept();
                    Socket client = openSite(accepted)) {
                connections.incrementAndGet();
                boolean staysOpen = true;
                while (staysOpen) {
                    staysOpen = answer(client);
                }
            } catch (IOException e) {
                // The client has hung up, or the test is over.
            }
        }
    }

    private Socket openSite(Socket client) throws IOException {
        if (route.proxy == Proxy.Type.SOCKS) {
            acceptSocks(client);
        } else if (route == Route.TLS_BY_PROXY) {
            readTarget(client);
            write(client, answerToConnect);
            if (answerToConnect.equals(HALF_OF_THE_HEADERS)) {
                client.close();
            }
        }
        return route.scheme.equals("http")
                ? client
                : new HandshakeCertificates.Builder()
                        .heldCertificate(certificate)
                        .build()
                        .sslSocketFactory()
                        .createSocket(client, null, true);
    }

    /** Returns whether to wait for another request. */
    private static boolean answer(Socket client) throws IOException {
        String target = readTarget(client);
        String name = target.substring(target.lastIndexOf('/') + 1);
        write(
                client,
                switch (name) {
                    case "whole", "last" -> NOT_FOUND;
                    case "half", "stalled" -> HALF_OF_THE_HEADERS;
                    case "overlong" -> HALF_OF_THE_HEADERS + "X-Other: " + "x".repeat(270_000) + "\r\n\r\n";
                    default -> "";
                });
        return List.of("whole", "stalled", "overlong").contains(name);
    }

    private static String readTarget(Socket client) throws IOException {
        List<String> lines = new ArrayList<>();
        BufferedReader request = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
        for (String line = request.readLine(); line != null && !line.isEmpty(); line = request.readLine()) {
            lines.add(line);
        }
        return lines.isEmpty() ? "" : lines.get(0).split(" ", -1)[1];
    }

    /** SOCKS 5 with no login, to a host that is given by name or as an IPv4 address. */
    private static void acceptSocks(Socket client) throws IOException {
        InputStream request = client.getInputStream();
        request.skipNBytes(1);
        request.skipNBytes(request.read());
        client.getOutputStream().write(new byte[] {5, 0});
        request.skipNBytes(3);
        boolean isName = request.read() == 3;
        request.skipNBytes((isName ? request.read() : Integer.BYTES) + (long) Short.BYTES);
        client.getOutputStream().write(new byte[] {5, 0, 0, 1, 127, 0, 0, 1, 0, 0});
    }

    private static void write(Socket client, String text) throws IOException {
        client.getOutputStream().write(text.getBytes(US_ASCII));
    }
}
