package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.Kdc;
import dev.latchkey.testing.NtlmGate;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginsTest extends OnASite {
    @Test
    void getsAndPostsWithNtlm() {
        NtlmGate ntlm = new NtlmGate("NTLM", Map.of("CORP\\crawler", "secret"));
        server.gate = exchange -> ntlm.authenticate(exchange).isPresent();

        assertFollowsAChange(Password.of("CORP\\crawler", Secret.of("secret")));
    }

    @Test
    void getsAndPostsWithKerberos(@TempDir Path folder) throws Exception {
        try (Kdc kdc = Kdc.start(folder)) {
            kdc.addUser("crawler@EXAMPLE.TEST", "secret");
            Authenticator spnego = Authenticators.kerberos(kdc.siteKeytab());
            server.gate = exchange -> {
                Authentication visitor = spnego.authenticate(WebRequest.of(exchange.getRequestHeaders()));
                visitor.headers()
                        .forEach(header -> exchange.getResponseHeaders().add(header.getKey(), header.getValue()));
                return !visitor.identity().isAnonymous();
            };

            assertFollowsAChange(Credentials.kerberos("crawler@EXAMPLE.TEST", Secret.of("secret")));
        }
    }

    @Test
    void renewsADigestThatExpiresDuringAPass() {
        Thing file = site.item(library, "a.txt", "apples");
        sync();
        site.edit(file, "pears", Thing.State.PUBLISHED);
        AtomicBoolean expired = new AtomicBoolean();
        server.before = request -> {
            if (request.contains("GetChanges") && !expired.getAndSet(true)) {
                server.expireDigest();
            }
        };

        sync();

        assertThat(server.requests)
                .filteredOn(request -> request.contains("contextinfo"))
                .hasSize(2);
        assertFinds(ANN, file);
    }

    @Test
    void anExpiredTokenFailsThePassUnspokenAndTheNextTokenGoesOn() {
        AtomicReference<String> token = new AtomicReference<>("first-secret");
        server.gate = Simulator.bearer("first-secret");
        connect(server.connector(Credentials.bearer(token::get)).build());
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        server.before = request -> server.gate = Simulator.bearer("second-secret");
        assertThat(syncFully().failure().orElseThrow()).doesNotContain("first-secret");
        assertFinds(ANN, file);

        token.set("second-secret");
        sync();
        assertFinds(ANN, file);
    }

    private void assertFollowsAChange(Credential credential) {
        connect(server.connector(credential).build());
        Thing first = site.item(library, "a.txt", "apples");
        sync();
        Thing second = site.item(library, "b.txt", "pears");

        sync();

        assertThat(server.requests).contains("POST /sites/hr/_api/site/GetChanges?");
        assertFinds(ANN, first, second);
    }
}
