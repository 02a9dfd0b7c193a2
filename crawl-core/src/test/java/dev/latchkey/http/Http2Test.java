package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLSocket;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The JDK's server speaks no HTTP/2, so these tests write the few frames that they need. */
class Http2Test {
    private static final int PREFACE_BYTES = 24;
    private static final int HEADERS_FRAME = 1;
    private static final String NO_SETTINGS = "000000040000000000";

    /** The headers of the first stream, which announce a value of two megabytes. */
    private static final String OVERLONG_HEADERS = "000007010400000003" + "0001787fffff7f";

    /** Resets the first stream with that error code. */
    private static final String HTTP_1_1_REQUIRED = "000004030000000003" + "0000000d";

    private final HeldCertificate certificate =
            new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
    private final HttpFetcher.Builder builder =
            HttpFetcher.builder().network(Network.defaults().trust(certificate.certificate()));
    private final AtomicInteger sharedConnections = new AtomicInteger();
    private final ServerSocket server;
    private final FetchRequest request;
    private final CountDownLatch firstRequest = new CountDownLatch(1);
    private int requestsOnFirstConnection = 1;

    Http2Test() throws IOException {
        server = new HandshakeCertificates.Builder()
                .heldCertificate(certificate)
                .build()
                .sslContext()
                .getServerSocketFactory()
                .createServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        request = FetchRequest.of(Url.of("https://127.0.0.1:" + server.getLocalPort() + "/"));
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    @Test
    void givesUpAConnectionThatHasFallenSilent() {
        serve("");

        try (HttpFetcher fetcher = builder.timeout(Duration.ofMillis(200)).build()) {
            for (int tries = 0; tries < 30 && sharedConnections.get() < 2; tries++) {
                assertThatIOException().isThrownBy(() -> fetcher.fetch(request));
            }
        }

        assertThat(sharedConnections).hasValueGreaterThan(1);
    }

    @Test
    void refusesAPageWhoseHeadersAreTooLong() throws IOException {
        serve(NO_SETTINGS + OVERLONG_HEADERS);

        try (HttpFetcher fetcher = builder.build()) {
            assertThat(fetcher.fetch(request)).isInstanceOf(FetchResult.Refused.class);
        }

        assertThat(sharedConnections).hasPositiveValue();
    }

    /** The other page goes first, since OkHttp itself repeats a request that fails on a connection from its pool. */
    @Test
    void onePagesOverlongHeadersDoNotCostAnotherPageOnTheConnection() throws Exception {
        requestsOnFirstConnection = 2;
        serve(NO_SETTINGS + OVERLONG_HEADERS);

        try (HttpFetcher fetcher = builder.build()) {
            FutureTask<FetchResult> other = new FutureTask<>(() -> fetcher.fetch(missingPage()));
            new Thread(other).start();
            firstRequest.await();

            assertThat(fetcher.fetch(request)).isInstanceOf(FetchResult.Refused.class);
            assertThat(other.get()).isInstanceOf(FetchResult.Gone.class);
        }
    }

    @Test
    void asksOverHttp1WhenTheServerResetsTheStream() throws IOException {
        serve(NO_SETTINGS + HTTP_1_1_REQUIRED);

        try (HttpFetcher fetcher = builder.build()) {
            assertThat(fetcher.fetch(missingPage())).isInstanceOf(FetchResult.Gone.class);
        }

        assertThat(sharedConnections).hasValue(1);
    }

    private FetchRequest missingPage() {
        return FetchRequest.of(Url.of(request.url() + "missing"));
    }

    private void serve(String frames) {
        new Thread(() -> {
                    while (!server.isClosed()) {
                        try (SSLSocket client = (SSLSocket) server.accept()) {
                            answer(client, frames);
                        } catch (IOException e) {
                            // The client has hung up, or the test is over.
                        }
                    }
                })
                .start();
    }

    private void answer(SSLSocket client, String frames) throws IOException {
        client.setHandshakeApplicationProtocolSelector((socket, offered) -> offered.get(0));
        client.startHandshake();
        if (client.getApplicationProtocol().equals("h2")) {
            client.getInputStream().skipNBytes(PREFACE_BYTES);
            int requests = sharedConnections.get() == 0 ? requestsOnFirstConnection : 1;
            for (int seen = 0; seen < requests; seen++) {
                awaitRequest(new DataInputStream(client.getInputStream()));
                firstRequest.countDown();
            }
            sharedConnections.incrementAndGet();
            client.getOutputStream().write(HexFormat.of().parseHex(frames));
        } else if (new String(client.getInputStream().readNBytes(12), US_ASCII).equals("GET /missing")) {
            String reply = "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
            client.getOutputStream().write(reply.getBytes(US_ASCII));
        } else {
            String reply = "HTTP/1.1 200 OK\r\nX-GSA-Doc-Controls: " + "x".repeat(270_000) + "\r\n\r\n";
            client.getOutputStream().write(reply.getBytes(US_ASCII));
        }
        client.getInputStream().transferTo(OutputStream.nullOutputStream());
    }

    private static void awaitRequest(DataInputStream frames) throws IOException {
        int lengthAndType;
        do {
            lengthAndType = frames.readInt();
            frames.skipNBytes(Byte.BYTES + Integer.BYTES + (lengthAndType >>> Byte.SIZE));
        } while ((byte) lengthAndType != HEADERS_FRAME);
    }
}
