package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.internal.HttpCredential;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.net.HttpURLConnection;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** A secret that goes with every request. It locks no account, so its attempts are not counted. */
record SecretHeader(String name, String prefix, Secret secret) implements HttpCredential, Interceptor {
    SecretHeader {
        if (!name.matches("[\\w-]+")) {
            throw new IllegalArgumentException("A header's name is written as in X-API-Key");
        }
    }

    @Override
    public void equip(OkHttpClient.Builder client, Network network) {
        client.addInterceptor(this);
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        Request request = chain.request();
        HttpCredential.checkMayShowSecret(request);
        String value = HttpCredential.loginOf(request).reveal(secret).strip();
        // OkHttp checks this too, but would quote the value.
        if (!value.chars().allMatch(character -> character >= ' ' && character <= '~')) {
            throw new LoginFailedException(this + " has a character that a header cannot hold");
        }
        Response response =
                chain.proceed(request.newBuilder().header(name, prefix + value).build());
        if (response.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                || Page.peek(response).asksForPassword()) {
            response.close();
            throw new LoginRejectedException(
                    "the server asks for a login in spite of " + this + ", which may have expired");
        }
        // The header answered no challenge, so it must not pass for a login that the server has checked.
        return response.newBuilder().request(request).build();
    }

    @Override
    public String toString() {
        return prefix.isEmpty() ? "the " + name + " header" : "the bearer token";
    }
}
