package dev.latchkey.cmis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.Overlap;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentsTest extends InEachBinding {
    @Test
    void downloadsFourDocumentsAtOnce() {
        List<String> ids = documents(5);
        Overlap downloads = new Overlap(4);
        front.beforeEach = request -> {
            if (request.isForContent()) {
                downloads.join();
            }
        };

        crawl(connector());

        assertThat(downloads.happened()).isTrue();
        sightOf("ann").searching("text").seesOnly(urls(ids));
    }

    @Test
    void aHitHasItsNameDateMetadataAndLink() {
        String id = author.document("<html><body><p>apples</p></body></html>", "ann");

        crawl(connector().metadata("cmis:creationDate").displayUrl("https://ecm.example.com/open?id={id}"));

        Hit hit = appliance.search("apples", Identity.user("ann")).iterator().next();
        assertThat(hit.title()).isEqualTo("Name 0");
        assertThat(hit.mediaType()).isEqualTo("text/html");
        assertThat(hit.date()).isPresent();
        assertThat(hit.displayUrl()).isEqualTo("https://ecm.example.com/open?id=" + id);
        assertThat(hit.metadata().first("cmis:createdBy")).contains("Admin");
        assertThat(hit.metadata().first("cmis:creationDate").map(Instant::parse))
                .isPresent();
        assertThat(hit.metadata().all("cmis:changeToken")).isEmpty();
    }

    @Test
    void contentIsNotReadAgainForAFullPassOrNewPermissions() {
        String id = documents(2).get(0);
        crawl(connector());
        assertThat(front.requests).anyMatch(Front.Request::isForContent);
        author.handOver(id, "bob");
        front.requests.clear();

        syncFully();

        sightOf("bob").searching("text").seesOnly(urls(id));
        assertThat(front.requests).noneMatch(Front.Request::isForContent);
    }

    @Test
    void documentsInTwoFoldersInNoneAndWithoutContentAreEachIndexedOnce() {
        List<String> ids =
                List.of(author.document("twice", "ann"), author.document("unfiled", "ann"), author.document("", "ann"));
        author.file(ids.get(0), author.folderIn(Author.ROOT, "ann"));
        author.unfile(ids.get(1));

        crawl(connector());

        sightOf("ann").seesOnly(urls(ids));
    }

    @Test
    void aWorkingCopyStaysOutUntilItReplacesTheEarlierVersion() {
        showsOnlyTheCurrentVersion();
    }

    @Test
    void versionsAreToldApartInCmis10Too() {
        binding = "atom";
        showsOnlyTheCurrentVersion();
    }

    @Test
    void aDeletedSeriesGoesWithItsEvent() {
        String id = author.versionedDocument("apples", "ann");
        crawl(connector());
        author.delete(id);

        sync();

        sightOf("ann").seesNothing();
    }

    @Test
    void aServerThatNeverAsksForALoginIsReadDirectlyWithAHeader() {
        String id = author.document("apples", "ann");
        Credential header = Credentials.header("Authorization", Secret.of(Author.AS_ADMIN));
        crawl(CmisConnector.builder("http://" + Chemistry.AUTHORITY + "/cmis/" + binding, "A1", header)
                .principalsAreUsersOrGroups());
        author.rewrite(id, "pears");

        sync();

        sightOf("ann").searching("pears").seesOnly("cmis://" + Chemistry.AUTHORITY + "/A1/?id=" + id);
    }

    @Test
    void aTypeThatQueriesOnItsSupertypeLeaveOutIsListedByItself() {
        String id = author.versionedDocument("apples", "ann");
        front.set("includedInSupertypeQuery", "false");
        front.answer(request -> request.text().contains("FROM cmis:document"), 200, noResults());

        crawl(connector());

        sightOf("ann").seesOnly(urls(id));
    }

    private void showsOnlyTheCurrentVersion() {
        String first = author.versionedDocument("apples", "ann");
        crawl(connector());
        String workingCopy = author.checkOut(first);
        author.rewrite(workingCopy, "pears");

        sync();
        sightOf("ann").seesOnly(urls(first)).searching("pears").seesNothing();
        syncFully();
        sightOf("ann").seesOnly(urls(first));

        String second = author.checkIn(workingCopy);
        sync();
        sightOf("ann").seesOnly(urls(second)).searching("pears").sees(urls(second));
    }
}
