package dev.latchkey.testkit;

import static dev.latchkey.testkit.IndexDriver.ANN;
import static dev.latchkey.testkit.IndexDriver.BOB;
import static dev.latchkey.testkit.IndexDriver.CRM;
import static dev.latchkey.testkit.IndexDriver.FEED;
import static dev.latchkey.testkit.IndexDriver.WIKI;
import static dev.latchkey.testkit.IndexDriver.document;
import static dev.latchkey.testkit.IndexDriver.forUser;
import static dev.latchkey.testkit.IndexDriver.put;
import static dev.latchkey.testkit.IndexDriver.url;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.authz.InstantRule;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.query.Query;
import dev.latchkey.source.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The part of the {@link SearchIndexContract} on what a URL holds, and on which source wrote it. */
public interface IndexRecordsContract {
    /** A new, empty index, which the test closes. */
    SearchIndex newIndex() throws Exception;

    @Test
    default void keepsTheSourceAndNotesOfEachPart() throws Exception {
        Notes notes =
                new Notes(Metadata.builder().add("team", "hr").build(), Optional.of(url("shown")), true, true, false);
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    new IndexChange.PutDocument(WIKI, StoredDocument.of(document("a", Access.PUBLIC)), notes, Set.of()),
                    new IndexChange.PutAcl(CRM, url("a"), forUser("ann")),
                    new IndexChange.PutCrawlOrder(FEED, url("a"), notes));

            List<UrlRecord.Slot> slots = index.record("a").slots();
            assertEquals(new UrlRecord.Slot(Part.DOCUMENT, WIKI, AccessRef.PUBLIC, notes), slots.get(0));
            assertEquals(CRM, slots.get(1).source());
            assertTrue(slots.get(1).access().isAcl());
            assertEquals(new UrlRecord.Slot(Part.CRAWL_ORDER, FEED, AccessRef.SECURE, notes), slots.get(2));
        }
    }

    @Test
    default void aGivenAclOutlivesEveryVersionThatDoesNotDisplaceIt() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    new IndexChange.PutAcl(Source.HOST, url("a"), forUser("ann")),
                    put(WIKI, "a", Access.PUBLIC),
                    new IndexChange.Remove(url("a"), Part.DOCUMENT),
                    put(WIKI, "a", forUser("bob"), Part.SOURCE_ACL));
            index.assertSees(ANN, "a");
            index.assertSees(BOB);

            index.commit(put(WIKI, "a", forUser("bob"), Part.HOST_ACL));
            index.assertSees(ANN);
            index.assertSees(BOB, "a");
        }
    }

    @Test
    default void theLaterOfTheHostsAclAndASourcesIsInForceUntilItIsWithdrawn() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(put(WIKI, "a", Access.PUBLIC), new IndexChange.PutAcl(Source.HOST, url("a"), forUser("ann")));
            index.commit(new IndexChange.PutAcl(WIKI, url("a"), forUser("bob")));
            index.assertSees(ANN);
            index.assertSees(BOB, "a");

            index.commit(new IndexChange.RemoveAcl(WIKI, url("a")));
            index.assertSees(ANN, "a");
            index.assertSees(BOB);

            index.commit(new IndexChange.RemoveAcl(Source.HOST, url("a")));
            index.assertSees(Identity.anonymous(), "a");
        }
    }

    @Test
    default void eachSourceWithdrawsOnlyItsOwnAcl() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(put(WIKI, "a", Access.PUBLIC), new IndexChange.PutAcl(FEED, url("a"), forUser("ann")));
            index.commit(new IndexChange.PutAcl(WIKI, url("a"), forUser("bob")));
            index.assertSees(ANN);

            index.commit(new IndexChange.RemoveAcl(WIKI, url("a")), new IndexChange.RemoveAcl(WIKI, url("a")));
            index.assertSees(ANN, "a");
            index.assertSees(BOB);
        }
    }

    @Test
    default void givesBackTheOriginalWithItsOwnAccessAndNeverSearchesIt() throws Exception {
        Document original =
                document("a", Access.PUBLIC).toBuilder().text("confidential").build();
        Document indexed = document("a", forUser("bob"));
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.write(
                    new IndexChange.PutDocument(WIKI, new StoredDocument(indexed, original), Notes.NONE, Set.of()),
                    put(WIKI, "b", forUser("bob")));
            assertEquals(
                    Optional.of(new StoredDocument(indexed, original)),
                    index.index().stored(url("a")));

            index.commit(
                    new IndexChange.PutAcl(Source.HOST, url("a"), forUser("ann")),
                    new IndexChange.PutAcl(Source.HOST, url("b"), forUser("ann")));
            assertEquals(
                    Optional.of(new StoredDocument(document("a", forUser("ann")), original)),
                    index.index().stored(url("a")));
            assertEquals(
                    Optional.of(new StoredDocument(document("b", forUser("ann")), document("b", forUser("bob")))),
                    index.index().stored(url("b")));
            assertEquals(List.of(), index.list(new RecordFilter.Matching(Query.parse("confidential"))));
        }
    }

    @Test
    default void anOwnAclDoesNotReturnOnceAnAclGivenOverItIsWithdrawn() throws Exception {
        StoredDocument hooked = new StoredDocument(document("a", forUser("bob")), document("a", forUser("pat")));
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    new IndexChange.PutDocument(WIKI, hooked, Notes.NONE, Set.of()), put(WIKI, "b", forUser("bob")));

            for (String name : List.of("a", "b")) {
                index.commit(
                        new IndexChange.PutAcl(WIKI, url(name), forUser("ann")),
                        new IndexChange.RemoveAcl(WIKI, url(name)));
                assertEquals(
                        Optional.of(StoredDocument.of(document(name, Access.SECURE))),
                        index.index().stored(url(name)));
            }
            index.assertSees(BOB);
        }
    }

    @Test
    default void anErasedUrlRefusesDocumentsAndDeniesItsHeirsUntilItIsAllowed() throws Exception {
        Acl folder = Acl.builder()
                .permitUsers("ann")
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(WIKI, "a", folder),
                    put(
                            WIKI,
                            "a/b",
                            Acl.builder().inheritFrom(url("a").toString()).build()));

            index.write(new IndexChange.Erase(url("a")));
            assertEquals(Optional.empty(), index.index().stored(url("a")));
            assertThrows(IllegalArgumentException.class, () -> index.write(put(WIKI, "a", Access.PUBLIC)));
            assertThrows(
                    IllegalArgumentException.class,
                    () -> index.write(new IndexChange.PutParent(WIKI, url("a"), folder, Notes.NONE, Set.of())));
            index.commit();
            index.index().purgeErased();
            index.assertSees(ANN);
            assertEquals(Decision.DENY, index.explain("a/b", ANN).decision());
            assertEquals(List.of("a"), index.list(RecordFilter.Fixed.ERASED));

            index.commit(new IndexChange.Remove(url("a"), Part.ERASURE), put(WIKI, "a", folder));
            index.assertSees(ANN, "a", "a/b");
            assertEquals(List.of(), index.list(RecordFilter.Fixed.ERASED));
        }
    }

    @Test
    default void aCrawledPageBelongsToTheConnectorThatOrderedItUntilTheOrderIsWithdrawn() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(new IndexChange.PutCrawlOrder(WIKI, url("a"), Notes.NONE));
            assertEquals(Optional.empty(), index.read(snapshot -> snapshot.access(url("a"))));

            index.commit(put(Source.CRAWL, "a", Access.SECURE));
            assertEquals(Optional.empty(), index.read(snapshot -> snapshot.connectorOf(url("a"))));

            index.commit(new IndexChange.PutCrawlOrder(
                    WIKI, url("a"), new Notes(Metadata.empty(), Optional.empty(), true, false, false)));
            assertEquals(Optional.of("wiki"), index.read(snapshot -> snapshot.connectorOf(url("a"))));
            assertEquals(List.of("a"), index.list(new RecordFilter.OwnedBy(WIKI)));

            index.commit(new IndexChange.PutCrawlOrder(FEED, url("a"), Notes.NONE));
            assertEquals(Optional.of("wiki"), index.read(snapshot -> snapshot.connectorOf(url("a"))));

            index.commit(new IndexChange.RemoveCrawlOrder(WIKI, url("a")));
            assertEquals(List.of("a"), index.list(new RecordFilter.OwnedBy(FEED)));

            index.commit(new IndexChange.RemoveCrawlOrder(FEED, url("a")));
            assertEquals(Optional.empty(), index.read(snapshot -> snapshot.connectorOf(url("a"))));
            assertEquals(List.of("a"), index.list(new RecordFilter.OwnedBy(Source.CRAWL)));
        }
    }

    @Test
    default void aConnectorsRuleDecidesOnlyThatConnectorsDocuments() throws Exception {
        AuthzRule live =
                AuthzRule.oneByOne("live", (identity, url) -> identity.equals(ANN) ? Decision.PERMIT : Decision.DENY);
        InstantRule instant = (identity, document) -> identity.equals(BOB) ? Decision.PERMIT : Decision.DENY;
        AuthzTable table = AuthzTable.aclsOnly().withConnectorRule("wiki", live).withConnectorRule("crm", instant);
        try (IndexDriver index = new IndexDriver(newIndex(), table)) {
            index.commit(
                    put(WIKI, "wiki", Access.SECURE),
                    put(CRM, "crm", Access.SECURE),
                    put(Source.feed("wiki"), "fed", Access.SECURE),
                    put(Source.HOST, "own", Access.SECURE));

            index.assertSees(ANN, "wiki");
            index.assertSees(BOB, "crm");
        }
    }

    @Test
    default void attributingARecordMovesItFromTheHostToItsSource() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(
                    put(Source.HOST, "a", Access.PUBLIC),
                    new IndexChange.PutAcl(Source.HOST, url("a"), forUser("ann")));

            index.commit(
                    new IndexChange.Attribute(url("a"), Part.DOCUMENT, WIKI, Notes.NONE),
                    new IndexChange.Attribute(url("a"), Part.HOST_ACL, WIKI, Notes.NONE),
                    new IndexChange.Attribute(url("never"), Part.DOCUMENT, WIKI, Notes.NONE));

            assertEquals(List.of("a"), index.list(RecordFilter.Fixed.ALL));
            assertEquals(Optional.of("wiki"), index.read(snapshot -> snapshot.connectorOf(url("a"))));
            assertEquals(
                    Optional.of(WIKI), index.record("a").slot(Part.SOURCE_ACL).map(UrlRecord.Slot::source));
            index.assertSees(ANN, "a");
            index.assertSees(BOB);
        }
    }

    @Test
    default void listsRecordsPageByPageInTheOrderOfTheirUrlsWhoeverMayReadThem() throws Exception {
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(put(WIKI, "g", Access.SECURE), put(WIKI, "b", Acl.nobody()), put(WIKI, "gone", Access.PUBLIC));
            index.commit(
                    put(Source.connector("wiki2"), "a", Access.PUBLIC),
                    put(WIKI, "c", Access.PUBLIC),
                    new IndexChange.Hide(url("c")),
                    new IndexChange.PutAcl(WIKI, url("d"), Acl.nobody()),
                    new IndexChange.Erase(url("e")),
                    new IndexChange.PutParent(WIKI, url("f"), Acl.nobody(), Notes.NONE, Set.of()),
                    new IndexChange.Remove(url("gone"), Part.DOCUMENT),
                    new IndexChange.Hide(url("never")));
            index.write(put(WIKI, "uncommitted", Access.PUBLIC));

            assertEquals(List.of("a", "b", "c", "d", "e", "f", "g"), index.list(RecordFilter.Fixed.ALL));
            assertEquals(List.of("b", "c", "f", "g"), index.list(new RecordFilter.OwnedBy(WIKI)));
            assertEquals(List.of("e"), index.list(RecordFilter.Fixed.ERASED));
            assertEquals(List.of("a", "b", "g"), index.list(new RecordFilter.Matching(Query.parse("pay"))));
            assertEquals(List.of("a", "b", "g"), index.list(new RecordFilter.Matching(Query.allOf())));
        }
    }

    @Test
    default void theCommitNumberOnlyRisesAndNeedsNoOtherChange() throws Exception {
        try (SearchIndex index = newIndex()) {
            assertEquals(0, index.commitNumber());

            index.commit(7);
            assertEquals(7, index.commitNumber());

            index.put(document("a", Access.PUBLIC));
            index.commit();
            index.commit(3);
            assertEquals(7, index.commitNumber());
        }
    }

    @Test
    default void rederivingARecordChangesNothingThatItHolds() throws Exception {
        StoredDocument stored = new StoredDocument(document("a", forUser("ann")), document("a", Access.PUBLIC));
        try (IndexDriver index = new IndexDriver(newIndex())) {
            index.commit(new IndexChange.PutDocument(WIKI, stored, Notes.NONE, Set.of()));
            UrlRecord before = index.record("a");

            index.commit(new IndexChange.Rederive(url("a")), new IndexChange.Rederive(url("never")));

            assertEquals(before, index.record("a"));
            assertEquals(Optional.of(stored), index.index().stored(url("a")));
            assertEquals(List.of("a"), index.list(RecordFilter.Fixed.ALL));
            assertEquals(List.of(), index.list(RecordFilter.Fixed.OUTDATED));
            index.assertSees(ANN, "a");
        }
    }
}
