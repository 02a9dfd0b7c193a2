package dev.latchkey.opensearch;

import dev.latchkey.net.Network;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.async.HttpAsyncClientBuilder;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultRoutePlanner;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.client5.http.ssl.DefaultHostnameVerifier;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http2.HttpVersionPolicy;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.util.Timeout;
import org.opensearch.client.opensearch.generic.OpenSearchGenericClient;
import org.opensearch.client.opensearch.generic.Response;
import org.opensearch.client.transport.OpenSearchTransport;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5TransportBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The official client with its sockets and threads. It follows no redirect and uses no proxy, so a password goes to one place. */
final class Connections implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenSearchIndex.class);
    private static final int MAX_CONNECTIONS = 64;
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);
    private static final Duration THREAD_END = Duration.ofSeconds(5);

    /** Carries a reply's real status through the client. It is never sent. */
    private static final String STATUS_HEADER = "Latchkey-Status";

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final OpenSearchTransport transport;
    private final OpenSearchGenericClient client;

    Connections(URI origin, Network network, Duration timeout) {

        Timeout silence = Timeout.of(timeout);
        this.transport = ApacheHttpClient5TransportBuilder.builder(HttpHost.create(origin))
                .setRequestConfigCallback(request -> request.setResponseTimeout(silence)
                        .setConnectionRequestTimeout(silence)
                        .setAuthenticationEnabled(false))
                .setHttpClientConfigCallback(http -> configure(http, network, silence))
                .build();
        this.client = new OpenSearchGenericClient(transport);
    }

    /** The client ignores the headers of a request, and takes them only as options. */
    OpenSearchGenericClient client(Optional<String> basicToken) {
        return basicToken
                .map(token -> transport.options().with(options -> options.addHeader("Authorization", "Basic " + token)))
                .map(client::withTransportOptions)
                .orElse(client);
    }

    /** The status that the server sent. The response's own is 200 for a refusal too: see {@link #passAsSuccess}. */
    static int statusOf(Response response) {
        return response.getHeaders().stream()
                .filter(header -> header.getKey().equals(STATUS_HEADER))
                .map(header -> Integer.parseInt(header.getValue()))
                .findFirst()
                .orElse(response.getStatus());
    }

    /** The client only tells its threads to end, so they are awaited here. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            transport.close();
            for (Thread thread : threads) {
                thread.join(THREAD_END.toMillis());
            }
        } catch (IOException e) {
            LOG.warn("The connections to OpenSearch did not close cleanly", e);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private HttpAsyncClientBuilder configure(HttpAsyncClientBuilder http, Network network, Timeout silence) {
        return ClientLogs.withoutSecrets(http)
                .addResponseInterceptorLast((response, entity, context) -> passAsSuccess(response))
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .setRoutePlanner(new DefaultRoutePlanner(null))
                .setThreadFactory(this::newThread)
                .setIOReactorConfig(IOReactorConfig.custom().setIoThreadCount(1).build())
                .setConnectionManager(PoolingAsyncClientConnectionManagerBuilder.create()
                        .setMaxConnPerRoute(MAX_CONNECTIONS)
                        .setMaxConnTotal(MAX_CONNECTIONS)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT_TIMEOUT)
                                .setSocketTimeout(silence)
                                .build())
                        // HTTP/2's frames would be logged whole, and nothing can prevent that.
                        .setDefaultTlsConfig(TlsConfig.custom()
                                .setVersionPolicy(HttpVersionPolicy.FORCE_HTTP_1)
                                .build())
                        .setTlsStrategy(ClientTlsStrategyBuilder.create()
                                .setSslContext(trusting(network))
                                // Without a verifier of its own, this client checks no host name.
                                .setHostVerificationPolicy(HostnameVerificationPolicy.BOTH)
                                .setHostnameVerifier(new DefaultHostnameVerifier())
                                .buildAsync())
                        .build());
    }

    /**
     * For most statuses of failure the client throws an exception that offers the reply's body only within its message. It
     * returns the body of a success as bytes, so a refusal is passed to it as one.
     */
    private static void passAsSuccess(HttpResponse response) {
        response.removeHeaders(STATUS_HEADER);
        if (response.getCode() >= HttpStatus.SC_REDIRECTION) {
            response.addHeader(STATUS_HEADER, response.getCode());
            response.setCode(HttpStatus.SC_OK);
        }
    }

    private Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "latchkey-opensearch");
        thread.setDaemon(true);
        threads.add(thread);
        return thread;
    }

    private static SSLContext trusting(Network network) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {network.trustManager()}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot set up TLS", e);
        }
    }
}
