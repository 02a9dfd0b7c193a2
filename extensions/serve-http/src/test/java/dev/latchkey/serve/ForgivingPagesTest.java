package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.serve.Client.Received;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the pages do when someone slips, or comes back with another question. */
class ForgivingPagesTest {
    @RegisterExtension
    final Served served = new Served();

    private Client administrator;

    @BeforeEach
    void serve() throws IOException {
        served.kit
                .appliance()
                .put(
                        Document.builder("http://example.com/leave", Access.PUBLIC)
                                .title("Leave")
                                .text("days off")
                                .mediaType("application/xhtml+xml")
                                .build(),
                        Document.builder("crm://deals/1", Access.PUBLIC)
                                .text("deal")
                                .displayUrl(Optional.of(Url.ofLink("https://crm.example.com/#/deal/1")))
                                .build(),
                        Document.builder(
                                        "http://example.com/pay",
                                        Acl.builder()
                                                .permitGroups("hr")
                                                .permitUsers("Ann")
                                                .build())
                                .text("pay")
                                .build());
        administrator = Client.administratorOf(
                served.start(served.kit.appliance(), server -> server.loginForm(Served.PASSWORDS)));
    }

    @Test
    void theTestCenterSaysThatGroupsWereNotLookedUpAndWhomTheAclNames() throws IOException {
        Element page = administrator.get("/admin/test?q=pay&user=ann").page();

        assertThat(page.select("#no-groups").text()).contains("No group is known for ann");
        assertThat(page.select("#others .audience").eachText())
                .containsExactly(
                        "The ACL at http://example.com/pay permits the group hr, the user Ann.",
                        "It names the user Ann, which differs from ann only in case.");

        served.kit.appliance().putGroup(Principal.group("hr"), Principal.user("ann"));
        assertThat(administrator.get("/admin/test?q=pay&user=ann").page().select("#no-groups, #others li.card"))
                .isEmpty();
    }

    @Test
    void theTestCenterSaysWhyAnExpectedDocumentIsNotFound() throws IOException {
        Element page = administrator
                .get("/admin/test?q=days+-off&expected=example.com/leave")
                .page();

        assertThat(page.select("#why li").eachText())
                .endsWith("It has what the query excludes: off", "The query does not match it.");
    }

    @Test
    void aSlipKeepsTheFormAndItsValues() throws IOException {
        Received test = administrator.get("/admin/test?q=pay&groups=hr");
        assertThat(test.status()).isEqualTo(400);
        assertThat(test.page().select("[role=alert]").text()).isEqualTo("Groups need a user to be in them");
        assertThat(test.page().select("[name=groups]").val()).isEqualTo("hr");

        Received search = administrator.get("/?q=" + "a".repeat(3000));
        assertThat(search.status()).isEqualTo(400);
        assertThat(search.page().select("[name=q]").val()).hasSize(3000);
    }

    @Test
    void everyBadPatternLineIsReported() throws IOException {
        Element page = administrator
                .submit(
                        "/admin/patterns",
                        "patterns",
                        "regexp:(\nexample.com/\nregexp:[",
                        "urls",
                        "http://example.com/")
                .page();

        assertThat(page.select("[role=alert]").eachText())
                .map(fault -> fault.substring(0, "Line 1".length()))
                .containsExactly("Line 1", "Line 3");
    }

    @Test
    void loggingOutAsAUserLeavesTheAdministratorsSession() throws IOException {
        administrator.submit("/login", "username", "ann", "password", "ann-secret");

        administrator.submit("/logout");
        assertThat(administrator.get("/?q=pay").page().select(".hits li")).isEmpty();
        assertThat(administrator.get("/admin/test").status()).isEqualTo(200);

        administrator.submit("/logout");
        assertThat(administrator.get("/admin/test").status()).isEqualTo(403);
    }

    @Test
    void aNewQueryKeepsTheFiltersWhichAlsoStandAboveTheHits() throws IOException {
        Element page = administrator
                .get("/?q=days&host=example.com&sort=date&start=0&other=1")
                .page();

        assertThat(page.select("form[role=search] [type=hidden]"))
                .map(field -> field.attr("name") + '=' + field.val())
                .containsExactly("sort=date", "host=example.com");
        assertThat(page.select(".chosen a").eachText()).containsExactly("example.com");
        assertThat(page.select(".hits .facts").text()).contains("Web page");
    }

    @Test
    void aPagePastTheEndSaysSo() throws IOException {
        Element page = administrator.get("/?q=days&start=30").page();

        assertThat(page.select("section").text())
                .contains("past the last result")
                .doesNotContain("Try fewer");
        assertThat(page.select("section p a").attr("href")).isEqualTo("/?q=days");
    }

    @Test
    void aCachedCopyLinksToItsOriginal() throws IOException {
        assertThat(administrator
                        .get("/cache?url=crm://deals/1")
                        .page()
                        .select(".copy a")
                        .attr("href"))
                .isEqualTo("https://crm.example.com/#/deal/1");
    }
}
