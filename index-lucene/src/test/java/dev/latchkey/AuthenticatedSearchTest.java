package dev.latchkey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.AuthzRules;
import dev.latchkey.auth.live.HeadRequest;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.demo.Intranet;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.AuditEvent;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuthenticatedSearchTest {
    private static final String WARNING = "No rule can decide";
    private static final Identity ANN = Identity.user("ann").withCredential(Password.of("ann", Secret.of("secret")));

    private final ApplianceBuilder builder = Appliance.builder().index(LuceneIndex.inMemory());

    @Test
    void aCrawlSaysOnceThatNobodyCanFindItsSecurePages() throws IOException {
        try (Intranet intranet = Intranet.start();
                Appliance appliance = loggingInTo(intranet).build()) {
            assertThat(Logs.of(appliance::crawlOnce)).containsOnlyOnce(WARNING).contains("HeadRequest");
            assertThat(Logs.of(appliance::crawlOnce)).doesNotContain(WARNING);
            assertThat(appliance.explain(intranet.url(), ANN).toString()).contains(WARNING);
        }
    }

    @Test
    void theUsualTableAsksLiveOnlyWhereThereIsNoAcl() throws IOException {
        List<AuditEvent> audit = new ArrayList<>();
        try (Intranet intranet = Intranet.start();
                Appliance appliance = loggingInTo(intranet)
                        .authorization(AuthzRules.usualTable(HeadRequest.to(intranet.url())))
                        .audit(audit::add)
                        .build()) {
            assertThat(Logs.of(appliance::crawlOnce)).doesNotContain(WARNING);

            assertThat(appliance.search("leave", ANN)).extracting(Hit::title).containsExactly("Staff handbook");
            assertThat(audit.get(0).identity().credential()).isEmpty();
        }
    }

    @Test
    void aSearchThatFindsNothingSaysSoTooWhereNoRuleCoversADocument() {
        try (Appliance appliance = builder.authorization(
                        AuthzRules.usualTable(HeadRequest.to("https://wiki.example.com/")))
                .build()) {
            appliance.put(Document.builder("https://crm.example.com/", Access.SECURE)
                    .text("plan")
                    .build());

            assertThat(Logs.of(() -> appliance.search("plan", ANN))).contains(WARNING, "https://crm.example.com/");
        }
    }

    @Test
    void aNameFromAResolverIsPermittedDeniedAndGroupedLikeTheUsersOwn() {
        Principal sid = Principal.user("S-1-5-21-7");
        try (Appliance appliance = builder.groupResolver(user -> List.of(sid)).build()) {
            appliance.putGroup(Principal.group("hr"), sid);
            appliance.put(
                    memo("permitted", Acl.builder().permitUsers(sid.name())),
                    memo("grouped", Acl.builder().permitGroups("hr")),
                    memo("denied", Acl.builder().permitUsers("ann").denyUsers(sid.name())));

            assertThat(appliance.search("memo", ANN)).extracting(Hit::title).containsOnly("permitted", "grouped");
        }
    }

    private ApplianceBuilder loggingInTo(Intranet intranet) {
        return builder.startAt(intranet.url())
                .doNotCrawl(".pdf$", ".docx$")
                .credentials(CredentialRule.password(intranet.url(), "crawler", Secret.of("secret")));
    }

    private static Document memo(String title, Acl.Builder acl) {
        return Document.builder("memo://all/" + title, acl.build())
                .title(title)
                .text("memo " + title)
                .build();
    }
}
