package dev.latchkey;

import static dev.latchkey.testing.TestSite.linksTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconciliationTest {
    private static final String TICKET = "tracker://tickets/1";
    private static final String STEADY = "tracker://tickets/steady";
    private static final String NOTE = "docs://notes/1";
    private static final Acl HR = Acl.builder().permitGroups("hr").build();
    private static final Acl PAT = Acl.builder().permitUsers("pat").build();

    private final TestSite site = TestSite.start()
            .page("/", linksTo("pay", "old"))
            .page("/pay", "pay")
            .page("/old", "old");
    private final List<Change> tickets =
            new CopyOnWriteArrayList<>(List.of(ticket(STEADY, Access.PUBLIC), ticket(TICKET, Access.PUBLIC)));

    @TempDir
    Path folder;

    @TempDir
    Path backups;

    @BeforeEach
    void crawlAndBackUp() throws IOException {
        try (Appliance appliance = open()) {
            appliance.crawlOnce();
            appliance.put(Document.builder(NOTE, Access.PUBLIC).text("note").build());
            appliance.backUp(backups.resolve("old"));
        }
    }

    @AfterEach
    void stopSite() {
        site.close();
    }

    @Test
    void anOlderIndexShowsNothingThatWasRevokedOrDeletedSince() throws IOException {
        revokeAndDelete();
        restoreIndex();

        try (Appliance appliance = open()) {
            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), STEADY);

            appliance.crawlOnce();
            appliance.putAcl(NOTE, HR);

            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), STEADY);
            Sight.of(appliance, Identity.user("ann").inGroups("hr"))
                    .seesOnly(site.url("/"), STEADY, site.url("/pay"), TICKET, NOTE);
        }
    }

    @Test
    void anOlderIndexIsNotSearchedReadOnlyUntilItIsReconciled() throws IOException {
        revokeAndDelete();
        restoreIndex();

        assertThatThrownBy(this::openReadOnly).hasMessageContaining("older than the crawl state");

        open().close();
        try (Appliance appliance = openReadOnly()) {
            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), STEADY);
        }
    }

    @Test
    void aLostStateIsRebuiltSoThatWhatSourcesDropIsRemoved() throws IOException {
        Files.delete(folder.resolve("crawl-state.db"));
        tickets.remove(1);
        site.page("/", "no links").status("/old", 404);

        try (Appliance appliance = open()) {
            assertThat(appliance.sources().status("tracker").documents()).isEqualTo(2);
            appliance.crawlOnce();

            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), site.url("/pay"), STEADY, NOTE);
        }
    }

    @Test
    void anOlderStateDoesNotTakeAnEarlierVersionForUnchanged() throws IOException {
        revokeAndDelete();
        Files.copy(
                backups.resolve("old/crawl-state.db"),
                folder.resolve("crawl-state.db"),
                StandardCopyOption.REPLACE_EXISTING);
        tickets.set(1, ticket(TICKET, Access.PUBLIC));

        try (Appliance appliance = open()) {
            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), STEADY);
            appliance.crawlOnce();

            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), STEADY, TICKET);
        }
    }

    @Test
    void theHostsAclOutlivesAnAclThatASourceRepeatsToARebuiltState() throws IOException {
        tickets.add(new Change.PutAcl(Url.of(TICKET), PAT));

        assertThatHostsAclOutlivesALostState(TICKET);
    }

    @Test
    void theHostsAclOutlivesAnItemThatIsRepeatedToARebuiltState() throws IOException {
        tickets.set(1, ticket(TICKET, PAT));

        assertThatHostsAclOutlivesALostState(TICKET);
    }

    @Test
    void theHostsAclOutlivesAnUnchangedPageThatIsReadAgainForARebuiltState() throws IOException {
        site.page("/pay", "pay", "X-GSA-External-Metadata: google%3Aaclusers=pat");

        assertThatHostsAclOutlivesALostState(site.url("/pay"));
    }

    @Test
    void anOlderIndexDoesNotBringBackAGivenAclThatADocumentHasEnded() throws IOException {
        try (Appliance appliance = open()) {
            appliance.putAcl(TICKET, HR);
            tickets.set(1, ticket(TICKET, PAT));
            appliance.crawlOnce();
            tickets.set(1, ticket(TICKET, Access.PUBLIC));
            appliance.crawlOnce();
        }
        restoreIndex();

        try (Appliance appliance = open()) {
            appliance.crawlOnce();

            Sight.of(appliance, Identity.anonymous()).sees(TICKET);
        }
    }

    @Test
    void aStateThatComesBackFromAnotherIndexClosesWhatWasRestrictedThere() throws IOException {
        try (Appliance appliance = open()) {
            appliance.putAcl(NOTE, HR);
        }
        try (Appliance other = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .state(SqliteState.open(folder))
                .build()) {
            other.putAcl(NOTE, Acl.builder().permitUsers("bob").build());
        }

        try (Appliance appliance = open()) {
            Sight.of(appliance, Identity.user("ann").inGroups("hr")).doesNotSee(NOTE);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHostsWriteThatNeverReachedTheIndexKeepsNoSourceFromDeleting(boolean erases) throws IOException {
        SearchIndex failing = new ForwardingIndex(LuceneIndex.open(folder)) {
            @Override
            public void write(IndexChange change) throws IOException {
                throw new IOException("the disk is full");
            }
        };
        try (Appliance appliance = Appliance.builder().index(failing).build()) {
            for (String url : List.of(site.url("/old"), TICKET)) {
                Runnable put =
                        () -> appliance.put(Document.builder(url, Access.SECURE).build());
                assertThatThrownBy(erases ? () -> appliance.erase(url) : put::run)
                        .hasMessageContaining("full");
            }
        }
        site.status("/old", 404);
        tickets.remove(1);

        try (Appliance appliance = open()) {
            appliance.crawlOnce();

            Sight.of(appliance, Identity.anonymous()).seesOnly(site.url("/"), site.url("/pay"), STEADY, NOTE);
        }
    }

    @Test
    void aBackupOpensWithNothingHidden() throws IOException {
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(backups.resolve("old")))
                .build()) {
            assertThat(Sight.of(appliance, Identity.anonymous()).urls()).hasSize(6);
        }
    }

    @Test
    void aDamagedStateSaysWhatToDo() throws IOException {
        Files.writeString(folder.resolve("crawl-state.db"), "damaged".repeat(1_000));

        assertThatThrownBy(this::open).hasMessageContainingAll("damaged", "delete", "rebuilds");
    }

    private void assertThatHostsAclOutlivesALostState(String url) throws IOException {
        try (Appliance appliance = open()) {
            appliance.crawlOnce();
            Sight.of(appliance, Identity.user("pat")).sees(url);
            appliance.putAcl(url, HR);
        }
        Files.delete(folder.resolve("crawl-state.db"));

        try (Appliance appliance = open()) {
            appliance.crawlOnce();

            Sight.of(appliance, Identity.user("pat")).isDenied(url);
            Sight.of(appliance, Identity.user("ann").inGroups("hr")).sees(url);
        }
    }

    private void revokeAndDelete() throws IOException {
        site.page("/pay", "<meta name=google:aclgroups content=hr>pay").status("/old", 404);
        tickets.set(1, ticket(TICKET, HR));
        try (Appliance appliance = open()) {
            appliance.crawlOnce();
            appliance.putAcl(NOTE, HR);
        }
    }

    private void restoreIndex() throws IOException {
        PathUtils.deleteDirectory(folder.resolve("index"));
        Files.move(backups.resolve("old/index"), folder.resolve("index"));
    }

    private Appliance open() throws IOException {
        Connector tracker = (checkpoint, out) -> {
            for (Change ticket : tickets) {
                out.emit(ticket);
            }
        };
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .startAt(site.url("/"))
                .connector("tracker", tracker)
                .build();
    }

    private Appliance openReadOnly() throws IOException {
        return Appliance.builder().index(LuceneIndex.openReadOnly(folder)).build();
    }

    private static Item ticket(String url, Access access) {
        return Item.builder(url, access).text(url).build();
    }
}
