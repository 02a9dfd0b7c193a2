package dev.latchkey.auth.identify;

import dev.latchkey.auth.login.Credentials;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** See {@link SampleUrl#cookies}. */
record BrowserCookies(SampleRequests sample, List<String> names) implements Authenticator {
    @Override
    public Authentication authenticate(WebRequest request) {
        String cookies = names.stream()
                .flatMap(name -> request.cookie(name).map(value -> name + '=' + value).stream())
                .collect(Collectors.joining("; "));
        if (cookies.isEmpty()) {
            return Authentication.Challenge.forbidden("none of the cookies " + names + " was sent");
        }
        Credential credential = Credentials.cookies(Secret.of(cookies));
        try {
            return sample.admit(credential)
                    .map(StatedUser::identity)
                    .<Authentication>map(identity -> new Authentication.Verified(identity.withCredential(credential)))
                    .orElseGet(() -> Authentication.Challenge.forbidden("the sample page refuses the cookies"));
        } catch (IOException e) {
            return Authentication.Challenge.forbidden("the cookies cannot be checked: " + e.getMessage());
        }
    }
}
