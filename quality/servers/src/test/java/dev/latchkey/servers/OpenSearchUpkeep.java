package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What keeps an index working as it ages: kept filters, refused documents and sweeps. Part of {@link OpenSearchIT}. */
abstract class OpenSearchUpkeep {
    private static final String SITE = "test://docs/";

    /** A number such as a crawl state draws: microseconds since 1970. */
    private static final long DRAWN = 1_700_000_000_000_000L;

    private final RemoteIndex remote;

    OpenSearchUpkeep(RemoteIndex remote) {
        this.remote = remote;
    }

    /** After some searches, Ann's filter names what she may read, and Bob's what he may not. */
    @Test
    void keptFiltersAreExactAndEndWithAnotherProcesssRevocation() {
        try (Appliance writer = remote.appliance();
                Appliance reader = remote.appliance()) {
            writer.update(changes -> IntStream.range(0, 600)
                    .forEach(number ->
                            changes.put(page("p" + number, aclFor(number < 200 ? "ann" : "bob", "owner" + number)))));
            assertTotals(reader, 200, 400);

            writer.putAcl(SITE + "p0", Acl.nobody());
            writer.putAcl(SITE + "p599", aclFor("eve"));

            assertTotals(reader, 199, 399);
        }
    }

    @Test
    void aDocumentThatTheServerRefusesIsReportedAndHiddenAndTheRestIsCommitted() throws IOException {
        List<String> reported = new ArrayList<>();
        OpenSearchIndex index =
                remote.open(OpenSearchIndex.builder().onRefusal((url, cause) -> reported.add(url + " " + cause)));
        remote.send("PUT", "/_settings", "{\"index.mapping.nested_objects.limit\":1}".getBytes(UTF_8));
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(page("refused", Access.PUBLIC));

            appliance.put(
                    page("refused", aclFor("bob")).toBuilder()
                            .metadata("team", "pay")
                            .metadata("year", "2020")
                            .build(),
                    page("taken", Access.PUBLIC));

            Sight.of(appliance, Identity.user("ann")).seesOnly(SITE + "taken");
            Sight.of(appliance, Identity.user("bob")).seesOnly(SITE + "taken");
            assertThat(reported)
                    .singleElement()
                    .asString()
                    .startsWith(SITE + "refused")
                    .contains("nested");
        }
    }

    /** There are more unused records than a sweep reads at once. */
    @Test
    void sweepsDeleteWhatNothingNeedsAndNoOlderWriteReturns() throws IOException {
        try (OpenSearchIndex index = remote.open()) {
            index.at(DRAWN + 5).put(page("kept", aclFor("ann")));
            index.at(DRAWN + 5).putAcl(Url.of(SITE + "kept"), aclFor("bob"));
            index.at(DRAWN + 5).putGroup(Principal.group("staff"), Set.of());
            for (int number = 0; number < 1_100; number++) {
                index.at(DRAWN + 5).putAcl(Url.of(SITE + number), aclFor("owner" + number));
                index.at(DRAWN + 6).removeAcl(Url.of(SITE + number));
            }
            index.commit(DRAWN + 10);
            assertThat(remote.send("GET", "/_count")).contains("\"count\":2205,");

            sweep();
            sweep();

            remote.send("POST", "/_refresh");
            assertThat(remote.send("GET", "/_count"))
                    .as("the epoch, a document and its two ACLs")
                    .contains("\"count\":4,");
        }
        OpenSearchIndex late = remote.open();
        late.at(DRAWN + 5).putAcl(Url.of(SITE + 0), aclFor("ann"));
        assertThatIOException().isThrownBy(late::close).withMessageContaining("dropped");
        try (Appliance appliance = remote.appliance()) {
            Sight.of(appliance, Identity.user("bob")).seesOnly(SITE + "kept");
        }
    }

    /** The others' commit number runs a day ahead, as it would while this appliance was held up with a token in hand. */
    @Test
    void anApplianceWhoseWriteWasDroppedAcknowledgesNothingMore() throws Exception {
        try (PostgresServer postgres = PostgresServer.start()) {
            Appliance heldUp = Appliance.builder()
                    .index(remote.open())
                    .state(PostgresState.builder().open(postgres.database()))
                    .build();
            heldUp.put(page("early", Access.PUBLIC));
            try (OpenSearchIndex others = remote.open()) {
                others.commit(others.commitNumber() + TimeUnit.DAYS.toMicros(1));
            }
            sweep();
            sweep();

            assertThatRuntimeException()
                    .isThrownBy(() -> heldUp.putAcl(SITE + "folder", Acl.nobody()))
                    .withStackTraceContaining("1 were dropped");
            assertThatRuntimeException()
                    .isThrownBy(() -> heldUp.put(page("early", aclFor("ann"))))
                    .withStackTraceContaining("1 were dropped");
            assertThatRuntimeException().isThrownBy(heldUp::close).withStackTraceContaining("1 were dropped");
        }
    }

    /** Closing commits, and waits for the sweep that this begins. */
    private void sweep() throws IOException {
        try (OpenSearchIndex index = remote.open(OpenSearchIndex.builder().sweepEvery(Duration.ofMillis(1)))) {
            index.remove(Url.of(SITE + "absent"));
        }
    }

    private static void assertTotals(Appliance reader, long ofAnn, long ofBob) {
        SearchRequest all = SearchRequest.of("pay").withDuplicates().withTotal();
        for (int time = 0; time < 3; time++) {
            assertThat(reader.search(all, Identity.user("ann")).total()).hasValue(ofAnn);
            assertThat(reader.search(all, Identity.user("bob")).total()).hasValue(ofBob);
        }
    }

    private static Acl aclFor(String... users) {
        return Acl.builder().permitUsers(users).build();
    }

    private static Document page(String name, Access access) {
        return Document.builder(SITE + name, access).title("pay").build();
    }
}
