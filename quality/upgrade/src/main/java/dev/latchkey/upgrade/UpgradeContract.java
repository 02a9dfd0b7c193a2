package dev.latchkey.upgrade;

import static dev.latchkey.upgrade.Company.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.OrphanedConnector;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** What must hold once an index and a crawl state of format 1, as {@link FixtureWriter} wrote them, are opened for writing. */
public abstract class UpgradeContract {
    /** No full pass is due yet, and the last crawl is too long ago to be resumed. */
    static final Instant OPENED = Company.WRITTEN.plus(Duration.ofHours(2));

    private static final int CRAWLED_PAGES = 9;

    private static final Map<String, String> SOURCES = Map.of(
            "crawl", "members/minutes members/plain press/release share/hr/pay www/ www/given www/old www/tagged",
            "feed catalog", "catalog/ordered",
            "feed crm", "crm/account crm/contract crm/lead crm/prices",
            "connector wiki", "wiki/draft wiki/home wiki/partners",
            "connector archive", "archive/charter",
            "host", "files/audit files/budget files/memo files/style");

    private final Company company = new Company();

    /** Opens this test's own copy of the index, and the same copy each time. */
    protected abstract SearchIndex openIndex() throws IOException;

    /** The same for the crawl state. */
    protected abstract CrawlState openState() throws IOException;

    @Test
    void eachUserFindsTheSameDuringAndAfterReindexingAndAfterARestart() throws Exception {
        try (Appliance appliance = open()) {
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
            appliance.awaitReindexing();
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
        }
        try (Appliance appliance = open()) {
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
        }
    }

    @Test
    void eachDocumentHasItsSource() throws Exception {
        try (Appliance appliance = open()) {
            assertEachDocumentHasItsSource(appliance);
        }
    }

    @Test
    void nextPassesSkipWhatIsUnchangedAndBringBackWhatTheHostRemoved() throws Exception {
        try (Appliance appliance = open()) {
            assertOnlyWhatTheHostRemovedIsIndexedAgain(appliance);
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
        }
    }

    @Test
    void connectorsGoOnFromTheirCheckpoints() throws Exception {
        try (Appliance appliance = open()) {
            appliance.sources().sync("wiki");
            appliance.sources().sync("people");
        }
        assertThat(company.passes())
                .containsExactly("wiki from revision 7, last revision 7", "people from change 3, last change 3");
    }

    @Test
    void heldBackCheckpointIsReleasedAtTheThirdFailureCountingThoseBeforeTheUpgrade() throws Exception {
        try (Appliance appliance = open()) {
            appliance.sources().sync("archive");
            appliance.sources().sync("archive");
        }
        assertThat(company.passes())
                .containsExactly("archive from box 1, last box 2", "archive from box 2, last box 2");
    }

    @Test
    void pauseThatAConnectorAskedForIsKept() throws Exception {
        open().close();

        try (CrawlState state = openState()) {
            Ledger.Progress throttled = state.ledger().progressOf(Source.connector("throttled"));

            assertThat(throttled.pausedUntil().orElseThrow())
                    .isCloseTo(Company.WRITTEN.plus(Company.PAUSE), within(Duration.ofMinutes(1)));
        }
    }

    @Test
    void usersOfABarredDirectoryFindSecureDocumentsOnlyOnceItIsListed() throws Exception {
        try (Appliance appliance = open()) {
            appliance.sources().sync(Company.PARTNERS);
            assertThat(Readers.in(appliance)).doesNotContainKey("wiki/partners");

            company.repairPartners();
            appliance.sources().sync(Company.PARTNERS);
            assertThat(Readers.in(appliance)).containsEntry("wiki/partners", "pia");
        }
    }

    @Test
    void upgradeWithoutConnectorsKeepsTheirGroupsAndCheckpoints() throws Exception {
        try (Appliance bare =
                Appliance.builder().index(openIndex()).state(openState()).build()) {
            assertThat(Readers.in(bare)).isEqualTo(Readers.afterUpgrade());
            assertThat(bare.sources().orphans())
                    .extracting(OrphanedConnector::name)
                    .contains("archive", "partners", "people", "wiki");
        }
        try (Appliance appliance = open()) {
            appliance.sources().sync("wiki");
            assertThat(company.passes()).containsExactly("wiki from revision 7, last revision 7");
            assertOnlyWhatTheHostRemovedIsIndexedAgain(appliance);
        }
    }

    @Test
    void fullPassesDeleteTheDocumentsThatTheyOmit() throws Exception {
        company.delete("www/old", "wiki/draft");
        Map<String, String> expected = Readers.afterUpgrade();
        expected.keySet().removeAll(List.of("www/old", "wiki/draft", "crm/lead"));

        try (Appliance appliance = open()) {
            appliance.crawlOnce();
            appliance.sources().syncFully("wiki");
            Feed.crm(
                            FeedHeader.Type.FULL,
                            Feed.SALES_FOLDER,
                            Feed.ACCOUNT,
                            Feed.PRICES,
                            Feed.CONTRACT_ACL,
                            Feed.CONTRACT)
                    .sendTo(appliance);

            assertThat(Readers.in(appliance)).isEqualTo(expected);
        }
    }

    @Test
    void fullPassesWithdrawTheGroupsThatTheyOmit() throws Exception {
        try (Appliance appliance = open()) {
            company.delete("Readers", "temps");
            appliance.sources().syncFully("wiki");
            Feed.teams().sendTo(appliance);
            assertThat(Readers.in(appliance))
                    .containsEntry("wiki/home", "bob")
                    .containsEntry("share/hr/pay", "ann tim")
                    .doesNotContainKey("crm/account");

            company.delete("editors");
            appliance.sources().syncFully("wiki");
            assertThat(Readers.in(appliance)).doesNotContainKeys("wiki/home", "wiki/draft");
        }
    }

    @Test
    void fullPassesWithdrawTheAclsThatTheyOmit() throws Exception {
        company.delete("wiki/");
        Map<String, String> expected = Readers.afterUpgrade();
        expected.keySet().removeAll(List.of("wiki/home", "crm/account"));

        try (Appliance appliance = open()) {
            appliance.sources().syncFully("wiki");
            Feed.crm(FeedHeader.Type.FULL, Feed.ACCOUNT, Feed.PRICES, Feed.LEAD, Feed.CONTRACT)
                    .sendTo(appliance);

            assertThat(Readers.in(appliance)).isEqualTo(expected);
        }
    }

    @Test
    void hostCanChangeWhatItGave() throws Exception {
        try (Appliance appliance = open()) {
            appliance.putGroup(Principal.group("hr"), Principal.user("eve"));
            appliance.remove(ROOT + "files/memo");
            appliance.update(changes -> changes.removeAcl(ROOT + "www/given"));
            appliance.crawlOnce();

            assertThat(Readers.in(appliance))
                    .containsEntry("files/budget", "eve")
                    .containsEntry("www/given", Readers.EVERYONE)
                    .doesNotContainKey("files/memo");
        }
    }

    @Test
    void fedMetadataOutlivesARecordThatBringsOnlyContent() throws Exception {
        try (Appliance appliance = open()) {
            Feed.crm(FeedHeader.Type.INCREMENTAL, """
                    <record url="site://example.com/crm/prices" mimetype="text/plain"><content>autumn</content></record>
                    """).sendTo(appliance);

            assertThat(appliance.search("autumn inmeta:region=north inmeta:note~café", Identity.anonymous()))
                    .extracting(Hit::url)
                    .containsExactly(ROOT + "crm/prices");
        }
    }

    @Test
    void recrawlKeepsWhatAWebFeedAndTheHostSaidOfPages() throws Exception {
        try (Appliance appliance = open()) {
            appliance.recrawl(ROOT);
            appliance.crawlOnce();

            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
            assertThat(appliance.search("inmeta:shelf=top", Identity.user("cat")))
                    .extracting(Hit::displayUrl)
                    .containsExactly("https://shop.example.com/1");
        }
    }

    @Test
    void removingAWebFeedRemovesThePageThatItHadCrawled() throws Exception {
        Map<String, String> expected = Readers.afterUpgrade();
        expected.remove("catalog/ordered");

        try (Appliance appliance = open()) {
            appliance.sources().removeFeed("catalog");
            appliance.crawlOnce();

            assertThat(Readers.in(appliance)).isEqualTo(expected);
        }
    }

    @Test
    void diagnosticsKeepEachUrlsVisits() throws Exception {
        try (Appliance appliance = open()) {
            UrlStatus lost = appliance.diagnostics().status(ROOT + "www/lost").orElseThrow();

            assertThat(lost.state()).isEqualTo(UrlState.FAILED);
            assertThat(lost.cause()).isEqualTo("there is no such page");
            assertThat(lost.referrer()).contains(ROOT + "www/");
        }
    }

    /** Has every source give everything again. */
    static void assertOnlyWhatTheHostRemovedIsIndexedAgain(Appliance appliance) {
        PassReport wiki = appliance.sources().syncFully("wiki");
        PassReport crm = Feed.crm(
                        FeedHeader.Type.FULL, Feed.SALES_FOLDER, Feed.ACCOUNT, Feed.PRICES, Feed.LEAD, Feed.CONTRACT)
                .sendTo(appliance);
        CrawlReport crawl = appliance.crawlOnce();

        assertThat(List.of(wiki.indexed(), wiki.unchanged(), wiki.removed())).containsExactly(1L, 3L, 0L);
        assertThat(List.of(crm.indexed(), crm.unchanged(), crm.removed())).containsExactly(0L, 4L, 0L);
        assertThat(List.of(crawl.indexed(), crawl.removed())).containsExactly(1L, 0L);
        assertThat(crawl.unchanged()).isGreaterThanOrEqualTo(CRAWLED_PAGES);
        assertThat(appliance.search("removed", Identity.user("zoe")))
                .extracting(Hit::url)
                .containsExactlyInAnyOrder(ROOT + "www/removed", ROOT + "wiki/removed");
    }

    static void assertEachDocumentHasItsSource(Appliance appliance) {
        assertThat(documentsBySource(appliance)).isEqualTo(SOURCES);
    }

    private static Map<String, String> documentsBySource(Appliance appliance) {
        return appliance.catalog().list(Query.allOf(), "").stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.source().toString(),
                        Collectors.mapping(entry -> entry.url().substring(ROOT.length()), Collectors.joining(" "))));
    }

    private Appliance open() throws IOException {
        return company.appliance(OPENED).index(openIndex()).state(openState()).build();
    }
}
