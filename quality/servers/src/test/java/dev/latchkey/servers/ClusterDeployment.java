package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.ApplianceBuilder;
import dev.latchkey.fixture.writes.Deployment;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.OpenSearchNode;
import java.io.IOException;
import java.util.Optional;

/** An index on a real node, with a state in PostgreSQL. A clone stands in for a snapshot, and is restored under a new name. */
final class ClusterDeployment implements Deployment {
    private final OpenSearchNode node;
    private final BackedUpDatabase state;
    private RemoteIndex index;
    private Optional<RemoteIndex> backup = Optional.empty();

    ClusterDeployment(OpenSearchNode node, BackedUpDatabase state) throws IOException {
        this.node = node;
        this.state = state;
        this.index = new RemoteIndex(node);
        state.createEmpty();
    }

    @Override
    public void openIn(ApplianceBuilder builder) throws IOException {
        builder.index(index.open(OpenSearchIndex.builder().replicas(0))).state(PostgresState.open(state.dataSource()));
    }

    @Override
    public void backUp() throws IOException {
        backup = Optional.of(cloneOf(index));
        state.backUp();
    }

    @Override
    public void restoreIndex() throws IOException {
        index.send("DELETE", "");
        index = cloneOf(backup.orElseThrow());
    }

    @Override
    public void restoreState() throws IOException {
        state.restore();
    }

    @Override
    public void deleteState() throws IOException {
        state.createEmpty();
    }

    /** OpenSearch clones only an index whose writes are blocked, and the clone inherits the block. */
    private RemoteIndex cloneOf(RemoteIndex source) throws IOException {
        RemoteIndex clone = new RemoteIndex(node);
        blockWrites(source, true);
        source.send("POST", "/_clone" + clone.url().substring(node.url().length()), "{}".getBytes(UTF_8));
        blockWrites(source, false);
        blockWrites(clone, false);
        return clone;
    }

    private static void blockWrites(RemoteIndex remote, boolean blocked) throws IOException {
        remote.send("PUT", "/_settings", ("{\"index.blocks.write\":" + blocked + "}").getBytes(UTF_8));
    }
}
