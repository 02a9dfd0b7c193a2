package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Acl;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.TryLaterException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has more of something than one attempt is allowed requests. */
class ThrottlingTest extends OnASite {
    private static final int ALLOWED = 25;
    private static final int MANY = 40;

    @Test
    void theReadingOfGroupsGoesOnWhereItStopped() {
        List<Integer> groups = manyGroups();
        site.grant(site.top, groups.get(MANY - 1), Site.READ);
        site.join(groups.get(MANY - 1), bob);
        Thing file = site.item(library, "a.txt", "apples");

        finishWithin(4);

        assertFinds(BOB, file);
    }

    @Test
    void aChangedUserHoldsUpNoRevocationBelowAFolder() {
        int group = manyGroups().get(MANY - 1);
        int cy = site.user("corp\\cy");
        site.join(group, cy);
        Thing folder = folder(library, "Pay");
        Thing file = site.item(folder, "a.txt", "apples");
        site.grant(folder, bob, Site.READ);
        site.grant(file, bob, Site.READ);
        site.grant(file, group, Site.READ);
        sync();

        site.changeLogin(cy, "corp\\cyril");
        site.revoke(folder, bob);
        finishWithin(1);

        assertFinds(BOB);
        assertFinds("corp\\cy");
        assertFinds("corp\\cyril", file);
    }

    @Test
    void anUnreadableGroupIsTriedAgainWithoutTheOthers() {
        int group = manyGroups().get(0);
        server.refuse("sitegroups(" + group + ")", 403);
        attempt();

        finishWithin(1);

        assertThat(server.requests)
                .filteredOn(request -> request.contains("/users"))
                .singleElement()
                .asString()
                .contains("sitegroups(" + group + ")");
    }

    @Test
    void theSurveyOfSitesGoesOnWhereItStopped() {
        Thing[] notes = manySites();

        finishWithin(30);

        assertFinds(ANN, notes);
    }

    @Test
    void theSurveyOfOneSitesListsGoesOnWhereItStopped() {
        Thing last = list;
        for (int number = 0; number < MANY; number++) {
            last = site.add(Thing.Kind.LIST, site.top, "Notes" + number);
            site.grant(last, bob, Site.READ);
        }
        Thing note = site.item(last, "Note", "apples");

        finishWithin(15);

        assertFinds(BOB, note);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSurveyThatIsCutShortHidesNothingAndHoldsUpNoRevocation(boolean inAFullPass) {
        Thing[] notes = manySites();
        Thing lastList = notes[MANY - 1].list();
        Thing secret = site.item(lastList, "Secret", "pears");
        int visitors = site.siteGroup("Visitors");
        site.grant(site.top, visitors, Site.READ);
        site.join(visitors, bob);
        sync();
        server.throttleAfter(ALLOWED);
        assertThat((inAFullPass ? syncFully() : attempt()).failure()).isPresent();

        site.isolate(secret);
        site.leave(visitors, bob);
        assertThat(attempt().failure()).isPresent();

        assertFinds(ANN, notes);
        assertFinds(BOB);
        finishWithin(30);
        assertFinds(ANN, notes);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSurveyThatIsCutShortHoldsUpNoRemovalOfAnAdministrator(boolean inAFullPass) {
        Thing[] notes = manySites();
        site.administrators.add(bob);
        sync();

        site.administrators.remove(bob);
        server.throttleAfter(ALLOWED);
        assertThat((inAFullPass ? syncFully() : attempt()).failure()).isPresent();

        assertFinds(BOB);
        assertFinds(ANN, notes);
    }

    @Test
    void theLogAtTheStartOfAFullPassHoldsUpNoRemovalOfAnAdministrator() {
        Thing file = site.item(library, "a.txt", "apples");
        site.administrators.add(bob);
        sync();

        site.administrators.remove(bob);
        site.edit(file, "pears", Thing.State.PUBLISHED);
        server.refuse("GetChanges", 429);
        assertThat(syncFully().failure()).isPresent();

        assertFinds(BOB);
    }

    @Test
    void aThrottledSurveyHoldsUpNoNewPolicyOrRestriction() {
        SharePointConnector.Builder settings = server.connector();
        connect((checkpoint, out) -> settings.build().traverse(checkpoint, out));
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        settings.webApplicationPolicy(Acl.builder().denyGroups("temps").build()).restrictAccessTo("staff");
        server.refuse("/webs", 429);
        assertThat(attempt().failure()).isPresent();

        sightOf(ANN).seesNothing();
        sightOf(ANN, "staff", "temps").seesNothing();
        sightOf(ANN, "staff").seesOnly(server.keyOf(file));
    }

    @Test
    void aListThatLosesItsReadersBehindTheSurveyIsSurveyedAgainInTheSamePass() {
        manySites();
        site.grant(library, bob, Site.READ);
        site.item(library, "a.txt", "apples");
        sync();
        server.throttleAfter(ALLOWED);
        attempt();

        site.revoke(library, bob);
        attempt();

        assertFinds(BOB);
    }

    @Test
    void aPassEndsThoughListsChangeBeforeEveryAttempt() {
        Thing[] notes = manySites();
        server.throttleAfter(ALLOWED);

        boolean ended = IntStream.range(0, 80).anyMatch(any -> {
            site.update(library, same -> {});
            return attempt().failure().isEmpty();
        });

        assertThat(ended).isTrue();
        assertFinds(ANN, notes);
    }

    @Test
    void aPageOfItemsWithTheirOwnPermissionsGoesOnWhereItStopped() {
        Thing[] files = manyFiles();
        List.of(files).forEach(file -> site.grant(file, bob, Site.READ));
        connect(server.connector().pageSize(500).build());

        finishWithin(15);

        assertFinds(BOB, files);
    }

    @Test
    void anUnreadableItemDoesNotRestartItsListBeforeTheNextPass() {
        Thing[] files = manyFiles();
        List.of(files).forEach(file -> site.grant(file, bob, Site.READ));
        Thing item = site.item(list, "Case", "apples");
        server.refuse("items(" + files[1].id + ")/roleassignments", 500);
        Consumer<String> refusal = server.before;
        server.throttleAfter(ALLOWED);
        server.before = server.before.andThen(refusal);

        assertThat(IntStream.range(0, 20).anyMatch(any -> attempt().failure().isEmpty()))
                .isTrue();
        assertFinds(ANN, item);

        finishWithin(15);
        assertFinds(BOB, files);
    }

    @Test
    void aLargeListThatKeepsChangingHoldsUpNoRevocationInAnother() {
        Thing busy = folder(library, "Drafts");
        List.of(manyFiles()).forEach(file -> site.grant(file, ann, Site.READ));
        Thing folder = folder(list, "Pay");
        Thing item = site.item(folder, "Case", "apples");
        site.grant(folder, bob, Site.READ);
        site.grant(item, bob, Site.READ);
        sync();
        site.revoke(folder, bob);
        server.throttleAfter(ALLOWED);

        for (int number = 0; number < 20; number++) {
            site.rename(busy, "Drafts" + number);
            attempt();
        }

        assertFinds(BOB);
    }

    @Test
    void aPageOfTheLogGoesOnWhereItStopped() {
        Thing[] files = manyFiles();
        sync();
        site.changesAtOnce = 1_000;
        List.of(files).forEach(site::isolate);

        finishWithin(10);

        assertFinds(ANN);
    }

    @Test
    void newFilesHoldUpNoRevocationThatIsLoggedAfterThem() {
        Thing item = site.item(list, "Case", "apples");
        site.grant(item, bob, Site.READ);
        sync();
        site.changesAtOnce = 1_000;
        manyFiles();
        site.revoke(item, bob);
        server.throttleAfter(ALLOWED);

        attempt();

        assertFinds(BOB);
    }

    @Test
    void aFullPassAppliesWhatWasLoggedBeforeItFirst() {
        manyFiles();
        Thing item = site.item(list, "Case", "apples");
        site.grant(item, bob, Site.READ);
        sync();
        site.revoke(item, bob);
        server.throttleAfter(ALLOWED);

        assertThat(syncFully().failure()).isPresent();

        assertFinds(BOB);
    }

    @Test
    void anAttemptThatFollowsEarlyThrottlingDownloadsOneFileAtATime() throws IOException {
        List<Integer> allowed = new ArrayList<>();
        Emitter out = new Emitter() {
            @Override
            public void emit(Change change) {}

            @Override
            public <E extends Exception> void withOpenBodies(int max, Listing<E> listing) throws IOException, E {
                allowed.add(max);
                listing.emit();
            }
        };
        SharePointConnector connector = server.connector().maxOpenBodies(6).build();
        server.throttleAfter(2);
        assertThatThrownBy(() -> connector.traverse(Optional.empty(), out)).isInstanceOf(TryLaterException.class);
        server.recover();
        server.letAnyPausePass();

        connector.traverse(Optional.empty(), out);
        connector.traverse(Optional.empty(), out);

        assertThat(allowed).containsExactly(6, 1, 6);
    }

    private void finishWithin(int attempts) {
        server.throttleAfter(ALLOWED);
        assertThat(IntStream.range(0, attempts)
                        .anyMatch(any -> attempt().failure().isEmpty()))
                .as("the pass has ended within %d attempts", attempts)
                .isTrue();
    }

    private List<Integer> manyGroups() {
        return IntStream.range(0, MANY)
                .mapToObj(number -> site.siteGroup("Team " + number))
                .toList();
    }

    private Thing[] manyFiles() {
        return IntStream.range(0, MANY)
                .mapToObj(number -> site.item(library, number + ".txt", "text" + number))
                .toArray(Thing[]::new);
    }

    /** Returns the one item of each. */
    private Thing[] manySites() {
        return IntStream.range(0, MANY)
                .mapToObj(number -> site.add(Thing.Kind.WEB, site.top, "team" + number))
                .map(team -> site.item(site.add(Thing.Kind.LIST, team, "Notes"), "Note", team.name))
                .toArray(Thing[]::new);
    }
}
