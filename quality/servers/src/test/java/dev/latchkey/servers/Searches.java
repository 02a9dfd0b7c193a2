package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.recipes.SecuredSearch;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchResults;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** The story that each way to log in must tell. */
final class Searches {
    static final Secret SECRET = Secret.of(Apache.PASSWORD);

    interface Browser {
        WebRequest requestOf(String user) throws Exception;
    }

    interface Revocation {
        void apply() throws Exception;
    }

    private Searches() {}

    static ApplianceBuilder inMemory() {
        return Appliance.builder().index(LuceneIndex.inMemory());
    }

    /** For a way to log in that only identifies searchers: crawls pages that have ACLs. */
    static ApplianceBuilder crawlingAcls(Apache apache) {
        return inMemory()
                .startAt(apache.url("/acl/"))
                .credentials(CredentialRule.password(apache.url("/acl/"), "crawler", SECRET));
    }

    static void bobLosesThePlan(SecuredSearch search, Browser browser, Revocation revocation) throws Exception {
        assertThat(search.appliance().crawlOnce().failures()).isEmpty();
        assertThat(titles(search, WebRequest.of(Map.of()))).isEmpty();
        assertThat(titles(search, browser.requestOf("alice"))).containsOnly("Plan", "Pay");
        assertThat(titles(search, browser.requestOf("bob"))).containsOnly("Plan");

        revocation.apply();

        assertThat(titles(search, browser.requestOf("bob"))).isEmpty();
        assertThat(titles(search, browser.requestOf("alice"))).containsOnly("Plan", "Pay");
    }

    static List<String> titles(SecuredSearch search, WebRequest request) {
        SearchResults results = search.answer("budget", request, status -> {}, (name, value) -> {});
        assertThat(results.partial()).isFalse();
        return results.hits().stream().map(Hit::title).toList();
    }

    static WebRequest header(String name, String value) {
        return WebRequest.of(Map.of(name, List.of(value)));
    }

    static WebRequest basic(String user, String password) {
        return header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }
}
