package dev.latchkey.http.internal;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.util.Objects;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A credential that knows how to log in over HTTP. */
public interface HttpCredential extends Credential {
    /** Sets up a client that is this credential's alone. */
    void equip(OkHttpClient.Builder client, Network network) throws IOException;

    /** The terms on which a request may use its credential. */
    static Login loginOf(Request request) {
        return Objects.requireNonNull(request.tag(Login.class));
    }

    /** Whether a request may carry a secret that an eavesdropper could reuse. */
    static boolean mayShowSecret(Request request) {
        return request.isHttps() || loginOf(request).allowsClearText();
    }

    /** Throws unless it {@linkplain #mayShowSecret may}. */
    static void checkMayShowSecret(Request request) throws LoginFailedException {
        if (!mayShowSecret(request)) {
            throw new LoginFailedException(loginOf(request).credential()
                    + " would go over plain HTTP, which only a pattern that starts with http:// allows");
        }
    }
}
