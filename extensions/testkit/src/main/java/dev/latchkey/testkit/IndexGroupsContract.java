package dev.latchkey.testkit;

import static dev.latchkey.testkit.IndexDriver.ANN;
import static dev.latchkey.testkit.IndexDriver.BOB;
import static dev.latchkey.testkit.IndexDriver.CRM;
import static dev.latchkey.testkit.IndexDriver.FEED;
import static dev.latchkey.testkit.IndexDriver.WIKI;
import static dev.latchkey.testkit.IndexDriver.put;
import static dev.latchkey.testkit.IndexDriver.url;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.authz.Candidate;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.Source;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The part of the {@link SearchIndexContract} on groups, which belong to their sources. */
public interface IndexGroupsContract {
    /** A new, empty index, which the test closes. */
    SearchIndex newIndex() throws Exception;

    @Test
    default void aGroupHasTheMembersOfAllItsSourcesAndEachWithdrawsOnlyItsOwn() throws Exception {
        StoredGroup ofHost = StoredGroup.ofHost(Principal.group("hr"));
        StoredGroup ofFeed = new StoredGroup(Principal.group("hr"), Source.groupFeed("people"), true);
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(FEED, "a", forGroup("hr")),
                    members(ofHost, Principal.user("ann")),
                    members(ofFeed, Principal.user("bob")));
            index.assertSees(ANN, "a");
            index.assertSees(BOB, "a");
            assertEquals(Set.of(ofHost, ofFeed), index.groups());
            assertEquals(Set.of(ofFeed), index.read(snapshot -> snapshot.groupsListing(BOB.names())));

            index.commit(members(ofFeed));
            index.assertSees(ANN, "a");
            index.assertSees(BOB);
            assertEquals(Set.of(ofHost), index.groups());
        }
    }

    @Test
    default void aNameThatIgnoresCaseReplacesOnlyItsOwnSourcesSpellings() throws Exception {
        StoredGroup anyCase = new StoredGroup(Principal.group("hr").ignoringCase(), WIKI, false);
        try (IndexDriver index = new IndexDriver(newIndex())) {
            Principal ann = Principal.user("ann");
            index.commit(
                    members(local(WIKI, "hr"), ann), members(local(WIKI, "HR"), ann), members(local(CRM, "HR"), ann));
            assertEquals(Set.of(local(WIKI, "hr"), local(WIKI, "HR"), local(CRM, "HR")), index.groups());

            index.commit(members(anyCase, ann));
            assertEquals(Set.of(anyCase, local(CRM, "HR")), index.groups());

            index.commit(members(local(WIKI, "Hr"), ann));
            assertEquals(Set.of(local(WIKI, "Hr"), local(CRM, "HR")), index.groups());
        }
    }

    @Test
    default void aConnectorsGroupGrantsOnlyOnItsOwnDocumentsUntilItIsMadeGlobal() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(WIKI, "wiki", forGroup("hr")),
                    put(CRM, "crm", forGroup("hr")),
                    put(Source.CRAWL, "file", forGroup("hr")),
                    members(local(WIKI, "hr"), Principal.user("ann")));
            index.assertSees(ANN, "wiki");
            assertEquals(Decision.DENY, index.explain("file", ANN).decision());

            index.commit(members(new StoredGroup(Principal.group("hr"), WIKI, true), Principal.user("ann")));
            index.assertSees(ANN, "crm", "file", "wiki");
        }
    }

    @Test
    default void membershipThroughAConnectorsGroupGrantsOnlyOnThatConnectorsDocuments() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(WIKI, "wiki", forGroup("staff")),
                    put(WIKI, "wiki-sales", forGroup("sales")),
                    put(CRM, "crm-sales", forGroup("sales")),
                    put(Source.HOST, "own", forGroup("staff")),
                    members(StoredGroup.ofHost(Principal.group("writers")), Principal.user("ann")),
                    members(local(WIKI, "editors"), Principal.group("writers")),
                    members(StoredGroup.ofHost(Principal.group("staff")), Principal.group("editors")),
                    members(local(CRM, "sales"), Principal.group("editors")));

            index.assertSees(ANN, "wiki");
        }
    }

    @Test
    default void aConnectorsGroupDeniesOnEveryDocumentAlsoThroughNesting() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(
                            Source.HOST,
                            "direct",
                            Acl.builder()
                                    .permitUsers("ann", "bob")
                                    .denyGroups("temps")
                                    .build()),
                    put(
                            WIKI,
                            "nested",
                            Acl.builder()
                                    .permitUsers("ann", "bob")
                                    .denyGroups("outsiders")
                                    .build()),
                    members(local(WIKI, "temps"), Principal.user("ann")),
                    members(local(CRM, "outsiders"), Principal.group("temps")));

            index.assertSees(ANN);
            index.assertSees(BOB, "direct", "nested");
        }
    }

    @Test
    default void anInheritedAclCountsTheGroupsOfTheDocumentsConnector() throws Exception {
        Acl folder = Acl.builder()
                .permitGroups("hr")
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
        Acl heir = Acl.builder().inheritFrom(url("folder").toString()).build();
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    new IndexChange.PutAcl(WIKI, url("folder"), folder),
                    put(WIKI, "wiki", heir),
                    put(CRM, "crm", heir),
                    members(local(WIKI, "hr"), Principal.user("ann")),
                    members(local(CRM, "hr"), Principal.user("bob")));

            index.assertSees(ANN, "wiki");
            index.assertSees(BOB, "crm");
        }
    }

    @Test
    default void aRuleIsGivenAConnectorsGroupsOnlyWithThatConnectorsDocuments() throws Exception {
        AuthzRule forHr = (identity, batch) -> identity.groups().contains(Principal.group("hr"))
                ? batch.stream().collect(Collectors.toMap(Candidate::url, document -> Decision.PERMIT))
                : Map.of();
        try (IndexDriver index =
                new IndexDriver(newIndex(), AuthzTable.builder().add(forHr).build())) {
            index.commit(
                    put(WIKI, "wiki", Access.SECURE),
                    put(CRM, "crm", Access.SECURE),
                    put(Source.HOST, "own", Access.SECURE),
                    members(local(WIKI, "hr"), Principal.user("ann")));

            index.assertSees(ANN, "wiki");
        }
    }

    private static StoredGroup local(Source connector, String name) {
        return new StoredGroup(Principal.group(name), connector, false);
    }

    private static IndexChange members(StoredGroup group, Principal... members) {
        return new IndexChange.PutGroup(group, Set.of(members));
    }

    private static Acl forGroup(String name) {
        return Acl.builder().permitGroups(name).build();
    }
}
