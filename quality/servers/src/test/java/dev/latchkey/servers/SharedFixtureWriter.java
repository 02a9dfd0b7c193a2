package dev.latchkey.servers;

import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.postgres.PostgresState;
import dev.latchkey.rig.PostgresServer;
import dev.latchkey.upgrade.FixtureWriter;
import java.io.IOException;

/** Writes what {@link SharedUpgradeIT} loads, when it runs on the first release's jar. */
final class SharedFixtureWriter {
    private SharedFixtureWriter() {}

    /** Takes the URL of a new OpenSearch index, and the JDBC URL of an empty database. */
    public static void main(String[] args) throws IOException {
        FixtureWriter.write(OpenSearchIndex.builder().open(args[0]), PostgresState.open(PostgresServer.at(args[1])));
    }
}
