package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The server refuses a source's document after its put has returned, and later takes it. The source has not changed it meanwhile. */
class RefusedSourcesTest extends SimulatorFixture {
    private final AtomicInteger fetches = new AtomicInteger();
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
    void theCrawlPutsItAgainAtItsNextTurnAndNoSooner() throws IOException {
        try (Appliance appliance =
                onIndex().fetcher(new OnePage()).startAt(SITE).build()) {
            appliance.crawlOnce();
            assertThat(index.get(url(""))).isEmpty();
            assertThat(fetches).hasValue(1);

            cluster.contentFault = body -> Optional.empty();

            assertThat(appliance.crawlOnce().indexed()).isOne();
            assertThat(index.get(url(""))).isPresent();
        }
    }

    private ApplianceBuilder onIndex() throws IOException {
        return Appliance.builder().index(index).state(SqliteState.inMemory());
    }

    private final class OnePage implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("test");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            fetches.incrementAndGet();
            return Content.builder(new ByteArrayInputStream("poison".getBytes(UTF_8)), Access.PUBLIC)
                    .contentType("text/plain")
                    .build();
        }
    }
}
