package dev.latchkey.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlainGroupsTest {
    @AutoClose
    private final TestDirectory server = new TestDirectory();

    @AutoClose
    private final Synced synced =
            new Synced(LdapGroups.builder(server.directory()).pageSize(2).build());

    PlainGroupsTest() throws Exception {}

    @BeforeEach
    void populate() throws Exception {
        server.add("cn=Ann", "account", "uid: ann", "gidNumber: 7");
        server.add("cn=Bob", "account", "uid: bob");
        server.add("cn=eng", "groupOfNames", "member: CN=ann,DC=example,DC=com", "member: " + server.dn("cn=all"));
        server.add("cn=all", "groupOfUniqueNames", "uniqueMember: " + server.dn("cn=eng"));
        server.add("cn=ops", "posixGroup", "gidNumber: 8", "memberUid: ann", "memberUid: gone");
        server.add("cn=own", "posixGroup", "gidNumber: 7");
        synced.addMemosFor("eng", "all", "ops", "own");
        synced.sync();
    }

    @Test
    void givesTheGroupsThatTheDirectoryItselfGives() throws Exception {
        List<String> live = server.directory().groupsOf(Identity.user("ANN")).stream()
                .filter(principal -> principal.scope() == Principal.Scope.GROUP)
                .map(Principal::name)
                .toList();

        assertThat(synced.memosOf("ANN")).hasSize(4).hasSameElementsAs(live);
        assertThat(synced.memosOf("bob")).isEmpty();
        assertThat(synced.memosOf("gone")).isEmpty();
    }

    @Test
    void aDeletedGroupStopsGrantingInTheNextPass() throws Exception {
        server.delete("cn=eng");

        synced.sync();

        assertThat(synced.memosOf("ann")).containsOnly("ops", "own");
    }

    @Test
    void followsARenameAndANewPrimaryGroupThoughNoGroupHasChanged() throws Exception {
        server.set("cn=Ann", "uid", "anne");
        server.set("cn=Ann", "gidNumber", "8");

        synced.sync();

        assertThat(synced.memosOf("ann")).isEmpty();
        assertThat(synced.memosOf("anne")).containsOnly("eng", "all", "ops");
    }

    @Test
    void twoGroupsOfOneNameShareItButNotTheGroupsAboveThem() throws Exception {
        server.add("ou=branch", "organizationalUnit");
        server.add("cn=eng,ou=branch", "groupOfNames", "member: cn = bob, dc=example, dc=com");

        synced.sync();

        assertThat(synced.memosOf("ann")).contains("eng", "all");
        assertThat(synced.memosOf("bob")).containsOnly("eng");
    }

    @Test
    void aNameThatTwoAccountsHaveSeesNoSecureDocument() throws Exception {
        synced.addMemo(
                "denied", Acl.builder().permitUsers("ann").denyGroups("eng").build());
        server.add("cn=Twin", "account", "uid: ANN");

        assertThat(synced.attempt().rejections()).hasSize(1);

        assertThat(synced.memosOf("ann")).isEmpty();
    }

    @Test
    void aGroupWhoseMembersAreWithheldIsReportedAndKeepsDenying() throws Exception {
        synced.addMemo(
                "denied", Acl.builder().permitUsers("ann").denyGroups("eng").build());
        server.withhold("cn=eng", "member");
        server.delete("cn=ops");

        PassReport report = synced.attempt();

        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).singleElement().asString().contains("cn=eng");
        assertThat(synced.memosOf("ann")).containsOnly("eng", "all", "own");
    }

    @Test
    void aGroupThatWasNeverReadableDeniesEveryoneAndGrantsNothingUntilItIs() throws Exception {
        server.add("cn=temps", "groupOfNames", "member: " + server.dn("cn=Bob"));
        server.add("cn=outsiders", "groupOfNames", "member: " + server.dn("cn=temps"));
        for (String group : List.of("temps", "outsiders")) {
            synced.addMemosFor(group);
            synced.addMemo(
                    "not " + group,
                    Acl.builder().permitUsers("ann", "bob").denyGroups(group).build());
        }
        server.withhold("cn=temps", "member");

        for (int pass = 0; pass < 2; pass++) {
            assertThat(synced.attempt().rejections()).hasSize(1);
            assertThat(synced.memosOf("bob")).isEmpty();
            assertThat(synced.memosOf("ann")).containsOnly("eng", "all", "ops", "own");
        }

        assertThat(synced.appliance
                        .explain(synced.sightOf("ann").urls().iterator().next(), Identity.user("ann"))
                        .steps())
                .anyMatch(step -> step.contains("members are unknown") && step.contains("outsiders, temps"));

        server.disclose("cn=temps", "member");
        synced.sync();
        assertThat(synced.memosOf("bob")).containsOnly("temps", "outsiders");
        assertThat(synced.memosOf("ann")).contains("not temps", "not outsiders");
    }

    @Test
    void theMembersOfAGroupWithoutAReadableNameSeeNoSecureDocumentUntilItHasOne() throws Exception {
        server.add("cn=temps", "groupOfNames", "member: " + server.dn("cn=Bob"));
        synced.addMemo(
                "not temps",
                Acl.builder().permitUsers("ann", "bob").denyGroups("temps").build());
        synced.addMemo("his", Acl.builder().permitUsers("bob").build());
        server.withhold("cn=temps", "cn");
        server.delete("cn=ops");

        assertThat(synced.attempt().rejections()).hasSize(1);
        assertThat(synced.memosOf("bob")).isEmpty();
        assertThat(synced.memosOf("ann")).containsOnly("eng", "all", "own", "not temps");

        server.disclose("cn=temps", "cn");
        synced.sync();
        assertThat(synced.memosOf("bob")).containsOnly("his");
    }

    @Test
    void nobodyEscapesADenyBeforeTheFirstPass() throws Exception {
        try (Appliance fresh = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("groups", LdapGroups.builder(server.directory()).build())
                .build()) {
            Acl notEng =
                    Acl.builder().permitUsers("ann", "bob").denyGroups("eng").build();
            fresh.put(Document.builder("memo://all/1", notEng).build());
            Sight.of(fresh, Identity.user("ann")).seesNothing();

            fresh.sources().sync("groups");

            Sight.of(fresh, Identity.user("ann")).seesNothing();
            Sight.of(fresh, Identity.user("bob")).seesOnly("memo://all/1");
        }
    }

    @Test
    void anOutageKeepsEveryGroup() {
        server.close();

        assertThat(synced.attempt().failure()).isPresent();

        assertThat(synced.memosOf("ann")).hasSize(4);
    }

    @Test
    void staysWithinTheDirectorysNamespace() {
        LdapDirectory other = TestDirectory.loggingIn(
                LdapDirectory.at(server.url("dc=example,dc=com")).namespace("other"), "service");
        synced.addMemo(
                "theirs",
                Acl.builder()
                        .permit(Principal.group("all").inNamespace("other"))
                        .build());

        synced.using(LdapGroups.builder(other).build()).sync();

        assertThat(synced.memosOf("ann")).isEmpty();
        assertThat(synced.memosOf(Identity.of(Principal.user("ann").inNamespace("other"))))
                .containsOnly("theirs");
    }
}
