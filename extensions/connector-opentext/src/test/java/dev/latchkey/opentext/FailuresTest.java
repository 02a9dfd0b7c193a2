package dev.latchkey.opentext;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.opentext.Livelink.Account;
import dev.latchkey.opentext.Livelink.Entry;
import dev.latchkey.source.PassReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest extends WithSimulator {
    private final Entry outside = document("outside").readBy(ann);
    private final Entry folder = data.folder(data.enterprise, "Folder");
    private final Entry inside = data.document(folder, "inside").readBy(ann);

    @ParameterizedTest
    @ValueSource(strings = {"/permissions", "/securityclearances"})
    void aDocumentWhoseAccessIsUnknownIsHiddenAloneUntilItIsKnown(String call) {
        index(connector());
        server.fail("/v./nodes/" + outside.id + call);

        PassReport report = sync();

        assertThat(report.failure()).isEmpty();
        assertThat(report.removed()).isZero();
        assertThat(report.rejections()).singleElement().asString().contains(url(outside), "HTTP 500");
        as(ann).seesOnly(url(inside));

        server.recover();
        syncWithoutFault();
        as(ann).seesOnly(url(inside), url(outside));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/versions", "/categories", "/versions/2/content"})
    void aDocumentThatCannotBeReadStaysButARevocationHolds(String call) {
        index(connector());
        outside.publish("newer");
        server.fail("/v./nodes/" + outside.id + call);

        assertThat(sync().rejected()).isOne();
        as(ann).sees(url(outside));

        outside.readOnlyBy(bob);
        sync();
        as(ann).seesOnly(url(inside));
    }

    @Test
    void aRestartPageIsNotTakenForContent() {
        server.fail("/v1/nodes/" + outside.id + "/versions", Simulator.restarting());
        open(connector());
        assertThat(sync().rejected()).isOne();

        server.recover();
        syncWithoutFault();

        as(ann).searching("outside").seesOnly(url(outside));
    }

    @Test
    void aRestartPageIsNotTakenForTheContentOfAWebPage() {
        inside.mimeType = "text/html";
        server.beforeRequest = request -> {
            if (request.startsWith("/v1/nodes/" + inside.id + "/versions")) {
                server.fail("/", Simulator.restarting());
            }
        };
        open(connector());
        sync();

        server.recover();
        syncWithoutFault();

        as(ann).searching("inside").seesOnly(url(inside));
    }

    @Test
    void aGroupThatAShortOutageInterruptsIsReadForTheNextDocument() {
        Account sales = data.group("sales", bob);
        outside.readBy(sales);
        inside.readBy(sales);
        server.beforeRequest = request -> {
            if (request.startsWith("/v2/members/" + sales.id + "/members")) {
                server.fail("/", Simulator.restarting());
            } else if (server.requests.stream().filter("/v1/auth"::equals).count() == 3) {
                // The login was the first, and the second has met the outage.
                server.recover();
            }
        };
        open(connector());

        assertThat(sync().rejections()).singleElement().asString().contains(url(outside));

        as(bob).seesOnly(url(inside));
    }

    @Test
    void anAccountThatNoLongerSeesEveryNodeDeletesNothing() {
        data.enterprise.grantPublic(Livelink.READ);
        index(connector());
        data.crawler.administrator = false;
        data.crawler.administersUsers = true;

        PassReport report = sync();

        assertThat(report.removed()).isZero();
        assertThat(report.rejections())
                .hasSize(2)
                .allMatch(cause -> cause.toString().contains("System Administration"));
        as(ann).seesNothing();
    }

    @Test
    void theKnownDocumentsOfAFolderThatCannotBeListedStayCurrent() {
        Entry deleted = data.document(folder, "deleted").readBy(ann);
        index(connector());
        server.fail("/v2/nodes/" + folder.id + "/nodes");
        inside.readOnlyBy(data.group("sales", bob));
        data.delete(deleted);

        PassReport report = sync();

        assertThat(report.rejections()).singleElement().asString().contains(url(folder), "cannot be listed");
        assertThat(report.removed()).isOne();
        as(ann).seesOnly(url(outside));
        as(bob).seesOnly(url(inside));
    }

    @Test
    void aRowThatSlipsBetweenPagesIsNotDeleted() {
        document("third");
        Entry fourth = document("fourth").readBy(ann);
        index(connector());
        server.beforeRequest = request -> {
            if (request.matches("/v2/nodes/2000/nodes.*page=2")) {
                data.delete(outside);
            }
        };

        assertThat(syncWithoutFault().removed()).isZero();

        assertThat(server.requests).contains("/v2/nodes/list");
        as(ann).sees(url(fourth));
    }

    @Test
    void aDocumentThatHasLeftTheFoldersIsDeleted() {
        index(connector());

        folder.parent = data.personal;

        assertThat(syncWithoutFault().removed()).isOne();
        as(ann).seesOnly(url(outside));
    }

    @Test
    void anAbsenceThatCannotBeConfirmedHidesAndDoesNotDelete() {
        index(connector());
        data.delete(inside);
        server.fail("/v2/nodes/list", Simulator.error(400, "Not found"));

        assertThat(sync().removed()).isZero();
        as(ann).seesOnly(url(outside));

        server.recover();
        assertThat(syncWithoutFault().removed()).isOne();
    }

    @Test
    void nothingIsDeletedWhileNoRootExists() {
        index(connector());
        data.delete(data.enterprise);

        PassReport report = sync();

        assertThat(report.removed()).isZero();
        assertThat(report.rejections().toString()).contains("none of the folders [2000] exists");
        as(ann).seesNothing();
    }

    @Test
    void anOutageInTheMiddleOfAPassHidesNothing() {
        index(connector());
        server.beforeRequest = request -> {
            if (request.endsWith("/permissions")) {
                server.fail("/", Simulator.restarting());
            }
        };

        assertThat(sync().failure().orElseThrow()).contains("restarts");

        as(ann).seesOnly(url(outside), url(inside));
    }

    @Test
    void aThrottledPassGoesOnWhereItStoodAndTheNextReadsEverything() {
        open(connector());
        server.fail("/v2/nodes/" + inside.id + "/permissions", Simulator.error(429, "Slow down"));
        assertThat(sync().failure().orElseThrow()).contains("429");
        server.recover();
        server.requests.clear();

        syncWithoutFault();
        as(ann).seesOnly(url(outside), url(inside));
        assertThat(server.requests).noneMatch(request -> request.contains("/nodes/" + outside.id));

        data.delete(outside);
        syncWithoutFault();
        as(ann).seesOnly(url(inside));
    }

    @Test
    void aBodyThatIsThrottledOnTheLastPageDoesNotEndTheWalk() {
        open(connector());
        server.fail("/v2/nodes/" + inside.id + "/permissions", Simulator.error(429, "Slow down"));
        sync();
        server.recover();
        server.fail("/v1/nodes/" + inside.id + "/versions", Simulator.error(429, "Slow down"));
        assertThat(sync().failure().orElseThrow()).contains("429");
        server.recover();
        server.requests.clear();

        syncWithoutFault();

        as(ann).searching("inside").seesOnly(url(inside));
        assertThat(server.requests).noneMatch(request -> request.contains("/nodes/" + outside.id));
    }

    @Test
    void aFailingBodyDoesNotKeepLaterPassesAtACheckpoint() {
        open(connector());
        server.fail("/v2/nodes/" + inside.id + "/permissions", Simulator.error(429, "Slow down"));
        sync();
        server.recover();
        server.fail("/v1/nodes/" + inside.id + "/versions");
        assertThat(sync().rejected()).isOne();

        outside.readOnlyBy(bob);
        sync();

        as(ann).seesNothing();
    }
}
