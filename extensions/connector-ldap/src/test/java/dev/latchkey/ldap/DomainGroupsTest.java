package dev.latchkey.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.listener.interceptor.InMemoryInterceptedSearchRequest;
import com.unboundid.ldap.sdk.LDAPException;
import com.unboundid.ldap.sdk.ResultCode;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DomainGroupsTest {
    private static final String ENG = "CORP\\eng";
    private static final String PLAN = "CORP\\plan";
    private static final String USERS = "CORP\\Domain Users";

    @AutoClose
    private final TestDomain domain = new TestDomain("CORP", 1);

    @AutoClose
    private final Synced synced =
            new Synced(LdapGroups.builder(domain.directory()).pageSize(2).build());

    DomainGroupsTest() throws Exception {}

    /** Ann is in the second slice of eng, and through that in plan. */
    @BeforeEach
    void populate() throws Exception {
        domain.addUser("ann", 1101);
        domain.addUser("bob", 1102);
        domain.addGroup("eng", domain.sid(1201), domain.sid(1), domain.sid(2), domain.sid(1101), domain.sid(3));
        domain.addGroup("plan", domain.sid(1202), domain.sid(1201));
        synced.addMemosFor(ENG, PLAN, USERS);
        synced.sync();
    }

    @Test
    void findsRangedNestedAndPrimaryGroupsUnderEachSpellingOfTheUser() {
        assertThat(synced.memosOf("corp\\ANN")).containsOnly(ENG, PLAN, USERS);
        assertThat(synced.memosOf("ann@corp.example.com")).containsOnly(ENG, PLAN, USERS);
        assertThat(synced.memosOf("CORP\\bob")).containsOnly(USERS);
        assertThat(synced.memosOf("ann@corp.example.org")).isEmpty();
    }

    @Test
    void givesSidsDnsNamesAndBuiltInAndWellKnownGroups() throws Exception {
        domain.addGroup("Users", "S-1-5-32-545", "S-1-5-11");
        String[] spellings = {
            domain.sid(1101),
            domain.sid(1202),
            "plan@corp.example.com",
            "BUILTIN\\Users",
            "S-1-5-32-545",
            "Everyone",
            "S-1-1-0",
            "NT AUTHORITY\\Authenticated Users"
        };
        synced.addMemosFor(spellings);

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).contains(spellings);
        assertThat(synced.memosOf("CORP\\stranger")).isEmpty();
    }

    @Test
    void anIdentityThatBringsAGroupIsInThoseAboveIt() {
        assertThat(synced.memosOf(Identity.user("guest").inGroups(ENG))).containsOnly(ENG, PLAN);
    }

    @Test
    void aDisabledAccountSeesNoSecureDocumentUntilItIsEnabled() throws Exception {
        synced.addMemo("own", Acl.builder().permitUsers("CORP\\ann").build());
        domain.set("ann", "userAccountControl", "514");

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).isEmpty();

        domain.set("ann", "userAccountControl", "512");
        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).contains("own", ENG);
    }

    @Test
    void aNewAccountWithAnOldNameInheritsNothing() throws Exception {
        domain.entries.delete("cn=ann");
        domain.addUser("ann", 1103);

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).containsOnly(USERS);
    }

    @Test
    void followsARenameAndANewPrimaryGroupThoughNoGroupHasChanged() throws Exception {
        domain.set("ann", "sAMAccountName", "anne");
        domain.set("bob", "primaryGroupID", "1202");

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).isEmpty();
        assertThat(synced.memosOf("CORP\\anne")).containsOnly(ENG, PLAN, USERS);
        assertThat(synced.memosOf("CORP\\bob")).containsOnly(PLAN);
    }

    @Test
    void aDistributionGroupGrantsNothingNorLeadsToAGroupThatDoes() throws Exception {
        domain.set("eng", "groupType", "2");

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).containsOnly(USERS);
    }

    @Test
    void aDeletedGroupStopsGrantingInTheNextPass() throws Exception {
        domain.entries.delete("cn=eng");

        synced.sync();

        assertThat(synced.memosOf("CORP\\ann")).containsOnly(USERS);
    }

    @Test
    void aGroupThatBreaksOffIsReportedAndKeepsDenying() {
        synced.addMemo(
                "denied", Acl.builder().permitGroups(USERS).denyGroups(ENG).build());
        domain.entries.onSearch(search -> {
            if (isForTheSecondSlice(search)) {
                throw new LDAPException(ResultCode.INSUFFICIENT_ACCESS_RIGHTS);
            }
        });

        assertThat(synced.attempt().rejections()).singleElement().asString().contains("cn=eng");

        assertThat(synced.memosOf("CORP\\ann")).doesNotContain("denied");
        assertThat(synced.memosOf("CORP\\bob")).contains("denied");
    }

    @Test
    void aMemberWhoMovesToAnEarlierSliceIsNotSkipped() {
        AtomicBoolean changed = new AtomicBoolean();
        domain.entries.onSearch(search -> {
            if (isForTheSecondSlice(search) && !changed.getAndSet(true)) {
                domain.setMembers("eng", domain.sid(2), domain.sid(1101), domain.sid(3));
            }
        });

        synced.sync();

        assertThat(changed).isTrue();
        assertThat(synced.memosOf("CORP\\ann")).contains(ENG);
    }

    @Test
    void aContactIsNoMemberAndAMemberWithoutItsSidIsReported() throws Exception {
        domain.set("plan", "member", "<GUID=0>;cn=contact");
        domain.set("eng", "member", "cn=bob");

        assertThat(synced.attempt().rejections()).hasSize(1);

        assertThat(synced.memosOf("CORP\\ann")).containsOnly(ENG, USERS);
    }

    @Test
    void twoDomainsShareEveryoneAndEachOthersMembers() throws Exception {
        try (TestDomain other = new TestDomain("LABS", 2)) {
            other.addUser("pat", 1101);
            domain.setMembers("plan", other.sid(1101));
            synced.addMemosFor("Everyone");

            synced.using(LdapGroups.builder(domain.directory(), other.directory())
                            .build())
                    .sync();

            assertThat(synced.memosOf("LABS\\pat")).containsOnly(PLAN, "Everyone");
            assertThat(synced.memosOf("CORP\\ann")).containsOnly(ENG, USERS, "Everyone");
        }
    }

    @Test
    void aGroupWhoseTypeCannotBeReadKeepsNoDeletedGroupAlive() throws Exception {
        domain.entries.withhold("cn=eng", "groupType");
        domain.entries.delete("cn=plan");

        assertThat(synced.attempt().rejections()).hasSize(1);

        assertThat(synced.memosOf("CORP\\ann")).containsOnly(ENG, USERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sAMAccountName", "objectSid"})
    void theMembersOfAGroupThatCannotBeIdentifiedSeeNoSecureDocument(String attribute) throws Exception {
        domain.addGroup("temps", domain.sid(1203), domain.sid(1102));
        synced.addMemo(
                "denied",
                Acl.builder().permitGroups(USERS).denyGroups("CORP\\temps").build());
        domain.entries.withhold("cn=temps", attribute);

        assertThat(synced.attempt().rejections()).hasSize(1);
        assertThat(synced.memosOf("CORP\\bob")).isEmpty();
        assertThat(synced.memosOf("CORP\\ann")).containsOnly(ENG, PLAN, USERS, "denied");

        domain.entries.disclose("cn=temps", attribute);
        synced.sync();
        assertThat(synced.memosOf("CORP\\bob")).containsOnly(USERS);
        assertThat(synced.memosOf("CORP\\ann")).contains("denied");
    }

    @Test
    void aGroupWhoseTypeWasNeverReadableDeniesByItsNameUntilItIsDeleted() throws Exception {
        domain.addGroup("temps", domain.sid(1203), domain.sid(1102));
        synced.addMemo(
                "denied",
                Acl.builder().permitGroups(USERS).denyGroups("CORP\\temps").build());
        domain.entries.withhold("cn=temps", "groupType");

        synced.attempt();
        assertThat(synced.memosOf("CORP\\bob")).containsOnly(USERS);

        domain.entries.delete("cn=temps");
        synced.sync();
        assertThat(synced.memosOf("CORP\\bob")).containsOnly(USERS, "denied");
    }

    private static boolean isForTheSecondSlice(InMemoryInterceptedSearchRequest search) {
        return search.getRequest().getAttributeList().contains("member;range=2-3");
    }
}
