package dev.latchkey.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ann and her group eng have moved from the domain OLD to CORP. Bob has always been in CORP. */
class SidHistoryTest {
    private static final String ANN = "CORP\\ann";
    private static final String BOB = "CORP\\bob";
    private static final String DOMAIN_LOCAL = "-2147483644";

    @AutoClose
    private final TestDomain corp = new TestDomain("CORP", 1);

    @AutoClose
    private final TestDomain old = new TestDomain("OLD", 2);

    @AutoClose
    private final Synced synced =
            new Synced(LdapGroups.builder(corp.directory()).build());

    private final String oldAnn = old.sid(2101);
    private final String oldEng = old.sid(2201);

    SidHistoryTest() throws Exception {}

    @BeforeEach
    void migrate() throws Exception {
        corp.addUser("ann", 1101);
        corp.addUser("bob", 1102);
        corp.addGroup("eng", corp.sid(1201), corp.sid(1101));
        corp.setHistory("ann", "S-1-5-21-7-7-7-7", oldAnn);
        corp.setHistory("eng", oldEng);
        synced.addMemosFor(oldAnn, oldEng);
    }

    @Test
    void anOldSidGrantsUntilItLeavesTheHistory() throws Exception {
        synced.sync();
        assertThat(synced.memosOf(ANN)).containsOnly(oldAnn, oldEng);
        assertThat(synced.memosOf(BOB)).isEmpty();

        corp.setHistory("ann");
        synced.sync();
        assertThat(synced.memosOf(ANN)).containsOnly(oldEng);
    }

    @Test
    void anOldSidDenies() {
        synced.addMemo("not ann", allBut(oldAnn));
        synced.addMemo("not eng", allBut(oldEng));

        synced.sync();

        assertThat(synced.memosOf(ANN)).doesNotContain("not ann", "not eng");
        assertThat(synced.memosOf(BOB)).containsOnly("not ann", "not eng");
    }

    @Test
    void theOldSidOfADistributionGroupGrantsNothing() throws Exception {
        corp.set("eng", "groupType", "2");

        synced.sync();

        assertThat(synced.memosOf(ANN)).containsOnly(oldAnn);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGroupThatTheOldDomainStillHasHoldsItsOldAndNewMembers(boolean oldIsFirst) throws Exception {
        old.addUser("pat", 2102);
        old.addGroup("eng", oldEng, old.sid(2102));
        synced.addMemosFor("OLD\\eng", "CORP\\eng");

        syncBoth(oldIsFirst);

        assertThat(synced.memosOf("OLD\\pat")).containsOnly(oldEng, "OLD\\eng");
        assertThat(synced.memosOf(ANN)).containsOnly(oldAnn, oldEng, "OLD\\eng", "CORP\\eng");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOldSidLeadsToDomainLocalGroupsAndToNoOthers(boolean oldIsFirst) throws Exception {
        old.addUser("ann", 2101);
        old.addGroup("eng", oldEng);
        old.addGroup("global", old.sid(2202), oldAnn, oldEng);
        old.addGroup("local", old.sid(2203), oldEng);
        old.set("local", "groupType", DOMAIN_LOCAL);
        synced.addMemosFor("OLD\\global", "OLD\\local", "OLD\\Domain Users");

        syncBoth(oldIsFirst);

        assertThat(synced.memosOf(ANN)).containsOnly(oldAnn, oldEng, "OLD\\local");
        assertThat(synced.memosOf("OLD\\ann")).containsOnly(oldAnn, "OLD\\global", "OLD\\Domain Users");
    }

    @Test
    void aDisabledOldAccountDoesNotBarTheSearcherWhoHasItsSid() throws Exception {
        old.addUser("ann", 2101);
        old.set("ann", "userAccountControl", "514");

        syncBoth(true);

        assertThat(synced.memosOf(ANN)).containsOnly(oldAnn, oldEng);
        assertThat(synced.memosOf(Identity.user(oldAnn))).containsOnly(oldAnn);
        assertThat(synced.memosOf("OLD\\ann")).isEmpty();
    }

    private void syncBoth(boolean oldIsFirst) {
        LdapGroups.Builder both = oldIsFirst
                ? LdapGroups.builder(old.directory(), corp.directory())
                : LdapGroups.builder(corp.directory(), old.directory());
        synced.using(both.build()).sync();
    }

    private static Acl allBut(String group) {
        return Acl.builder().permitGroups("Everyone").denyGroups(group).build();
    }
}
