package dev.latchkey.servers;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class MariaDbIT extends DatabaseServerContract {
    static final Dialect DIALECT = new Dialect("seq_1_to_%s", "longblob", List.of("datetime(6)", "timestamp(6)"), """
            FOR other IN (SELECT id FROM information_schema.processlist
                          WHERE id <> CONNECTION_ID() AND info LIKE '%AS padding%')
            DO KILL CONNECTION other.id;
            END FOR""");

    static MariaDb server;

    MariaDbIT() throws SQLException {
        super(server.database(), DIALECT);
    }

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        server = new MariaDb(home);
    }

    @AfterAll
    static void stop() {
        server.close();
    }
}
