package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server refuses a source's document after its put has returned, and later takes it. The source has not changed it meanwhile. */
class RefusedSourcesTest extends SimulatorFixture {

    private OpenSearchIndex index;

    @BeforeEach
    void refuseTheDocument() {
        cluster.fault = new SimulatedSearches(cluster);
        cluster.contentFault = body ->
                Optional.of(Reply.error(400, "mapper_parsing_exception", "no")).filter(any -> body.contains("poison"));
        index = openPatient();
    }

    @Test
    void aConnectorsNextFullPassPutsItAgainAndSkipsTheOthers() throws IOException {
        Connector wiki = (checkpoint, out) -> {
            out.emit(Item.builder(SITE + "a", Access.PUBLIC)
                    .text("poison")
                    .version("1")
                    .build());
            out.emit(Item.builder(SITE + "b", Access.PUBLIC)
                    .text("pay")
                    .version("1")
                    .build());
        };
        try (Appliance appliance = onIndex().connector("wiki", wiki).build()) {
            appliance.sources().sync("wiki");
            assertThat(index.get(url("a"))).isEmpty();

            cluster.contentFault = body -> Optional.empty();

            assertThat(appliance.sources().syncFully("wiki").indexed()).isOne();
            assertThat(index.get(url("a"))).isPresent();
        }
    }

    @Test
    void theCrawlPutsItAgainAtItsNextTurn() throws IOException {
        try (Appliance appliance =
                onIndex().fetcher(new OnePage()).startAt(SITE).build()) {
            appliance.crawlOnce();
            assertThat(index.get(url(""))).isEmpty();

            cluster.contentFault = body -> Optional.empty();

            assertThat(appliance.crawlOnce().indexed()).isOne();
            assertThat(index.get(url(""))).isPresent();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aVersionThatKeepsTheAclOfARefusedOneIsNotPublic(boolean isInALaterPass) throws IOException {
        Item refused = Item.builder(SITE + "a", Acl.builder().permitUsers("ann").build())
                .text("poison")
                .build();
        Item next = Item.builder(SITE + "a", Access.PUBLIC)
                .keepsAcl(true)
                .text("pay")
                .build();
        Queue<List<Item>> passes = new ArrayDeque<>(
                isInALaterPass ? List.of(List.of(refused), List.of(next)) : List.of(List.of(refused, next)));
        Connector wiki = (checkpoint, out) -> {
            for (Item item : passes.remove()) {
                out.emit(item);
            }
        };
        try (Appliance appliance = onIndex().connector("wiki", wiki).build()) {
            while (!passes.isEmpty()) {
                appliance.sources().sync("wiki");
            }

            assertThat(index.get(url("a")).map(Document::access)).contains(Acl.nobody());
        }
    }

    private ApplianceBuilder onIndex() throws IOException {
        return Appliance.builder().index(index).state(SqliteState.inMemory());
    }

    private static final class OnePage implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("test");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {

            return Content.builder(new ByteArrayInputStream("poison".getBytes(UTF_8)), Access.PUBLIC)
                    .contentType("text/plain")
                    .build();
        }
    }
}
