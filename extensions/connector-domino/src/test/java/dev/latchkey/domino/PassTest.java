package dev.latchkey.domino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Identity;
import dev.latchkey.credential.Secret;
import dev.latchkey.domino.Database.Document;
import dev.latchkey.search.Hit;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.testing.Overlap;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassTest extends AtAcme {
    private static final Instant LONG_AGO = Instant.parse("2020-03-04T05:06:07Z");

    @Test
    void downloadsFourAttachmentsAtOnce() {
        IntStream.rangeClosed(1, 5).forEach(number -> database.memo(number).file("a.txt", "apples"));
        Overlap downloads = new Overlap(4);
        server.onArrival = address -> {
            if (address.contains("/attachments/")) {
                downloads.join();
            }
        };

        sync();

        assertThat(downloads.happened()).isTrue();
        assertThat(latchkey.user("ann").searching("apples").urls()).hasSize(5);
    }

    @Test
    void aRemovedAttachmentGoesThoughItsDeletionFollowedAThrottledDownload() {
        database.memo(1);
        String removed = server.urlOf(database.memo(2).file("old.txt", "apples"), "old.txt");
        sync();
        database.memo(1).file("new.txt", "pears");
        String second = database.memo(2).unid;
        server.faults.put("/attachments/", 429);
        Overlap refusalAfterSecond = new Overlap(2);
        server.onArrival = address -> {
            if (address.contains("/attachments/") || address.contains("/attachmentnames/" + second)) {
                refusalAfterSecond.join();
            }
        };
        assertThat(trySync().failure()).isPresent();
        assertThat(refusalAfterSecond.happened()).isTrue();
        server.faults.clear();

        sync();

        assertThat(whoFinds(removed)).isEmpty();
    }

    @Test
    void indexesTheNamedItemsAndNoOthers() {
        Document memo = database.memo(1)
                .item("Form", "notice")
                .item("Subject", "Canteen")
                .item("Summary", "apples", "pears")
                .item("Status", "final")
                .item("Salary", "plums")
                .body("Crème brûlée");
        open(server.connector()
                .form(Form.named("Notice")
                        .withoutReaders()
                        .title("Subject")
                        .text("Summary")
                        .richText("Body", "Absent")
                        .metadata("Status"))
                .displayUrl("https://example.com/memos.nsf/0/{unid}"));
        sync();

        assertThat(latchkey.appliance().search("pears crème inmeta:Status=final", Identity.user("ann")))
                .singleElement()
                .returns("Canteen", Hit::title)
                .returns("https://example.com/memos.nsf/0/" + memo.unid, Hit::displayUrl);
        latchkey.user("ann").searching("plums").seesNothing();
    }

    @Test
    void readsAnAttachmentWhateverItsName() {
        database.memo(1).file("Q1 a+b #2?/é%.txt", "apples").file("..", "pears");
        sync();

        assertThat(latchkey.appliance().search("apples", Identity.user("ann")))
                .extracting(Hit::title)
                .containsExactly("Q1 a+b #2?/é%.txt");
        latchkey.user("ann").searching("pears").seesNothing();
    }

    @Test
    void aRemovedAttachmentGoesInTheNextPass() {
        String file = server.urlOf(database.memo(1).readers(ANN, BOB).file("a.txt", "apples"), "a.txt");
        sync();
        assertThat(whoFinds(file)).containsExactly("ann", "bob");

        database.memo(1).readers(BOB, CY);
        sync();
        assertThat(whoFinds(file)).isEmpty();
    }

    @Test
    void aDocumentThatIsDeletedOrShutsOutTheAccountGoesInTheNextPass() {
        List.of(1, 2, 3).forEach(number -> database.memo(number).file("a.txt", "apples").modifiedInFile = LONG_AGO);
        sync();
        database.documents.remove("%032X".formatted(1));
        database.memo(2).readersItem("DocReaders", BOB).file("a.txt", "apples");
        server.requests.clear();
        sync();

        Document kept = database.documents.get("%032X".formatted(3));
        latchkey.user("ann").seesOnly(server.urlOf(kept), server.urlOf(kept, "a.txt"));
        assertThat(latchkey.appliance().sources().status("memos").documents()).isEqualTo(2);
        assertThat(server.requests).noneMatch(address -> address.contains(kept.unid));
    }

    @Test
    void aDocumentThatAFailedPassStoredGoesOnceItIsDeleted() {
        sync();
        Document memo = database.memo(1);
        server.faults.put("/raw/" + database.memo(2).unid, 500);
        server.faults.put("/bulk/etag", 500);
        assertThat(trySync().failure()).isPresent();
        assertThat(whoFinds(memo)).hasSize(3);
        server.faults.clear();
        database.documents.remove(memo.unid);
        sync();

        assertThat(whoFinds(memo)).isEmpty();
    }

    @Test
    void anOldDocumentComesOnceTheAccountMayReadIt() {
        Document memo = database.memo(1).readersItem("DocReaders", ANN, "[Audit]");
        memo.modifiedInFile = LONG_AGO;
        sync();
        database.grant(Database.CRAWLER, "MANAGER", "Audit");
        sync();

        assertThat(whoFinds(memo)).containsExactly("ann");
    }

    @Test
    void aPassThatWasCutShortGoesOnWhereItStopped() {
        List.of(1, 2, 3).forEach(number -> database.memo(number).modifiedInFile = LONG_AGO);
        server.faults.put("/raw/%032X".formatted(3), 429);
        assertThat(trySync().failure()).isPresent();
        server.faults.clear();
        server.requests.clear();
        sync();

        assertThat(server.requests)
                .filteredOn(address -> address.contains("/raw/"))
                .hasSize(1);
        assertThat(latchkey.user("ann").urls()).hasSize(3);
    }

    @Test
    void anAttemptThatReadsNothingLeavesTheTimeOfItsCheckpoint() throws IOException {
        List<String> checkpoints = new ArrayList<>();
        Emitter out = new Emitter() {
            @Override
            public void emit(Change change) {}

            @Override
            public void checkpoint(String checkpoint) {
                checkpoints.add(checkpoint);
            }
        };
        server.faults.put("/raw/" + database.memo(1).unid, 429);

        assertThatIOException().isThrownBy(() -> server.connector().build().traverse(Optional.empty(), out));
        assertThat(Checkpoint.parse(checkpoints.get(checkpoints.size() - 1)).since())
                .isEmpty();
    }

    @Test
    void rowsThatAQueryCountsButSkipsDoNotStopThePass() {
        IntStream.rangeClosed(1, 12).forEach(number -> database.memo(number).skippedByQueries = number % 3 == 1);
        server.largestPage = 6;
        sync();

        assertThat(latchkey.user("ann").urls()).hasSize(8);
    }

    @Test
    void aLaterPassReadsOnlyWhatChangedInThisReplicaButAllPermissions() {
        Document old = database.memo(1).readers("Staff");
        old.modifiedInFile = LONG_AGO;
        database.group("Staff", ANN);
        sync();
        Document replicated = database.memo(2);
        replicated.modified = LONG_AGO;
        database.groups.remove("Staff");
        database.grant(CY, "NOACCESS");
        server.requests.clear();
        sync();

        assertThat(server.requests).noneMatch(address -> address.contains(old.unid));
        assertThat(whoFinds(old)).isEmpty();
        assertThat(whoFinds(replicated)).containsExactly("ann", "bob");
    }

    @Test
    void aGroupThatAFailedPassStoredIsWithdrawnOnceItIsDeleted() {
        Document memo = database.memo(1).readers("Staff");
        sync();
        database.group("Staff", ANN);
        server.faults.put("/query", 500);
        assertThat(trySync().failure()).isPresent();
        assertThat(whoFinds(memo)).containsExactly("ann");
        server.faults.clear();
        database.groups.remove("Staff");
        sync();

        assertThat(whoFinds(memo)).isEmpty();
    }

    @Test
    void unchangedContentIsNotFetchedAgain() {
        database.memo(1).body("apples").file("a.txt", "pears");
        sync();
        server.requests.clear();
        syncFully();

        assertThat(server.requests).noneMatch(address -> address.matches(".*/(richtext|attachments)/.*"));
        assertThat(latchkey.user("ann").urls()).hasSize(2);
    }

    @Test
    void deletionsBetweenPagesMakeThePassSkipNoDocument() {
        IntStream.rangeClosed(1, 7).forEach(database::memo);
        server.largestPage = 3;
        server.before(
                "richTextAs=plain&start=2",
                () -> IntStream.rangeClosed(1, 3)
                        .forEach(number -> database.documents.remove("%032X".formatted(number))));
        sync();

        assertThat(database.documents).hasSize(4);
        assertThat(latchkey.user("ann").urls())
                .containsAll(
                        database.documents.values().stream().map(server::urlOf).toList());
    }

    @Test
    void aServerThatIgnoresOffsetsFailsThePass() {
        server.ignoresOffsets = true;

        assertThat(trySync().failure().orElseThrow()).contains("same page");
    }

    @ParameterizedTest
    @CsvSource({"404, false", "400, true", "500, false"})
    void aDocumentThatGoesAfterItIsListedIsDeletedWhateverTheStatus(int status, boolean etagsAreObjects) {
        server.statusOfMissing = status;
        server.etagsAreObjects = etagsAreObjects;
        Document memo = database.memo(1).file("a.txt", "apples");
        sync();
        server.before("/raw/", () -> database.documents.remove(memo.unid));
        sync();

        latchkey.user("ann").seesNothing();
    }

    @Test
    void aDocumentThatTheQueryLeavesOutStaysWhileItExists() {
        Document memo = database.memo(1).file("a.txt", "apples");
        sync();
        server.modes.remove("dql");
        syncFully();

        latchkey.user("ann").seesOnly(server.urlOf(memo), server.urlOf(memo, "a.txt"));
    }

    @Test
    void anAbsenceThatCannotBeConfirmedDeletesNothing() {
        Document memo = database.memo(1);
        sync();
        database.documents.clear();
        server.faults.put("/bulk/etag", 500);

        assertThat(trySyncFully().failure()).isPresent();
        assertThat(whoFinds(memo)).hasSize(3);
    }

    @Test
    void aDocumentWhoseETagIsRefusedIsClosedAndHoldsUpNoOther() {
        Document gone = database.memo(1);
        database.memo(2);
        sync();
        database.documents.remove(gone.unid);
        Document narrowed = database.memo(2).readers(BOB);
        server.faults.put("/bulk/etag", 404);

        assertThat(trySync().rejections().toString()).contains(gone.unid);
        latchkey.user("ann").isDenied(server.urlOf(gone), server.urlOf(narrowed));
    }

    @Test
    void aScopeThatGoesDuringAPassClosesNothing() {
        Document memo = database.memo(1);
        sync();
        server.before("/raw/", () -> server.faults.put("dataSource=", 404));

        assertThat(trySync().failure()).isPresent();
        assertThat(whoFinds(memo)).hasSize(3);
    }

    @Test
    void aDocumentThatTheQueryLeavesOutStillNarrows() {
        database.memo(1);
        sync();
        server.modes.remove("dql");
        Document memo = database.memo(1).readers(BOB);
        sync();

        assertThat(whoFinds(memo)).containsExactly("bob");
    }

    @Test
    void anUnreadableDocumentIsClosedWithItsAttachmentsUntilALaterPassReadsIt() {
        Document memo = database.memo(1).body("apples").file("a.txt", "pears");
        Document other = database.memo(2);
        memo.modifiedInFile = LONG_AGO;
        sync();
        server.faults.put("/raw/" + memo.unid, 500);

        assertThat(trySyncFully().rejections().toString()).contains(memo.unid, "HTTP 500");
        latchkey.user("ann").seesOnly(server.urlOf(other)).isDenied(server.urlOf(memo), server.urlOf(memo, "a.txt"));

        server.faults.clear();
        sync();
        assertThat(latchkey.user("ann").urls()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"/richtext/", "/attachments/"})
    void contentThatChangesAfterItsReadersWereReadIsNotShownToThem(String call) {
        database.memo(1).body("apples").file("a.txt", "apples");
        server.before(call, () -> database.memo(1).readers(BOB).body("secret").file("a.txt", "secret"));

        assertThat(trySync().rejections()).isNotEmpty();
        latchkey.user("ann").searching("secret").seesNothing();

        sync();
        assertThat(latchkey.user("bob").searching("secret").urls()).hasSize(2);
    }

    @Test
    void logsInOnceAndAgainWhenTheServerForgetsTheToken() {
        sync();
        sync();
        server.tokens.clear();
        sync();

        assertThat(server.requests).filteredOn("/api/v1/auth"::equals).hasSize(2);
    }

    @Test
    void aWrongPasswordIsNeitherShownNorTriedAtEveryPass() {
        open(DominoConnector.builder(server.url(), "memos", "crawler", Secret.of("hunter2"))
                .form(SimulatedDomino.MEMO));

        assertThat(trySync().failure().orElseThrow())
                .contains("rejects the password of crawler")
                .doesNotContain("hunter2");
        IntStream.range(0, 6).forEach(pass -> trySync());
        assertThat(server.requests).hasSizeLessThanOrEqualTo(3);
    }

    @Test
    void throttlingEndsThePassAndClosesNothing() {
        Document memo = database.memo(1);
        sync();
        server.faults.put("/raw/", 429);

        assertThat(trySync().failure().orElseThrow()).contains("429");
        assertThat(whoFinds(memo)).hasSize(3);
    }

    @Test
    void aLoginItemThatNobodyHasFailsThePassWithTheCure() {
        open(server.connector().loginItem("Badge"));

        assertThat(trySync().failure().orElseThrow()).contains("check loginItem");
    }
}
