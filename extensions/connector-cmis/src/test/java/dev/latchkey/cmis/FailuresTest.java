package dev.latchkey.cmis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.auth.login.Credentials;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FailuresTest extends InEachBinding {
    @Test
    void throttlingAsksForTheServersPause() {
        front.answer(Front.Request::isQuery, 429, "");

        assertThatThrownBy(() -> traverse(connector()))
                .isInstanceOfSatisfying(
                        TryLaterException.class,
                        later -> assertThat(later.pause()).hasSeconds(90));
    }

    @Test
    void aSilentServerEndsThePass() {
        front.beforeEach = request -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        };

        assertThatThrownBy(() -> traverse(connector().timeout(Duration.ofMillis(100))))
                .isInstanceOf(IOException.class);
    }

    @Test
    void aLoginThatExpiresDuringAPassDeletesNothingUntilItsSecretIsRenewed() {
        List<String> ids = documents(2);
        crawl(CmisConnector.builder(serviceUrl(), "A1", Password.of("Admin", () -> front.password))
                .principalsAreUsersOrGroups());
        AtomicBoolean expired = new AtomicBoolean();
        front.answer(request -> expired.getAndSet(expired.get() || request.isQuery()), 401, "");

        assertThat(syncFully().failure().orElseThrow()).contains("rejected").doesNotContain(Front.PASSWORD);
        sightOf("ann").seesOnly(urls(ids));

        front.mend();
        front.password = "renewed";
        sync();
    }

    @Test
    void aServerThatStopsAskingForThePasswordDeletesNothing() {
        List<String> ids = documents(1);
        crawl(connector());
        front.guest = Optional.of("guest");

        assertThat(syncFully().failure().orElseThrow()).contains("without asking");

        sightOf("ann").seesOnly(urls(ids));
    }

    @Test
    void anOutageThatAnswersNotFoundDeletesNothing() {
        List<String> ids = documents(2);
        crawl(connector());
        AtomicBoolean down = new AtomicBoolean();
        front.answer(request -> down.getAndSet(down.get() || request.isQuery()), 404, "");

        assertThat(syncFully().failure()).isPresent();

        sightOf("ann").seesOnly(urls(ids));
    }

    @Test
    void aPageInPlaceOfTheResultsIsNoEmptyRepository() {
        List<String> ids = documents(1);
        crawl(connector());
        for (String page : List.of("<html><body>Log in</body></html>", "{}", "")) {
            front.mend();
            front.answer(Front.Request::isQuery, 200, page);

            assertThat(syncFully().failure()).isPresent();
        }
        sightOf("ann").seesOnly(urls(ids));
    }

    @Test
    void aReplyThatIsTooLargeCostsOnlyItsDocument() {
        List<String> ids = documents(2);
        front.answer(request -> request.isFor(ids.get(0)), 200, " ".repeat((8 << 20) + 1));
        open(connector());

        assertThat(syncFully().rejections()).singleElement().asString().contains("larger than 8 MB");

        sightOf("ann").seesOnly(urls(ids.get(1)));
    }

    @Test
    void aDocumentThatCannotBeReadIsReportedAndHiddenUntilItCan() {
        List<String> ids = documents(2);
        crawl(connector());
        front.answer(request -> request.isFor(ids.get(0)), 500, "");

        assertThat(syncFully().rejections())
                .extracting(PassReport.Rejection::url)
                .containsExactly(urls(ids.get(0)));
        sightOf("ann").seesOnly(urls(ids.get(1)));

        assertThat(appliance.sources().sync("cmis").rejections()).hasSize(1);
        front.mend();
        sync();
        sightOf("ann").seesOnly(urls(ids));
        assertThat(sync().accepted()).isZero();
    }

    @Test
    void anEarlierVersionGoesOnceTheVersionsCanBeListed() {
        String first = author.versionedDocument("apples", "ann");
        // The log is read from its last event, which must not name the first version.
        author.document("pears", "bob");
        crawl(connector());
        String second = author.checkIn(author.checkOut(first));
        front.answer(request -> request.text().contains(Properties.OF_A_VERSION), 500, "");
        assertThat(appliance.sources().sync("cmis").rejections()).isNotEmpty();

        front.mend();

        assertThat(sync().removed()).isOne();
        sightOf("ann").seesOnly(urls(second));
    }

    @Test
    void contentThatKeepsFailingDelaysNoRevocationWhereThereIsNoLog() {
        front.set("capabilityChanges", "none");
        List<String> ids = documents(8);
        front.answer(request -> request.isForContent() && request.isFor(ids.get(7)), 500, "");
        open(connector());
        assertThat(appliance.sources().sync("cmis").rejections()).hasSize(1);

        front.rewrite("(\"principalId\":\"|<cmis:principalId>)ann", "$1bob");
        front.answer(request -> request.text().contains("ORDER BY cmis:lastModificationDate"), 500, "");
        appliance.sources().sync("cmis");

        sightOf("ann").seesNothing();
    }

    @Test
    void aRepositoryThatIsMissingOrAnswersNoQueriesIsAFaultOfTheSetUp() {
        front.set("capabilityQuery", "none");

        assertThatThrownBy(() -> traverse(
                        CmisConnector.builder(serviceUrl(), "B2", ACCOUNT).confirmAllLive()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("There is no repository B2, only [A1]");
        assertThatThrownBy(() -> traverse(connector()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("no queries");
    }

    @Test
    void aHeaderThatIsTakenForAGuestsDeletesNothing() {
        List<String> ids = documents(2);
        author.document("for all", "guest");
        front.admitsGuests = true;
        crawl(connectorWithHeader());
        author.rewrite(ids.get(0), "pears");
        front.password = "renewed";

        assertThat(appliance.sources().sync("cmis").failure()).isPresent();
        assertThat(syncFully().failure().orElseThrow()).contains("guest");
        sightOf("ann").seesOnly(urls(ids));

        front.password = Front.PASSWORD;
        lapseAtTheFirstDownload();
        assertThat(syncFully().failure()).isPresent();
        sightOf("ann").seesOnly(urls(ids));
    }

    @Test
    void aLoginThatLapsesDuringALateDownloadGivesNoCheckpoint() {
        documents(1);
        front.admitsGuests = true;
        lapseAtTheFirstDownload();
        List<String> checkpoints = new ArrayList<>();
        Emitter late = new Emitter() {
            private final Queue<Item> unread = new ArrayDeque<>();

            @Override
            public void emit(Change change) {
                unread.add((Item) change);
            }

            @Override
            public void checkpoint(String checkpoint) {
                checkpoints.add(checkpoint);
            }

            @Override
            public <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
                download();
                listing.emit();
                download();
            }

            private void download() throws IOException {
                while (!unread.isEmpty()) {
                    unread.remove().body().orElseThrow().opener().open().close();
                }
            }
        };

        assertThatThrownBy(() -> connectorWithHeader().build().traverse(Optional.empty(), late))
                .hasMessageContaining("guest");
        assertThat(checkpoints).isEmpty();
    }

    private CmisConnector.Builder connectorWithHeader() {
        Secret login =
                Secret.of("Basic " + Base64.getEncoder().encodeToString(("Admin:" + Front.PASSWORD).getBytes(UTF_8)));
        return CmisConnector.builder(serviceUrl(), "A1", Credentials.header("Authorization", login))
                .principalsAreUsersOrGroups();
    }

    private void lapseAtTheFirstDownload() {
        front.beforeEach = request -> {
            if (request.isForContent()) {
                front.password = "renewed";
            }
        };
    }

    private static void traverse(CmisConnector.Builder connector) throws IOException {
        connector.build().traverse(Optional.empty(), change -> {});
    }
}
