package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.fixture.writes.BackedUpFiles;
import dev.latchkey.fixture.writes.Deployment;
import dev.latchkey.fixture.writes.WriteProperty;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WriteModelTest {
    static LongStream seeds() {
        return WriteProperty.seeds(2);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyoneFindsWhatTheModelSays(long seed, @TempDir Path folder, @TempDir Path backup) throws IOException {
        try (SimulatedCluster cluster = SimulatedCluster.start()) {
            WriteProperty.check(seed, new OnSimulator(cluster, new BackedUpFiles(folder, backup)));
        }
    }

    /** An index on the simulator, with a state in SQLite. */
    static final class OnSimulator implements Deployment {
        private final SimulatedCluster cluster;
        private final SimulatedSearches searches;
        private final BackedUpFiles state;
        private Map<String, ObjectNode> snapshot = Map.of();

        OnSimulator(SimulatedCluster cluster, BackedUpFiles state) {
            this.cluster = cluster;
            this.searches = new SimulatedSearches(cluster);
            this.state = state;
            cluster.fault = searches;
        }

        @Override
        public void openIn(ApplianceBuilder builder) throws IOException {
            builder.index(OpenSearchIndex.builder().shards(3).open(cluster.indexUrl()))
                    .state(SqliteState.open(state.folder()));
        }

        @Override
        public void backUp() throws IOException {
            snapshot = cluster.snapshot();
            state.backUp();
        }

        @Override
        public void restoreIndex() {
            cluster.restore(snapshot);
            searches.refresh();
        }

        @Override
        public void restoreState() throws IOException {
            state.restore();
        }

        @Override
        public void deleteState() throws IOException {
            state.delete();
        }
    }
}
