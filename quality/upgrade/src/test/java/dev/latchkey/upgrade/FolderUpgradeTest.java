package dev.latchkey.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.FeedStatus;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderUpgradeTest extends UpgradeContract {
    @TempDir
    Path folder;

    @BeforeEach
    void unpackTheFolder() throws IOException {
        Format1Folder.unpackInto(folder);
    }

    @Override
    protected SearchIndex openIndex() {
        return LuceneIndex.open(folder);
    }

    @Override
    protected CrawlState openState() throws IOException {
        return SqliteState.open(folder);
    }

    @Test
    void feedThatWaitedInTheIntakeIsApplied() throws Exception {
        try (Appliance appliance = openWith(new Company(), openIndex());
                FeedIntake intake = FeedIntake.open(folder.resolve("feeds"), appliance.sources())) {
            assertThat(intake.await(intake.feeds().get(0)).map(FeedStatus::state))
                    .contains(FeedStatus.State.COMPLETED);
            assertThat(Readers.in(appliance)).containsEntry("crm/late", Readers.EVERYONE);
        }
    }

    @Test
    void directoryWhoseBarTheReleaseNeverConfirmedIsBarredAgain() throws Exception {
        try (Connection state = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crawl-state.db"));
                Statement statement = state.createStatement()) {
            // What a kill leaves between the ledger's note of the bar and the index's commit.
            statement.execute(
                    "UPDATE entry SET version = '' WHERE source = 'connector people' AND notes LIKE '%barred%'");
        }

        try (Appliance appliance = openWith(new Company(), openIndex())) {
            assertBarredUntilListed(appliance);
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
        }
    }

    @Test
    void readOnlyApplianceShowsWhatTheReleaseShowedAndChangesNoFile() throws IOException {
        Map<Path, String> before = Format1Folder.contentsOf(folder);

        try (Appliance appliance = openWith(new Company(), LuceneIndex.openReadOnly(folder))) {
            assertThat(Readers.in(appliance)).isEqualTo(Readers.IN_FORMAT_1);
            assertThat(appliance.diagnostics().status(Company.ROOT + "www/lost").map(UrlStatus::state))
                    .contains(UrlState.FAILED);
        }
        assertThat(Format1Folder.contentsOf(folder)).containsAllEntriesOf(before);
    }

    @Test
    void indexOfFormat1RestoredBesideTheMigratedStateKeepsAllThatIsUnchanged(@TempDir Path backup) throws Exception {
        try (Appliance appliance = openWith(new Company(), openIndex())) {
            appliance.awaitReindexing();
        }
        restoreIndexThrough(backup);

        try (Appliance appliance = openWith(new Company(), openIndex())) {
            assertBarredUntilListed(appliance);
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
            assertEachDocumentHasItsSource(appliance);
            assertOnlyWhatTheHostRemovedIsIndexedAgain(appliance);
        }
    }

    @Test
    void indexOfFormat1RestoredBesideTheMigratedStateHidesWhatWasRevokedSince(@TempDir Path backup) throws Exception {
        Company company = new Company();
        company.delete("www/old", "wiki/draft", "Readers");
        try (Appliance appliance = openWith(company, openIndex())) {
            appliance.crawlOnce();
            appliance.sources().syncFully("wiki");
            Feed.crm(FeedHeader.Type.FULL, Feed.ACCOUNT, Feed.PRICES, Feed.LEAD, Feed.CONTRACT)
                    .sendTo(appliance);
            appliance.putAcl(Company.ROOT + "files/memo", Company.forUser("ann"));
        }
        restoreIndexThrough(backup);

        try (Appliance appliance = openWith(company, openIndex())) {
            assertBarredUntilListed(appliance);
            assertThat(Readers.in(appliance))
                    .doesNotContainKeys("www/old", "wiki/draft", "crm/account", "files/memo")
                    .containsEntry("www/tagged", "ann")
                    .containsEntry("files/budget", "ann tim")
                    .containsEntry("crm/prices", Readers.EVERYONE);
            assertThat(Readers.in(appliance).getOrDefault("wiki/home", "")).doesNotContain("dan");
        }
    }

    /** Nobody finds a secure document, as also after an index was restored. Then the directory of people makes a pass. */
    private static void assertBarredUntilListed(Appliance appliance) {
        assertThat(Readers.in(appliance).values()).containsOnly(Readers.EVERYONE);
        appliance.sources().sync("people");
    }

    private void restoreIndexThrough(Path backup) throws IOException {
        PathUtils.deleteDirectory(folder.resolve("index"));
        PathUtils.copyDirectory(Format1Folder.unpackInto(backup).resolve("index"), folder.resolve("index"));
    }

    private static Appliance openWith(Company company, SearchIndex index) {
        return company.appliance(OPENED).index(index).build();
    }
}
