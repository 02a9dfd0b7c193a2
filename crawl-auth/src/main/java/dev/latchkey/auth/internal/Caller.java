package dev.latchkey.auth.internal;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.http.spi.HttpClients;
import java.io.IOException;
import java.time.InstantSource;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Makes a few requests as one identity, on connections that nobody else has used or will use. */
public final class Caller implements AutoCloseable {
    private final OkHttpClient client;
    private final Credential credential;
    private final Lockout lockout = new Lockout(InstantSource.system());

    public Caller(HttpClients clients, Credential credential) throws IOException {
        this.client = clients.newClientFor(credential);
        this.credential = credential;
    }

    public Response send(Request.Builder request, boolean allowsClearText) throws IOException {
        return client.newCall(request.header("User-Agent", "latchkey")
                        .tag(Login.class, new Login(credential, allowsClearText, lockout))
                        .build())
                .execute();
    }

    @Override
    public void close() {
        client.connectionPool().evictAll();
    }
}
