package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.access.Principal;
import dev.latchkey.auth.identify.Authenticators;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import okhttp3.Credentials;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonServiceTest {
    private static final JsonService ECHO = (json, request, caller) -> new JsonService.Response(
            201, caller.principal().map(Principal::name).orElse("nobody") + ' ' + json);
    private static final MediaType JSON = MediaType.get("application/json; charset=utf-8");

    @RegisterExtension
    final Served served = new Served();

    @Test
    void withoutAnAuthenticatorEveryCallerIsAnonymous() throws IOException {
        Client client = served.client(builder -> builder.service("/echo", ECHO));

        Client.Received reply = client.send(post(client, "\"café\""));

        assertThat(reply.status()).isEqualTo(201);
        assertThat(reply.text()).isEqualTo("nobody \"café\"");
        assertThat(reply.header("Content-Type")).isEqualTo("application/json");
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void withAnAuthenticatorEachRequestMustPassIt() throws IOException {
        Client client = served.client(builder -> builder.authenticator(Authenticators.basic("Search", Served.PASSWORDS))
                .service("/echo", ECHO));

        Client.Received right =
                client.send(post(client, "1").header("Authorization", Credentials.basic("ann", "ann-secret")));
        Client.Received wrong =
                client.send(post(client, "1").header("Authorization", Credentials.basic("ann", "guess")));
        Client.Received none = client.send(post(client, "1"));

        assertThat(right.text()).isEqualTo("ann 1");
        assertThat(List.of(wrong, none)).map(Client.Received::status).containsOnly(401);
        assertThat(none.header("WWW-Authenticate")).startsWith("Basic");
    }

    @Test
    void aBrowsersSessionDoesNotCount() throws IOException {
        Client client =
                served.client(builder -> builder.loginForm(Served.PASSWORDS).service("/echo", ECHO));
        client.submit("/login", "username", "ann", "password", "ann-secret");

        assertThat(client.cookieHeader()).contains("searcher");
        assertThat(client.send(post(client, "1")).text()).isEqualTo("nobody 1");
    }

    @ParameterizedTest
    @CsvSource({
        "Origin, https://search.example.com, 201",
        "Origin, https://other.example.com, 403",
        "Origin, null, 403",
        "Host, other.example.com, 421"
    })
    void onlyTheServersOwnNamesAndPagesAreAnswered(String header, String value, int status) throws IOException {
        ApplianceServer server = served.start(
                served.kit.appliance(),
                builder -> builder.reachedAt("https://search.example.com/").service("/echo", ECHO));
        Client client = new Client(URI.create("http://localhost:" + server.port()));

        assertThat(client.send(post(client, "1").header(header, value)).status())
                .isEqualTo(status);
    }

    @Test
    void takesOnlyPostedJsonUpToTheLimit() throws IOException {
        Client client = served.client(builder -> builder.service("/echo", ECHO));
        String longest = " ".repeat(JsonService.MAX_REQUEST_BYTES);

        assertThat(client.get("/echo").status()).isEqualTo(405);
        assertThat(client.submit("/echo", "a", "b").status()).isEqualTo(415);
        assertThat(client.send(post(client, longest)).status()).isEqualTo(201);
        assertThat(client.send(post(client, longest + ' ')).status()).isEqualTo(413);
    }

    @ParameterizedTest
    @ValueSource(strings = {"echo", "/", "/echo/*", "/login", "/search", "/smb/echo"})
    void refusesAPathThatIsOddOrTaken(String path) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> served.client(builder -> builder.service(path, ECHO)))
                .withMessageContaining(path);
    }

    private static Request.Builder post(Client client, String json) {
        return client.to("/echo").post(RequestBody.create(json, JSON));
    }
}
