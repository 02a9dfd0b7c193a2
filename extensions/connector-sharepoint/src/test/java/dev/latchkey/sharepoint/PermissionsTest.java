package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionsTest extends OnASite {
    @Test
    void limitedAccessGrantsNothing() {
        site.item(library, "a.txt", "apples");
        Thing shared = site.item(library, "b.txt", "pears");
        site.grant(shared, bob, Site.READ);
        site.grant(site.top, bob, Site.LIMITED_ACCESS);
        sync();

        assertFinds(BOB, shared);
    }

    @Test
    void breakingAndRestoringInheritanceDownloadsNothing() {
        Thing folder = folder(library, "Pay");
        Thing file = site.item(folder(folder, "Old"), "a.txt", "apples");
        sync();

        site.grant(folder, bob, Site.READ);
        assertThat(sync().indexed()).isZero();
        assertThat(server.requests).noneMatch(request -> request.contains("$value"));
        assertFinds(ANN);
        assertFinds(BOB, file);

        site.inherit(folder);
        sync();
        assertFinds(ANN, file);
        assertFinds(BOB);
    }

    @Test
    void aRedefinedLevelAppliesToSitesAndItemsAlike() {
        site.item(library, "a.txt", "apples");
        site.grant(site.item(list, "Case", "pears"), ann, Site.READ);
        sync();

        site.redefine(Site.READ, Site.LIMITED_RIGHTS);
        sync();

        assertFinds(ANN);
    }

    @Test
    void whoIsRemovedFromASiteOrFromAllLosesTheItemsOfWhichTheLogSaysNothing() {
        Thing file = site.item(library, "a.txt", "apples");
        site.grant(file, ann, Site.READ);
        site.grant(file, bob, Site.READ);
        sync();

        site.revoke(site.top, ann);
        sync();
        assertFinds(ANN);
        assertFinds(BOB, file);

        site.remove(bob);
        sync();
        assertFinds(BOB);
    }

    @Test
    void aListThatTurnsToOwnItemsHidesThoseOfOthersEvenBeforeItIsListedAgain() {
        site.item(list, "Case", "apples");
        sync();

        site.update(list, changed -> changed.ownItemsOnly = true);
        server.refuse("/items?", 429);

        assertThat(attempt().failure()).isPresent();
        assertFinds(ANN);
    }

    @Test
    void aSiteGroupFollowsItsMembersAndIsNoGroupOfTheDirectory() {
        int visitors = site.siteGroup("Visitors");
        site.grant(site.top, visitors, Site.READ);
        site.join(visitors, bob);
        site.join(visitors, site.directoryGroup("CORP\\Payroll"));
        Thing file = site.item(library, "a.txt", "apples");
        sync();
        assertFinds("CORP\\Bob", file);

        site.leave(visitors, bob);
        sync();

        sightOf(BOB, "Visitors", String.valueOf(visitors)).seesNothing();
        sightOf(BOB, "corp\\payroll").seesOnly(server.keyOf(file));
    }

    @Test
    void administratorsReadEverythingUnlessThePolicyDeniesThem() {
        Thing file = site.item(library, "a.txt", "apples");
        site.isolate(file);
        site.administrators.addAll(List.of(ann, bob));
        Acl policy = Acl.builder()
                .denyUsers("CORP\\BOB")
                .permitGroups("corp\\auditors")
                .build();
        connect(server.connector().webApplicationPolicy(policy).build());
        sync();

        assertFinds(ANN, file);
        assertFinds(BOB);
        sightOf("corp\\cy", "corp\\auditors").seesOnly(server.keyOf(file));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whereReadersSeeOnlyTheirOwnItemsAnAuthorMustStillBeAReader(boolean oldServer) {
        server.old = oldServer;
        list.ownItemsOnly = true;
        Thing anns = site.item(folder(list, "Open"), "Ann's", "apples");
        anns.author = ANN;
        Thing bobs = site.item(list, "Bob's", "pears");
        bobs.author = BOB;
        site.grant(site.top, site.user("corp\\editor"), Site.EDIT);
        site.grant(site.top, site.user("corp\\owner"), Site.FULL_CONTROL);
        sync();

        assertFinds(ANN, anns);
        assertFinds(BOB);
        assertFinds("corp\\editor");
        assertFinds("corp\\owner", anns, bobs);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1; i:0#.w|corp\\cy; Cy; CORP\\cy; none; true",
                "1; CORP\\cy; Cy; corp\\cy; none; true",
                "1; i:0#.f|partners|cy; Cy; partners:cy; none; true",
                "1; i:0#.f|partners|cy; Cy; cy; none; false",
                "1; i:0#.f|membership|cy@example.com; Cy; cy@example.com; none; true",
                "1; i:05.t|adfs|cy@example.com; Cy; adfs:cy@example.com; none; true",
                "1; i:0i.t|adfs|cy@example.com; Cy; cy@example.com; none; false",
                "4; c:0+.w|s-1-5-21-7; CORP\\hr; cy; corp\\hr; true",
                "4; c:0+.w|s-1-5-21-7; hr; cy; S-1-5-21-7; true",
                "4; c:0+.w|s-1-5-21-7; hr; cy; hr; false",
                "4; c:0(.s|true; Jeder; cy; Everyone; true",
                "4; c:0!.s|windows; All; cy; NT AUTHORITY\\Authenticated Users; true",
                "4; c:0-.f|rolemanager|spo-grid-all-users/0a1b; Jeder; cy; Everyone except external users; true",
                "4; c:0-.f|rolemanager|spo-grid-all-users/0a1b; Jeder; cy; rolemanager:spo-grid-all-users/0a1b; true",
                "4; c:0-.f|rolemanager|spo-grid-all-users/0a1b; Jeder; guest; Everyone; false",
                "4; c:0-.f|roles|sales; Sales; cy; roles:sales; true",
                "4; c:0t.c|tenant|0a1b; Sales; cy; 0a1b; true",
                "4; c:0o.c|federateddirectoryclaimprovider|0a1b_o; Owners; cy; 0a1b; false",
                "4; c:0z.c|custom|sales; sales; cy; sales; false"
            })
    void aClaimNamesWhomItMeansAndNobodyElse(
            int type, String login, String title, String user, String group, boolean reads) {
        site.item(library, "a.txt", "apples");
        site.grant(site.top, site.member(type, login, title), Site.READ);
        connect(server.connector().directoryProvider("membership").build());
        sync();

        assertThat(sightOf(user, group).urls()).hasSize(reads ? 1 : 0);
    }

    @Test
    void aPolicyThatNamesNoNamespaceDeniesInThatOfTheConnector() {
        Thing file = site.item(library, "a.txt", "apples");
        connect(server.connector()
                .namespace("Europe")
                .webApplicationPolicy(
                        Acl.builder().denyGroups("CORP\\contractors").build())
                .build());
        sync();

        Identity employee = Identity.of(Principal.user(ANN).inNamespace("Europe"));
        latchkey.as(employee).seesOnly(server.keyOf(file));
        latchkey.as(employee.inGroups("CORP\\contractors")).seesNothing();
    }

    @Test
    void aSiteThatBecomesRestrictedIsHiddenWhileItsGroupsAreNotNamed() {
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        site.restricted = true;
        assertThat(attempt().failure()).get().asString().contains("restrictAccessTo");
        assertFinds(ANN);
        assertThat(syncFully().failure()).isPresent();
        assertThat(indexed()).isOne();

        site.restricted = false;
        sync();
        assertFinds(ANN, file);
    }

    @Test
    void aRestrictedSiteShowsItsDocumentsOnlyToReadersInItsGroups() {
        site.restricted = true;
        Thing file = site.item(library, "a.txt", "apples");
        site.administrators.add(site.user("corp\\admin"));
        connect(server.connector().restrictAccessTo("0a1b", "2C3D").build());
        sync();

        sightOf(ANN, "2c3d").seesOnly(server.keyOf(file));
        sightOf("corp\\admin", "0a1b").seesOnly(server.keyOf(file));
        sightOf(BOB, "0a1b").seesNothing();
        assertFinds(ANN);
        assertFinds("corp\\admin");
    }

    @Test
    void namesAreInTheNamespaceThatTheHostGives() {
        Thing file = site.item(library, "a.txt", "apples");
        connect(server.connector().namespace("Europe").build());
        sync();

        assertFinds(ANN);
        latchkey.as(Identity.of(Principal.user(ANN).inNamespace("Europe"))).seesOnly(server.keyOf(file));
    }
}
