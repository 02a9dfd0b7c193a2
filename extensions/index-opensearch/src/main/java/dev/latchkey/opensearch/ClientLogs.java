package dev.latchkey.opensearch;

import org.apache.hc.client5.http.impl.async.HttpAsyncClientBuilder;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHeader;

/** Keeps the password and the documents out of what the HTTP client logs. */
final class ClientLogs {
    private ClientLogs() {}

    /** At DEBUG, the usual decorator logs every byte, and the client every header. */
    static HttpAsyncClientBuilder withoutSecrets(HttpAsyncClientBuilder http) {
        return http.setIoSessionDecorator(session -> session)
                .addRequestInterceptorLast((request, entity, context) -> hideLogin(request));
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
}
