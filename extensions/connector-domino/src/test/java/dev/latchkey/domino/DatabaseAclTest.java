package dev.latchkey.domino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.domino.Database.Document;
import dev.latchkey.domino.Database.Entry;
import dev.latchkey.domino.Database.Group;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatabaseAclTest extends AtAcme {
    private final Document memo = database.memo(1);

    @Test
    void twoPeopleWhoseLoginsAreSpellingsOfOneAccountAreBothShutOut() {
        database.person("corp\\dee", "CN=Dee One/O=Acme");
        database.person("dee@corp.example", "CN=Dee Two/O=Acme");
        database.person("eve@corp.example", "CN=Eve One/O=Acme");
        database.person("eve@corp.test", "CN=Eve Two/O=Acme");
        database.grant("CN=Dee Two/O=Acme", "READER");
        database.grant("CN=Eve Two/O=Acme", "READER");
        database.grant("-Default-", "NOACCESS");
        sync();

        latchkey.user("corp\\dee").seesNothing();
        latchkey.user("dee@corp.example").seesNothing();
        latchkey.user("eve@corp.example").seesNothing();
        latchkey.user("eve@corp.test").sees(server.urlOf(memo));
    }

    @Test
    void defaultAdmitsThePeopleOfTheDirectoryAndNobodyElse() {
        database.grant("Anonymous", "READER");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann", "bob", "cy");
        latchkey.user("stranger").seesNothing();
        latchkey.visitor().seesNothing();
    }

    @Test
    void aDepositorsOwnEntryBeatsAGroupOfManagers() {
        database.group("Managers", ANN, BOB);
        database.grant("Managers", "MANAGER");
        database.grant("ann lee/East/Sales/Acme", "DEPOSITOR");
        sync();

        assertThat(whoFinds(memo)).containsExactly("bob", "cy");
    }

    @Test
    void theHighestGroupCountsAndAnyGroupBeatsAWildcard() {
        database.group("Out", ANN, BOB);
        database.group("In", ANN);
        database.grant("Out", "NOACCESS");
        database.grant("In", "READER");
        database.grant("*/Acme", "EDITOR");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann", "cy");
    }

    @Test
    void aWildcardReachesLowerUnitsAndBeatsDefault() {
        database.grant("*/OU=Sales/O=Acme", "NOACCESS");
        sync();

        assertThat(whoFinds(memo)).containsExactly("cy");
    }

    @Test
    void rolesComeFromTheDecidingTierAlone() {
        database.group("Sales", "*/Sales/Acme");
        database.grant("Sales", "READER", "Pay");
        database.grant(ANN, "EDITOR");
        memo.readers("[PAY]");
        sync();

        assertThat(whoFinds(memo)).containsExactly("bob");
    }

    @Test
    void groupsNestInCyclesButNotThroughMailingLists() {
        database.grant("-Default-", "NOACCESS");
        database.group("A", "b", "Mail", ANN);
        database.group("B", "A", "Bob Ray/Sales/Acme");
        database.groups.put("Mail", new Group("mail-only", List.of(CY)));
        database.grant("A", "READER");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann", "bob");
    }

    @Test
    void aCommonNameAdmitsNobody() {
        database.grant("-Default-", "NOACCESS");
        database.grant("Ann Lee", "READER");
        database.group("In", "Bob Ray", CY);
        database.grant("In", "READER");
        sync();

        assertThat(whoFinds(memo)).containsExactly("cy");
    }

    @Test
    void aCommonNameOrAFormerNameStillShutsOut() {
        database.grant("Ann Lee", "NOACCESS");
        database.person("bob", BOB, "CN=Bob Old/O=Acme");
        database.group("Out", "Bob Old/Acme");
        database.grant("Out", "NOACCESS");
        sync();

        assertThat(whoFinds(memo)).containsExactly("cy");
    }

    @Test
    void anAlternateNameShutsOutDirectlyOrThroughAGroup() {
        database.alternateNames.put(ANN, "CN=Anna Li/O=Akme");
        database.alternateNames.put(BOB, "CN=Bo Rei/O=Akme");
        database.grant("Anna Li/Akme", "NOACCESS");
        database.group("Out", "CN=Bo Rei/O=Akme");
        database.grant("Out", "NOACCESS");
        sync();

        assertThat(whoFinds(memo)).containsExactly("cy");
    }

    @Test
    void aWildcardAdmitsAsAGroupButNotAsAPerson() {
        database.grant("-Default-", "NOACCESS");
        database.acl.put("*/Acme", new Entry("*/Acme", "PERSON", "READER", List.of()));
        database.acl.put("*/Sales/Acme", new Entry("*/Sales/Acme", "GROUP", "READER", List.of()));
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann", "bob");
    }

    @Test
    void aGroupThatTheDirectoryLacksLimitsWhatDefaultGives() {
        database.grant("Contractors", "NOACCESS");
        database.group("Staff", ANN);
        database.grant("Staff", "READER");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann");
    }

    @Test
    void aGroupThatHoldsAnUnlistedGroupLimitsWhatAWildcardGives() {
        database.group("Out", "Contractors");
        database.grant("Out", "NOACCESS");
        database.grant("*/Acme", "READER");
        database.grant(ANN, "READER");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann");
    }

    @Test
    void anEntryOfTheWrongTypeOrAnUnknownLevelAdmitsNobody() {
        database.grant("-Default-", "NOACCESS");
        database.group("Staff", BOB);
        database.acl.put(ANN, new Entry(ANN, "SERVER", "MANAGER", List.of()));
        database.acl.put("Staff", new Entry("Staff", "PERSON", "MANAGER", List.of()));
        database.grant(CY, "OWNER");
        sync();

        assertThat(whoFinds(memo)).isEmpty();
    }

    @Test
    void aDenyListBeatsAManagersOwnEntry() {
        database.grant(ANN, "MANAGER");
        database.groups.put("Terminations", new Group("deny-access", List.of(ANN)));
        sync();

        assertThat(whoFinds(memo)).containsExactly("bob", "cy");
    }

    @Test
    void aDenyListIsNotSkippedWhenOtherGroupsAreDeletedBetweenPages() {
        List.of("A", "B", "C", "E").forEach(database::group);
        database.groups.put("D", new Group("deny-access", List.of(ANN)));
        server.largestPage = 3;
        server.before("groups?start=2", () -> database.groups.keySet().removeAll(List.of("A", "B")));
        sync();

        assertThat(database.groups).hasSize(3);
        assertThat(whoFinds(memo)).containsExactly("bob", "cy");
    }
}
