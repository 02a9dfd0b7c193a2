package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.document.Document;
import dev.latchkey.serve.Client.Received;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import okhttp3.Credentials;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SecureSearchTest {
    private static final String[] ANN = {"Authorization", Credentials.basic("ann", "ann-secret")};
    private static final String[] BOB = {"Authorization", Credentials.basic("bob", "bob-secret")};

    @RegisterExtension
    final Served served = new Served();

    private Client client;

    @BeforeEach
    void serve() throws IOException {
        served.kit
                .appliance()
                .put(
                        Document.builder("http://example.com/open", Access.PUBLIC)
                                .title("Open")
                                .text("plan")
                                .build(),
                        Document.builder(
                                        "http://example.com/hr",
                                        Acl.builder().permitGroups("hr").build())
                                .title("Staff")
                                .text("plan salaries")
                                .build());
        client = served.client(server -> server.authenticator(Authenticators.basic("Search", Served.PASSWORDS)));
    }

    @Test
    void coversWhatAccessNames() throws IOException {
        assertThat(Gsp.search(client, "q=plan", ANN).titles()).containsExactly("Open");
        assertThat(Gsp.search(client, "q=plan&access=p", ANN).titles()).containsExactly("Open");
        assertThat(Gsp.search(client, "q=plan&access=s", ANN).all("//R[SECURE]/T"))
                .containsExactly("Staff");
        assertThat(Gsp.search(client, "q=plan&access=a", ANN).titles()).containsExactlyInAnyOrder("Open", "Staff");
        assertThat(Gsp.search(client, "q=plan&access=a", BOB).titles()).containsExactly("Open");
        assertThat(client.get("/suggest?q=sal", ANN).text()).doesNotContain("salaries");
        assertThat(client.get("/suggest?q=sal&access=a", ANN).text()).contains("salaries");
        assertThat(Gsp.search(client, "q=cache:example.com/hr", ANN).all("//CACHE"))
                .isEmpty();
        assertThat(Gsp.search(client, "q=cache:example.com/hr&access=a", ANN).all("//CACHE"))
                .hasSize(1);
    }

    @Test
    void takesNoIdentityFromParametersOrStrayHeaders() throws IOException {
        Received reply = client.get(
                "/search?q=plan&access=a&user=ann&username=ann&password=ann-secret&groups=hr",
                "X-GSA-User",
                "ann",
                "X-Forwarded-User",
                "ann",
                "Remote-User",
                "ann");
        assertThat(reply.status()).isEqualTo(401);
        assertThat(reply.header("WWW-Authenticate")).startsWith("Basic");
        assertThat(Gsp.search(client, "q=plan&access=s&user=ann&groups=hr", BOB).titles())
                .isEmpty();
    }

    @Test
    void showsNothingForAWrongPassword() throws IOException {
        for (String link :
                List.of("/search?q=plan&access=a", "/suggest?q=sal&access=s", "/cache?url=http://example.com/hr")) {
            Received reply = client.get(link, "Authorization", Credentials.basic("ann", "wrong"));
            assertThat(reply.status()).isEqualTo(401);
            assertThat(reply.text()).doesNotContain("Staff", "salaries");
        }
    }

    @Test
    void givesPublicResultsWhereNobodyCanLogIn() throws IOException {
        Client visitor = served.client(server -> server);
        Gsp all = Gsp.search(visitor, "q=plan&access=a", ANN);
        assertThat(all.titles()).containsExactly("Open");
        assertThat(all.all("//M")).isEmpty();
        assertThat(Gsp.search(visitor, "q=plan&access=s", ANN).titles()).isEmpty();
    }

    @Test
    void givesATotalOnlyWhenAsked() throws IOException {
        assertThat(Gsp.search(client, "q=plan&access=a&rc=1", ANN).all("//M")).isEmpty();
        assertThat(Gsp.search(client, "q=plan&access=a&start=50", ANN).all("//M"))
                .isEmpty();
        assertThat(client.get("/search?q=plan&access=a&output=json", ANN).text())
                .contains("\"total\":null");
        assertThat(Gsp.search(client, "q=plan&access=a&secure_estimates=1", ANN).one("//M"))
                .isEqualTo("2");
    }

    @Test
    void neitherStoresNorCompressesSecureReplies() throws IOException {
        for (String link : List.of(
                "/search?q=plan&access=a",
                "/search?q=plan&access=s&output=json",
                "/suggest?q=sal&access=a",
                "/cache?url=http://example.com/hr")) {
            Received reply = client.get(link, ANN[0], ANN[1], "Accept-Encoding", "gzip");
            assertThat(reply.status()).isEqualTo(200);
            assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
            assertThat(reply.header("Content-Encoding")).isNull();
        }
    }

    @Test
    void answersAlikeWithAndWithoutHiddenDocuments() throws IOException {
        List<String> before = everyAnswer();
        Acl board = Acl.builder().permitGroups("board").build();
        served.kit
                .appliance()
                .put(IntStream.range(0, 12)
                        .mapToObj(number -> Document.builder("smb://files/board/" + number, board)
                                .title("Plan " + number)
                                .text("plan merger")
                                .metadata("deal", "big")
                                .build())
                        .toList());
        served.kit
                .appliance()
                .put(
                        Document.builder("file:///board/1", board)
                                .text("merger")
                                .build(),
                        Document.builder("http://example.com/copy", board)
                                .title("Open")
                                .text("plan")
                                .build());

        assertThat(everyAnswer()).isEqualTo(before);
        assertThat(Gsp.search(client, "q=mergor&access=a", BOB).one("//Suggestion"))
                .isEqualTo("merger");
    }

    private List<String> everyAnswer() throws IOException {
        List<String> answers = new ArrayList<>();
        for (String link : List.of(
                "/search?q=plan&sort=meta:deal&secure_estimates=1",
                "/search?q=plan&start=10&num=1",
                "/search?q=plan&output=json&facets=host.type.meta:deal",
                "/search?q=mergor",
                "/search?requiredfields=deal",
                "/search?q=cache:smb://files/board/1",
                "/search?q=cache:smb://files/board/1&output=json",
                "/search?q=info:smb://files/board/1",
                "/suggest?q=mer",
                "/cache?url=smb://files/board/1",
                "/smb/files/board/1?",
                "/file/board/1?")) {
            for (Received reply :
                    List.of(client.get(link), client.get(link + "&access=a"), client.get(link + "&access=a", ANN))) {
                answers.add(reply.status() + " " + reply.headers().names()
                        + reply.text().replaceAll("<TM>.*?</TM>", ""));
            }
        }
        return answers;
    }
}
