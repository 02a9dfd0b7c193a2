package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassesTest extends OnASite {
    @Test
    void readsAListBeyondTheThreshold() {
        Thing last = null;
        for (int number = 0; number <= 5_000; number++) {
            last = site.item(list, "Case", "number" + number);
        }
        connect(server.connector().pageSize(2_000).build());

        assertThat(sync().indexed()).isEqualTo(5_001);
        sightOf(ANN).searching("number5000").seesOnly(server.keyOf(last));
    }

    @Test
    void aLaterPassReadsOnlyWhatChanged() {
        Thing file = site.item(library, "a.txt", "apples");
        site.item(library, "b.txt", "pears");
        sync();

        site.edit(file, "plums", Thing.State.PUBLISHED);

        assertThat(sync().indexed()).isEqualTo(1);
        assertThat(server.requests).noneMatch(request -> request.contains("/items?"));
    }

    @Test
    void aFullPassGoesOnFromItsLastPageAndThenDeletesWhatIsGone() {
        List<Thing> files = IntStream.range(0, 8)
                .mapToObj(number -> site.item(library, number + ".txt", "text" + number))
                .toList();
        sync();
        library.children.remove(files.get(7));
        server.refuse("p_ID=" + files.get(5).id, 429);
        assertThat(syncFully().failure()).isPresent();
        assertThat(indexed()).isEqualTo(8);

        server.recover();
        site.delete(files.get(0));
        sync();

        assertThat(server.requests)
                .filteredOn(request -> request.contains(library.guid + "')/items?"))
                .noneMatch(request -> request.endsWith("p_ID=0"))
                .first()
                .asString()
                .endsWith("p_ID=" + files.get(5).id);
        assertFinds(ANN, files.subList(1, 7).toArray(Thing[]::new));
    }

    @Test
    void anExpiredTokenBringsAFullPassThatOpensNoUnchangedFile() {
        Thing kept = site.item(library, "a.txt", "apples");
        Thing gone = site.item(library, "b.txt", "pears");
        sync();

        site.delete(gone);
        site.trimLog();
        sync();

        assertFinds(ANN, kept);
        assertThat(server.requests).noneMatch(request -> request.contains("$value"));
    }

    @Test
    void aTokenThatExpiresWithoutAnErrorBringsAFullPass() {
        Thing kept = site.item(library, "a.txt", "apples");
        Thing gone = site.item(library, "b.txt", "pears");
        sync();

        site.delete(gone);
        site.pause(Duration.ofDays(61));
        site.trimLog();
        site.expiresSilently = true;
        site.edit(kept, "plums", Thing.State.PUBLISHED);
        sync();

        assertFinds(ANN, kept);
    }

    @Test
    void everyRequestNamesTheClientInMicrosoftsForm() {
        site.item(library, "a.txt", "apples");
        sync();

        assertThat(server.userAgents).singleElement().asString().matches("NONISV\\|\\w+\\|\\w+/[\\d.]+");
    }

    @Test
    void theHostCanNameTheClient() {
        site.item(library, "a.txt", "apples");
        connect(server.connector().userAgent("ISV|Acme|Search/2.0").build());
        sync();

        assertThat(server.userAgents).containsExactly("ISV|Acme|Search/2.0");
        assertThatThrownBy(() -> server.connector().userAgent("Acme\r\nCookie: a"))
                .hasMessageContaining("one line");
    }

    @Test
    void goesOnFromACheckpointOfTheFirstRelease() {
        AtomicReference<Optional<String>> stored = new AtomicReference<>(Optional.empty());
        connect((checkpoint, out) ->
                server.connector().build().traverse(stored.get().or(() -> checkpoint), out));
        Thing kept = site.item(library, "a.txt", "apples");
        Thing gone = site.item(library, "b.txt", "pears");
        sync();
        stored.set(Optional.of("""
                {"origin": "ID Claims[namespace=Default, directoryProvider=Optional.empty, siteAddress=%s/sites/hr]",
                 "token": "1;1;ID;638000000000000000;%d", "groupsOutdated": false, "unswept": [],
                 "lists": {"%s": {"fingerprint": "ID", "outdated": false, "hidden": false, "namesPeople": false}}}
                """.formatted(server.origin(), site.log.size(), library.guid)
                .replace("ID", new UUID(1, 1).toString())));

        site.delete(gone);
        sync();

        assertFinds(ANN, kept);
        assertThat(server.requests).noneMatch(request -> request.contains("$value") || request.contains("sitegroups"));
    }

    @Test
    void aDeletedFolderHidesEvenWhatHasPermissionsOfItsOwnUntilItIsRestored() {
        Thing folder = folder(library, "Pay");
        Thing file = site.item(folder(folder, "Old"), "a.txt", "apples");
        site.grant(file, bob, Site.READ);
        site.administrators.add(ann);
        sync();

        site.delete(folder);
        sync();
        assertFinds(ANN);
        assertFinds(BOB);

        site.restore(folder);
        sync();
        assertFinds(BOB, file);
    }

    @Test
    void hitsFollowARenamedSubsiteListAndFolder() {
        Thing subsite = site.add(Thing.Kind.WEB, site.top, "old");
        Thing files = site.add(Thing.Kind.LIBRARY, subsite, "old");
        Thing folder = folder(files, "old");
        Thing file = site.item(folder, "a.txt", "apples");
        sync();

        for (Thing renamed : List.of(subsite, files, folder)) {
            site.rename(renamed, "new");
            sync();

            assertThat(search("apples", Identity.user(ANN)))
                    .extracting(Hit::displayUrl)
                    .containsExactly(server.origin() + file.path());
        }
    }

    @Test
    void aCheckpointOfOtherSettingsOrOfAnotherConnectorHasExpired() throws IOException {
        List<String> checkpoints = new ArrayList<>(List.of("17", "{"));
        server.connector().namespace("Europe").build().traverse(Optional.empty(), new Emitter() {
            @Override
            public void emit(Change change) {}

            @Override
            public void checkpoint(String reached) {
                checkpoints.add(reached);
            }
        });

        for (String checkpoint : checkpoints) {
            assertThatThrownBy(() -> server.connector().build().traverse(Optional.of(checkpoint), change -> {}))
                    .isInstanceOf(ExpiredCheckpointException.class);
        }
    }
}
