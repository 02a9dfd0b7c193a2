package dev.latchkey.auth.identify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authentication.Challenge;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.PasswordCheck;
import java.io.IOException;
import java.util.Base64;
import java.util.function.Function;

/** Takes a name and password from a request to a check. */
record TypedPassword(PasswordCheck check) {
    Authenticator basic(String realm) {
        if (!realm.matches("[ -~&&[^\"\\\\]]+")) {
            throw new IllegalArgumentException("A realm is ASCII text without quotation marks or backslashes");
        }
        String scheme = "Basic realm=\"" + realm + "\", charset=\"UTF-8\"";
        return request -> {
            String pair =
                    request.authorization("Basic").map(TypedPassword::decode).orElse("");
            int colon = pair.indexOf(':');
            return verify(
                    pair.substring(0, Math.max(0, colon)),
                    pair.substring(colon + 1),
                    reason -> Challenge.unauthorized(scheme, reason));
        };
    }

    Authenticator form() {
        return request -> verify(
                request.field("username").orElse(""), request.field("password").orElse(""), Challenge::forbidden);
    }

    private Authentication verify(String user, String password, Function<String, Challenge> challenge) {
        if (user.isBlank() || password.isEmpty()) {
            return challenge.apply("no name and password were sent");
        }
        try {
            return check.verify(user, password)
                    .<Authentication>map(Authentication.Verified::new)
                    .orElseGet(() -> challenge.apply("the name, its domain or the password is wrong"));
        } catch (IOException e) {
            return Challenge.unavailable("the password cannot be checked: " + e.getMessage());
        }
    }

    private static String decode(String base64) {
        try {
            return new String(Base64.getDecoder().decode(base64), UTF_8);
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
