package dev.latchkey.opensearch;

import java.util.List;
import java.util.Locale;
import org.apache.hc.client5.http.impl.async.HttpAsyncClientBuilder;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHeader;
import org.opensearch.client.transport.httpclient5.ApacheHttpClient5Transport;
import org.opensearch.client.transport.httpclient5.internal.HeapBufferedAsyncResponseConsumer;

/** What the official client and the HTTP client below it log, and where. */
final class ClientLogs {
    private static final List<Class<?>> USING_COMMONS_LOGGING =
            List.of(ApacheHttpClient5Transport.class, HeapBufferedAsyncResponseConsumer.class);

    private ClientLogs() {}

    /** At DEBUG, the usual decorator logs every byte, and the client every header. */
    static HttpAsyncClientBuilder withoutSecrets(HttpAsyncClientBuilder http) {
        return http.setIoSessionDecorator(session -> session)
                .addRequestInterceptorLast((request, entity, context) -> hideLogin(request));
    }

    /**
     * Commons Logging prefers Log4j's API, which Tika brings, and which prints an error if it has no provider. It chooses anew for each
     * context class loader, so this leaves its choice for the host's own classes alone.
     */
    static void sendToSlf4j() {
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(new WithoutLog4j());
        try {
            for (Class<?> logging : USING_COMMONS_LOGGING) {
                Class.forName(logging.getName(), true, logging.getClassLoader());
            }
        } catch (ClassNotFoundException e) {
            throw new AssertionError("The class is loaded already", e);
        } finally {
            thread.setContextClassLoader(usual);
        }
    }

    private static void hideLogin(HttpRequest request) {
        Header login = request.getFirstHeader(HttpHeaders.AUTHORIZATION);
        if (login != null) {
            request.setHeader(new UnprintedHeader(login));
        }
    }

    private static final class UnprintedHeader extends BasicHeader {
        UnprintedHeader(Header header) {
            super(header.getName(), header.getValue(), true);
        }

        @Override
        public String toString() {
            return getName() + ": ...";
        }
    }

    private static final class WithoutLog4j extends ClassLoader {
        WithoutLog4j() {
            super(ApacheHttpClient5Transport.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.toLowerCase(Locale.ROOT).contains("log4j")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }
}
