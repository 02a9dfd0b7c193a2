package dev.latchkey.http.spi;

import dev.latchkey.credential.Password;
import java.io.IOException;
import java.util.Optional;
import okhttp3.Interceptor;
import okhttp3.Request;

/** A way to answer a challenge that does not show the password. Other modules provide them as services. */
public interface PasswordScheme {
    /** Whether it can answer challenges of this scheme, given in lower case. */
    boolean answers(String scheme);

    /**
     * Does all that comes before the password is judged, on the chain's connection.
     *
     * @return the {@code Authorization} header to send next; empty if the server will not go along
     */
    Optional<String> negotiate(
            Interceptor.Chain chain, Request request, String scheme, Password account, String password)
            throws IOException;
}
