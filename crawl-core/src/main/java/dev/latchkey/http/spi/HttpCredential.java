package dev.latchkey.http.spi;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.util.Objects;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A credential that knows how to log in over HTTP. */
public interface HttpCredential extends Credential {
    /** Tags the requests of a connector. A reply with a password field is then one of its documents, and no login page. */
    enum Purpose {
        REPOSITORY
    }

    /** Sets up a client that is this credential's alone. */
    void equip(OkHttpClient.Builder client, Network network) throws IOException;

    /** The terms on which a request may use its credential. */
    static Login loginOf(Request request) {
        return Objects.requireNonNull(request.tag(Login.class));
    }

    /** Whether a secret that an eavesdropper could reuse may go to a URL. */
    static boolean mayShowSecret(HttpUrl url, Login login) {
        return url.isHttps() || login.allowsClearText();
    }

    /** Throws unless it {@linkplain #mayShowSecret may}. */
    static void checkMayShowSecret(HttpUrl url, Login login) throws LoginFailedException {
        if (!mayShowSecret(url, login)) {
            throw new LoginFailedException(login.credential()
                    + " would go over plain HTTP, which only a pattern that starts with http:// allows");
        }
    }

    /** The same, for a request. */
    static void checkMayShowSecret(Request request) throws LoginFailedException {
        checkMayShowSecret(request.url(), loginOf(request));
    }
}
