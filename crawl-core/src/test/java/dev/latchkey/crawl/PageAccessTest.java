package dev.latchkey.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.limits.Limits;
import java.net.URLEncoder;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageAccessTest extends CrawlFixture {
    private static final String HR_ONLY = "{'entries':[{'access':'permit','scope':'group','name':'hr'}]}";
    private static final Acl HR = Acl.builder().permitGroups("hr").build();

    static String aclHeader(String json) {
        return "X-Gsa-Doc-Controls: acl="
                + URLEncoder.encode(json.replace('\'', '"'), UTF_8).replace("+", "%20");
    }

    @Test
    void readsEveryPartOfAnAcl() {
        Access access = accessOf("", "X-GSA-Doc-Controls: lock=false", aclHeader("""
                {'entries':[{'access':'permit','name':'R&D + Ops, Zürich','scope':'group'},
                  {'access':'deny','name':'pat','scope':'user','namespace':'corp',
                   'case_sensitivity_type':'everything_case_insensitive'}],
                 'inherit_from':'http://example.com/folder','inheritance_type':'PARENT_OVERRIDES'}
                """));

        assertThat(access)
                .isEqualTo(Acl.builder()
                        .permitGroups("R&D + Ops, Zürich")
                        .deny(Principal.user("pat").inNamespace("corp").ignoringCase())
                        .inheritFrom("http://example.com/folder")
                        .inheritance(Inheritance.PARENT_OVERRIDES)
                        .build());
    }

    @Test
    void findsTheAclAmongControlsThatAProxyJoined() {
        assertThat(accessOf("", aclHeader(HR_ONLY).replace("acl=", "lock=true, ACL=") + ",scoring=web"))
                .isEqualTo(HR);
    }

    @Test
    void anAclMakesAPageSecureWhateverElseIsSaid() {
        assertThat(accessOf("", aclHeader(HR_ONLY), "X-GSA-Serve-Security: public"))
                .isEqualTo(HR);
    }

    @Test
    void anEmptyAclIsNotPublic() {
        assertThat(accessOf("", aclHeader("{}"))).isEqualTo(Acl.builder().build());
    }

    @Test
    void aBareAclControlMeansThatThereIsNone() {
        assertThat(accessOf("", "X-GSA-Doc-Controls: acl=")).isEqualTo(Access.PUBLIC);
        assertThat(accessOf("", "X-GSA-Doc-Controls: acl=", "X-GSA-Serve-Security: secure"))
                .isEqualTo(Access.SECURE);
    }

    @Test
    void readsAnAclFromMetadataAndKeepsItsNamesOutOfTheDocument() {
        assertThat(accessOf("", "X-GSA-External-Metadata: dept=R%26D, google%3Aaclgroups=hr"))
                .isEqualTo(HR);
        assertThat(sink.get(site.url("/")).metadata()).hasToString("{dept=[R&D]}");
        assertThat(accessOf("<meta name=google:aclgroups content=hr><meta name=Google:AclDenyUsers content=pat>"))
                .isEqualTo(Acl.builder().permitGroups("hr").denyUsers("pat").build());
    }

    @Test
    void aPagesAuthorCannotWidenTheServersAcl() {
        assertThat(accessOf("<meta name=google:aclusers content=mallory>", aclHeader(HR_ONLY)))
                .isEqualTo(HR);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'entries':[{'access':'permit','scope':'group','name':'hr'}",
                "{'entries':[{'access':'refuse','scope':'user','name':'pat'}]}",
                "{'entries':[{'access':'deny','name':'pat'}]}",
                "{'entries':[{'access':'deny','scope':'user'}]}",
                "{'entries':[{'access':'deny','access':'permit','scope':'user','name':'pat'}]}",
                "{'entries':[],'inherit_from':'folder'}",
                "{'entries':{}}",
                "{} {}",
                "null"
            })
    void anUnreadableAclHidesThePage(String json) {
        assertHidesEarlierCopy("", aclHeader(json));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X-GSA-Doc-Controls: acl=%7",
                "X-GSA-Doc-Controls: acl%3D%7B%7D",
                "X-GSA-Doc-Controls: acl=%7B%7D, acl=%7B%20%7D",
                "X-GSA-External-Metadata: google%3Aacldenyusers=J%F6rg",
                "X-GSA-External-Metadata: google%3Aacldenyuser=pat"
            })
    void anUnreadableHeaderHidesThePage(String header) {
        assertHidesEarlierCopy("", header);
    }

    @Test
    void anAclPastItsLimitHidesThePage() {
        crawler.limits(Limits.builder().aclPrincipals(4_000).build());
        String entry = "{'access':'permit','scope':'group','name':'hr'}";

        assertHidesEarlierCopy("", aclHeader("{'entries':[" + (entry + ',').repeat(4_000) + entry + "]}"));
        assertThat(outcome("/")).contains("aclPrincipals");
    }

    @Test
    void headersThatAreTooLongOnlyTogetherHideThePage() {
        String[] headers = new String[30];
        Arrays.fill(headers, "X-Other: " + "g".repeat(10_000));

        assertHidesEarlierCopy("", headers);
        assertThat(outcome("/")).contains("256 KB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/html charset=utf-8", "text/html, text/html", "text/html,charset=utf-8"})
    void readsTheAclOfAPageWhoseTypeIsMisspelt(String type) {
        assertThat(accessOf("<meta name=google:aclgroups content=hr>", "Content-Type: " + type))
                .isEqualTo(HR);
    }

    @Test
    void anUnreadableAclInThePageHidesIt() {
        assertHidesEarlierCopy("<meta name=google:aclinheritancetype content=sometimes>");
        assertThat(outcome("/")).startsWith("FAILED: its ACL has the unknown inheritance type \"sometimes\"");
    }

    private void assertHidesEarlierCopy(String html, String... headers) {
        site.page("/", "public at first");
        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            site.page("/", html, headers);

            assertThat(opened.crawlOnce().failed()).isEqualTo(1);
        }
        assertThat(sink.get(site.url("/")).access()).isEqualTo(Acl.nobody());
    }

    private Access accessOf(String html, String... headers) {
        site.page("/", html, headers);
        crawl("/");
        return sink.get(site.url("/")).access();
    }
}
