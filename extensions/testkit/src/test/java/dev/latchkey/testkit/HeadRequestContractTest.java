package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Identity;
import dev.latchkey.auth.live.HeadRequest;
import dev.latchkey.credential.Password;
import java.util.Base64;
import java.util.Optional;
import org.junit.jupiter.api.extension.RegisterExtension;

class HeadRequestContractTest implements AuthzRuleContract {
    private static final String ANNS_LOGIN =
            "Basic " + Base64.getEncoder().encodeToString("ann:secret".getBytes(UTF_8));

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Override
    public Setting newSetting() {
        LoopbackSite site = latchkey.site().handle("/pay", exchange -> {
            String login = exchange.getRequestHeaders().getFirst("Authorization");
            if (login == null) {
                exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"pay\"");
                exchange.sendResponseHeaders(401, -1);
            } else {
                exchange.sendResponseHeaders(login.equals(ANNS_LOGIN) ? 200 : 403, -1);
            }
        });
        return new Setting(
                HeadRequest.to(site.url("/")),
                site.url("/pay"),
                loggedIn("ann"),
                loggedIn("bob"),
                Optional.of(() -> site.failing(true)));
    }

    private static Identity loggedIn(String user) {
        return Identity.user(user).withCredential(Password.of(user, () -> "secret"));
    }
}
