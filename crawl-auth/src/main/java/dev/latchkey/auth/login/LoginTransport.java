package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.CookieStore;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.Interceptor.Chain;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Sends the requests of a login so that OkHttp never posts a form again by itself, which the lockout would not count. Each has
 * a connection of its own, since without a retry a form would be lost on one that the server has closed meanwhile.
 *
 * <p>A one-shot body would not do: it also keeps OkHttp from answering a proxy's challenge.
 */
record LoginTransport(Chain chain) implements CookieStore.Transport {
    @Override
    public Response send(Request request) throws IOException {
        return chain.withRetryOnConnectionFailure(request.body() == null)
                .withConnectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .proceed(request.newBuilder()
                        .header("Connection", "close")
                        .tag(LoginTransport.class, this)
                        .build());
    }

    /** A network interceptor. Even with retries off, OkHttp repeats a request after a 503 that asks for no pause. */
    static Response withoutRetryAfter(Chain network) throws IOException {
        Response response = network.proceed(network.request());
        return network.request().tag(LoginTransport.class) == null
                ? response
                : response.newBuilder().removeHeader("Retry-After").build();
    }
}
