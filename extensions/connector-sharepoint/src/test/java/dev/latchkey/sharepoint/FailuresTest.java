package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest extends OnASite {
    @ParameterizedTest
    @CsvSource({
        "/team/_api/web/roleassignments, 403",
        "/team/_api/web/lists?, 500",
        "/team/_api/web/webs, 404",
        ")/roleassignments, 403",
        "/team/_api/web/lists(, 500"
    })
    void aSubsiteOrListThatCannotBeReadIsHiddenAndKeptWhileTheRestGoesOn(String request, int status) {
        Thing team = site.add(Thing.Kind.WEB, site.top, "team");
        Thing notes = site.add(Thing.Kind.LIST, team, "Notes");
        site.grant(team, ann, Site.READ);
        site.grant(notes, ann, Site.READ);
        Thing note = site.item(notes, "Note", "apples");
        sync();
        Thing added = site.item(library, "a.txt", "pears");

        server.refuse(request, status);

        assertThat(syncFully().failure().orElseThrow()).contains("/sites/hr/team/", "is hidden", "HTTP " + status);
        assertFinds(ANN, added);
        assertThat(indexed()).isEqualTo(2);

        server.recover();
        sync();
        assertFinds(ANN, added, note);
    }

    @Test
    void anItemWhosePermissionsCannotBeReadIsHiddenAndKeptWithItsAttachments() {
        Thing item = site.item(list, "Case", "apples");
        item.attachments.put("a.txt", "apples too");
        Thing other = site.item(list, "Other", "pears");
        site.grant(item, ann, Site.READ);
        sync();

        server.refuse("items(" + item.id + ")/roleassignments", 403);
        PassReport report = syncFully();

        assertThat(report.failure()).isEmpty();
        assertThat(report.rejected()).isEqualTo(2);
        assertThat(indexed()).isEqualTo(3);
        assertFinds(ANN, other);

        server.recover();
        sync();
        assertThat(search("apples", Identity.user(ANN))).hasSize(2);
    }

    @Test
    void aGroupThatCannotBeReadGrantsNothingUntilItCan() {
        int visitors = site.siteGroup("Visitors");
        site.grant(site.top, visitors, Site.READ);
        site.join(visitors, bob);
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        site.join(visitors, ann);
        server.refuse("/users", 403);
        assertThat(attempt().rejections()).isNotEmpty();
        assertFinds(BOB);

        server.recover();
        sync();
        assertFinds(BOB, file);
    }

    @Test
    void anAccountThatLosesItsRightsHidesEverythingAndDeletesNothing() {
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        server.refuse("/", 403);
        assertThat(syncFully().failure()).isPresent();
        assertFinds(ANN);
        assertThat(indexed()).isEqualTo(1);

        server.recover();
        sync();
        assertFinds(ANN, file);
    }

    @ParameterizedTest
    @CsvSource({"/webs, 429", "GetChanges, 503", "/items?, 429", "/fields, 503"})
    void throttlingEndsThePassWithTheServersPause(String request, int status) {
        site.item(list, "Case", "apples");
        server.refuse(request, status);

        assertThatThrownBy(() -> server.connector().build().traverse(Optional.empty(), change -> {}))
                .isInstanceOfSatisfying(
                        TryLaterException.class,
                        later -> assertThat(later.pause()).hasMinutes(2));
    }

    @Test
    void aSilentServerEndsThePass() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            connect(SharePointConnector.builder(
                            "http://127.0.0.1:" + silent.getLocalPort() + "/", Credentials.bearer(Secret.of("token")))
                    .noWebApplicationPolicy()
                    .timeout(Duration.ofMillis(100))
                    .build());

            assertThat(attempt().failure()).isPresent();
        }
    }

    @Test
    void refusesToGuessThePolicy() {
        assertThatThrownBy(
                        SharePointConnector.builder(server.origin(), Password.of("crawler", Secret.of("secret")))
                                ::build)
                .hasMessageContaining("webApplicationPolicy");
    }

    @Test
    void refusesASubsiteAndNamesItsSiteCollection() {
        site.add(Thing.Kind.WEB, site.top, "team");
        connect(SharePointConnector.builder(server.origin() + "/sites/hr/team", Credentials.bearer(Secret.of("token")))
                .noWebApplicationPolicy()
                .build());

        assertThat(attempt().failure().orElseThrow()).endsWith("give " + server.origin() + "/sites/hr/");
    }

    @ParameterizedTest
    @CsvSource({"/team/_api/web/roleassignments", "/team/_api/web/lists("})
    void aLastingGapKeepsNoFullPassFromDeletingElsewhere(String request) {
        Thing team = site.add(Thing.Kind.WEB, site.top, "team");
        site.grant(team, ann, Site.READ);
        Thing notes = site.add(Thing.Kind.LIST, team, "Notes");
        Thing kept = site.item(notes, "Kept", "apples");
        Thing goneInTheGap = site.item(notes, "Gone", "plums");
        Thing gone = site.item(library, "a.txt", "pears");
        site.item(list, "Case", "figs");
        sync();
        site.delete(goneInTheGap);
        site.delete(gone);
        site.delete(list);
        server.refuse(request, 403);

        assertThat(syncFully().failure()).isPresent();

        assertFinds(ANN);
        assertDenied(kept);
        server.recover();
        sync();
        assertFinds(ANN, kept);
        assertThat(indexed()).isOne();
    }

    @Test
    void aFullPassDoesNotShowAListThatIsStillUnreadable() {
        Thing item = site.item(list, "Case", "apples");
        sync();
        site.edit(item, "layoffs", Thing.State.PENDING);
        server.refuse(list.guid + "')/items", 403);
        syncFully();
        Consumer<String> refusal = server.before;
        server.before = refusal.andThen(request -> {
            if (request.contains("sitegroups")) {
                throw new Refusal(503, "");
            }
        });

        syncFully();

        assertFinds(ANN);
    }

    @ParameterizedTest
    @CsvSource({
        ")/roleassignments, true",
        ")/roleassignments, false",
        "/team/_api/web/lists?, true",
        "/team/_api/web/lists?, false",
        "/team/_api/web/lists(, true",
        "/team/_api/web/lists(, false"
    })
    void aListThatComesBackStaysHiddenUntilWhatWasDeletedInItIsGone(String request, boolean byAFullPass) {
        Thing notes = site.add(Thing.Kind.LIST, site.add(Thing.Kind.WEB, site.top, "team"), "Notes");
        Thing last = site.add(Thing.Kind.LIST, site.add(Thing.Kind.WEB, site.top, "last"), "Last");
        site.grant(notes, ann, Site.READ);
        Thing kept = site.item(notes, "Kept", "apples");
        Thing gone = site.item(notes, "Gone", "plums");
        Thing elsewhere = site.item(last, "Other", "pears");
        sync();
        site.delete(gone);
        server.refuse(request, 403);
        syncFully();

        server.refuse(last.guid + "')/fields", 503);
        assertThat((byAFullPass ? syncFully() : attempt()).failure().orElseThrow())
                .contains("503");
        assertFinds(ANN, elsewhere);

        server.recover();
        sync();
        assertFinds(ANN, kept, elsewhere);
    }

    @Test
    void aNewConnectorWhoseFirstPassIsFullKnowsWhichListsAreHidden() {
        connect((checkpoint, out) -> server.connector().build().traverse(checkpoint, out));
        Thing last = site.add(Thing.Kind.LIST, site.add(Thing.Kind.WEB, site.top, "last"), "Last");
        site.grant(list, ann, Site.READ);
        Thing gone = site.item(list, "Gone", "plums");
        Thing elsewhere = site.item(last, "Other", "pears");
        sync();
        site.delete(gone);
        server.refuse(list.guid + "')/roleassignments", 403);
        syncFully();

        server.refuse(last.guid + "')/fields", 503);
        assertThat(syncFully().failure().orElseThrow()).contains("503");

        assertFinds(ANN, elsewhere);
    }

    @Test
    void aListThatComesBackIsNotShownWhileThePassIsDeleting() {
        List<String> seenBeforeDeletions = new ArrayList<>();
        connect((checkpoint, out) -> {
            server.connector().build().traverse(checkpoint, out);
            latchkey.clock().advance(Duration.ofMinutes(1));
            out.delete("https://example.com/so-that-it-commits");
            seenBeforeDeletions.addAll(sightOf(ANN).urls());
        });
        site.grant(list, ann, Site.READ);
        Thing kept = site.item(list, "Kept", "apples");
        Thing gone = site.item(list, "Gone", "plums");
        sync();
        site.delete(gone);
        server.refuse(list.guid + "')/roleassignments", 403);
        syncFully();
        server.recover();
        seenBeforeDeletions.clear();

        sync();

        assertThat(seenBeforeDeletions).isEmpty();
        assertFinds(ANN, kept);
    }

    @Test
    void norIsItLeftToOtherRulesIfThePassStopsAfterDeleting() {
        AtomicBoolean stops = new AtomicBoolean();
        connect((checkpoint, out) -> {
            out.afterDeletions(() -> {
                if (stops.get()) {
                    throw new IOException("stopped");
                }
            });
            server.connector().build().traverse(checkpoint, out);
        });
        site.grant(list, ann, Site.READ);
        Thing item = site.item(list, "Kept", "apples");
        sync();
        server.refuse(list.guid + "')/roleassignments", 403);
        syncFully();
        server.recover();

        stops.set(true);
        assertThat(attempt().failure()).contains("stopped");
        assertThat(appliance().explain(server.keyOf(item), Identity.user(BOB)).decision())
                .isEqualTo(Decision.DENY);

        stops.set(false);
        sync();
        assertFinds(ANN, item);
    }

    @Test
    void aCheckpointThatIsHeldBackForgetsNoGap() {
        site.grant(list, ann, Site.READ);
        Thing gone = site.item(list, "Gone", "plums");
        sync();
        site.delete(gone);
        Thing file = site.item(library, "a.txt", "apples");
        server.refuse(list.guid + "')/roleassignments", 403);
        server.before = server.before.andThen(request -> {
            if (request.contains("$value")) {
                throw new Refusal(500, "");
            }
        });
        assertThat(syncFully().rejected()).isOne();

        server.recover();
        sync();

        assertFinds(ANN, file);
    }

    @Test
    void aSiteThatComesBackIsListedOnce() {
        Thing notes = site.add(Thing.Kind.LIST, site.add(Thing.Kind.WEB, site.top, "team"), "Notes");
        Thing note = site.item(notes, "Note", "apples");
        server.refuse("/team/", 500);
        attempt();

        server.recover();
        sync();

        assertFinds(ANN, note);
        assertThat(server.requests)
                .filteredOn(request -> request.contains(notes.guid + "')/items?") && request.contains("skiptoken"))
                .hasSize(1);
    }

    @Test
    void anItemThatLeavesAHiddenListDoesNotComeBackWithIt() {
        Thing board = site.add(Thing.Kind.LIST, site.top, "Board");
        site.grant(board, bob, Site.READ);
        site.grant(list, ann, Site.READ);
        Thing item = site.item(list, "Case", "apples");
        sync();
        server.refuse(list.guid + "')/roleassignments", 403);
        site.move(item, board);
        attempt();

        server.recover();
        sync();

        assertFinds(ANN);
        assertFinds(BOB, item);
    }

    @Test
    void notFoundFromAProxyIsNoEvidenceThatAnItemOrAGroupIsGone() {
        int visitors = site.siteGroup("Visitors");
        site.grant(site.top, visitors, Site.READ);
        Thing item = site.item(list, "Case", "apples");
        sync();
        site.edit(item, "pears", Thing.State.PUBLISHED);
        site.join(visitors, bob);
        server.before = request -> {
            if (request.contains("/items") || request.contains("/users")) {
                throw new Refusal(404, "");
            }
        };

        assertThat(attempt().removed()).isZero();

        server.recover();
        sync();
        assertFinds(BOB, item);
    }

    @Test
    void whatIsHiddenOnPurposeIsDeniedAndNotLeftToOtherRules() {
        Thing deleted = folder(library, "deleted");
        Thing pending = folder(library, "pending");
        Thing[] hidden = {
            site.item(deleted, "a.txt", "apples"), site.item(pending, "b.txt", "pears"), site.item(list, "Case", "figs")
        };
        site.edit(pending, "", Thing.State.PENDING);
        sync();
        site.delete(deleted);
        site.delete(list);

        sync();

        Stream.of(hidden).forEach(this::assertDenied);
    }

    @Test
    void aFullPassKeepsNoEditedItemOfAListThatIsNoLongerCrawled() {
        Thing file = site.item(folder(library, "Pay"), "a.txt", "apples");
        sync();
        site.edit(file, "plums", Thing.State.PUBLISHED);
        site.update(library, marked -> marked.noCrawl = true);

        assertThat(syncFully().failure()).isEmpty();

        assertThat(indexed())
                .as("%s", appliance().explain(server.keyOf(file), Identity.user(BOB)))
                .isZero();
    }

    @Test
    void aFullPassKeepsAnEditedItemOfAListThatCannotBeRead() {
        site.grant(library, ann, Site.READ);
        Thing file = site.item(folder(library, "Pay"), "a.txt", "apples");
        sync();
        site.edit(file, "plums", Thing.State.PUBLISHED);
        server.refuse(library.guid + "')/roleassignments", 403);

        assertThat(syncFully().failure()).isPresent();

        assertThat(indexed()).isOne();
        assertDenied(file);
    }

    @Test
    void aFileThatIsAlwaysForbiddenHoldsBackNoCheckpoint() {
        site.item(library, "a.txt", "apples");
        server.refuse("$value", 403);
        assertThat(attempt().rejections()).singleElement().asString().contains("HTTP 403");

        sync();

        assertThat(server.requests).noneMatch(request -> request.contains("/items"));
    }

    private void assertDenied(Thing item) {
        assertThat(appliance().explain(server.keyOf(item), Identity.user(ANN)).decision())
                .isEqualTo(Decision.DENY);
    }
}
