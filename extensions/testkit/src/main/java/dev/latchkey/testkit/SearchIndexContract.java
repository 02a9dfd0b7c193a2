package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Section;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.limits.Limits;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** What every {@link SearchIndex} must do. A test class implements this, and so inherits the tests. */
public interface SearchIndexContract extends IndexRecordsContract, IndexGroupsContract, IndexCopiesContract {
    @Override
    SearchIndex newIndex() throws Exception;

    @Test
    default void givesBackADocumentAsItWasPutAndShowsItOnlyAfterACommit() throws Exception {
        Document document = document("a", Acl.builder().permitUsers("ann").build()).toBuilder()
                .text(
                        "Pay\nBands\nRest",
                        List.of(
                                new Section(0, 3, List.of("Pay"), Optional.empty()),
                                new Section(4, 9, List.of("Pay", "Bands"), Optional.of(Section.Place.page(2))),
                                new Section(10, 14, List.of("Rest"), Optional.of(Section.Place.anchor("rest")))))
                .date(Instant.EPOCH)
                .metadata("team", "hr")
                .displayUrl(Optional.of(Url.of("https://example.com/a")))
                .noArchive(true)
                .truncated(true)
                .language("en")
                .links(List.of(new Hyperlink(Url.of(url("b")), "bands")))
                .canonicalUrl(Optional.of(Url.of(url("a"))))
                .whyNoText(Optional.of("a part is encrypted"))
                .build();
        try (SearchIndex index = newIndex()) {
            index.put(document);
            assertEquals(Optional.of(document), index.get(document.url()));
            try (IndexSnapshot before = index.snapshot()) {
                index.commit();
                assertEquals(Optional.empty(), before.document(document.url()));
            }
            try (IndexSnapshot after = index.snapshot()) {
                assertEquals(Optional.of(document), after.document(document.url()));
            }
        }
    }

    @Test
    default void aHitHasItsSpellingsFragmentTimeAndLengthAlsoUnderANewAcl() throws Exception {
        Instant now = Instant.parse("2026-01-05T12:00:00Z");
        try (Appliance appliance = Appliance.builder()
                .index(newIndex())
                .clock(InstantSource.fixed(now))
                .build()) {
            appliance.put(Document.builder(url("a"), Access.PUBLIC)
                    .text("Pay bands")
                    .metadata("productName", "Kettle")
                    .displayUrl(Optional.of(Url.ofLink("https://example.com/app#/doc/42")))
                    .build());
            appliance.putAcl(url("a"), Acl.builder().permitUsers("ann").build());

            Hit hit = appliance
                    .search("inmeta:PRODUCTNAME=kettle", Identity.user("ann"))
                    .hits()
                    .get(0);

            assertEquals("productName", hit.metadata().spellingOf("productname"));
            assertEquals("https://example.com/app#/doc/42", hit.link());
            assertEquals(Optional.of(now), hit.indexed());
            assertEquals("Pay bands".length(), hit.textLength());
            assertEquals(
                    1,
                    appliance.catalog().list(Query.displayedAt(hit.link()), "").size());
            assertEquals(List.of(), appliance.catalog().list(Query.displayedAt("https://example.com/app"), ""));
        }
    }

    @Test
    default void aHitSaysWhetherItsTextWasCutAlsoUnderANewAcl() throws Exception {
        Limits limits = Limits.builder().textBytes(10).build();
        try (Appliance appliance =
                Appliance.builder().index(newIndex()).limits(limits).build()) {
            appliance.put(document("a", Access.PUBLIC), document("longer-than-fits", Access.PUBLIC));
            appliance.putAcl(
                    url("longer-than-fits"), Acl.builder().permitUsers("ann").build());

            assertEquals(
                    List.of(url("longer-than-fits")),
                    appliance.search("pay", Identity.user("ann")).hits().stream()
                            .filter(Hit::truncated)
                            .map(Hit::url)
                            .toList());
        }
    }

    @Test
    default void takesEveryChangeTwiceAsAfterACrash() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            for (int time = 0; time < 2; time++) {
                appliance.put(document("a", Access.PUBLIC), document("b", Access.PUBLIC));
                appliance.remove(url("b"), url("never"));
            }

            assertEquals(
                    OptionalLong.of(1),
                    appliance.search("pay", Identity.anonymous()).total());
        }
    }

    @Test
    default void aNameInUnknownCaseMeetsTheDeniesOfEverySpellingAndGainsNoPermit() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.putGroup(Principal.group("temps"), Principal.user("CORP\\pat"));
            appliance.put(
                    document(
                            "a",
                            Acl.builder()
                                    .permitGroups("staff")
                                    .denyUsers("pat@CORP")
                                    .build()),
                    document(
                            "b",
                            Acl.builder()
                                    .permitGroups("staff")
                                    .denyGroups("temps")
                                    .build()),
                    document(
                            "c",
                            Acl.builder()
                                    .permitGroups("temps")
                                    .permitUsers("CORP\\pat")
                                    .build()),
                    document(
                            "d",
                            Acl.builder()
                                    .permitGroups("staff")
                                    .denyUsers("CORP\\bob")
                                    .build()));
            Identity pat = Identity.user("CORP\\PAT").inGroups("staff");

            Sight.of(appliance, pat).seesOnly(url("a"), url("b"), url("d"));
            Sight.of(appliance, pat.inUnknownCase()).seesOnly(url("d"));
        }
    }

    @Test
    default void aHiddenDocumentLeavesNoTrace() throws Exception {
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            appliance.put(
                    document("open", Access.PUBLIC),
                    document("undecided", Access.SECURE),
                    document("secret", Acl.builder().permitUsers("ann").build()));
            Identity bob = Identity.user("bob");

            SearchResults results =
                    appliance.search(SearchRequest.of("pay").withTotal().withFacets(Facet.host()), bob);

            Sight.of(appliance, bob).seesOnly(url("open"));
            Sight.of(appliance, Identity.user("ann")).seesOnly(url("open"), url("secret"));
            assertEquals(OptionalLong.of(1), results.total());
            assertEquals(List.of(new Facet.Count("docs", 1)), results.facets().get(Facet.host()));
            assertEquals(List.of(), appliance.complete("secr", bob));
            assertEquals(Optional.empty(), appliance.didYouMean("secrat", bob));
            assertEquals(Optional.empty(), appliance.cachedCopy(url("secret"), bob));
        }
    }

    @Test
    default void aChangeToAFolderOrAGroupHoldsInTheNextSearch() throws Exception {
        Acl folder = Acl.builder()
                .permitGroups("hr")
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
        try (Appliance appliance = Appliance.builder().index(newIndex()).build()) {
            Sight ann = Sight.of(appliance, Identity.user("ann"));
            appliance.put(document("a", Acl.builder().inheritFrom(url("folder")).build()));
            appliance.putGroup(Principal.group("hr"), Principal.group("payroll"));
            appliance.putGroup(Principal.group("payroll"), Principal.user("ann"));
            ann.seesNothing();

            appliance.putAcl(url("folder"), folder);
            ann.seesOnly(url("a"));
            appliance.putGroup(Principal.group("payroll"));
            ann.seesNothing();

            appliance.putAcl(url("a"), Acl.builder().permitUsers("ann").build());
            ann.searching("pay").seesOnly(url("a"));
        }
    }

    @Test
    default void whatTheCrawlerHidesStaysHiddenUntilItIsPutAgain() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            Sight ann = Sight.of(appliance, Identity.user("ann"));
            appliance.put(document("a", Access.PUBLIC));

            index.hide(Url.of(url("a")));
            appliance.putAcl(url("a"), Acl.builder().permitUsers("ann").build());
            ann.seesNothing();

            appliance.put(document("a", Access.PUBLIC));
            ann.seesOnly(url("a"));
            Sight.of(appliance, Identity.anonymous()).seesNothing();
        }
    }

    @Test
    default void aParentIsInheritedFromButNeverFoundAndGoesLikeADocument() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            Sight ann = Sight.of(appliance, Identity.user("ann"));
            Url folder = Url.of(url("folder"));
            Acl forAnn = Acl.builder()
                    .permitUsers("ann")
                    .inheritance(Inheritance.CHILD_OVERRIDES)
                    .build();
            appliance.put(document("folder", Access.PUBLIC));
            appliance.put(document("a", Acl.builder().inheritFrom(url("folder")).build()));

            index.putParent(folder, forAnn);
            index.commit();
            ann.seesOnly(url("a"));

            index.remove(folder);
            index.commit();
            ann.seesNothing();

            index.putParent(folder, forAnn);
            index.hide(folder);
            index.commit();
            ann.seesNothing();

            index.putParent(folder, forAnn);
            appliance.putAcl(url("folder"), Acl.nobody());
            ann.seesNothing();
            index.removeAcl(folder);
            index.commit();
            ann.seesNothing();
        }
    }

    @Test
    default void hasAnIdOfItsOwnAndAcknowledgesNothingOnceClosed() throws Exception {
        SearchIndex index = newIndex();
        try (index;
                SearchIndex other = newIndex()) {
            assertNotEquals(index.id(), other.id());
        }

        assertThrows(Exception.class, () -> {
            index.put(document("a", Access.PUBLIC));
            index.commit();
        });
    }

    private static Document document(String name, Access access) {
        return Document.builder(url(name), access)
                .title("Title")
                .text("pay " + name)
                .build();
    }

    private static String url(String name) {
        return "test://docs/" + name;
    }
}
