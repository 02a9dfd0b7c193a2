package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Connector;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.ConnectorContract.Repository;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a connector for the tests of its contract. */
final class ConnectorDriver {
    private ConnectorDriver() {}

    /** Skips the test if the repository has no such part. */
    static <T> T partOf(Optional<T> part, String method) {
        return part.orElseGet(() -> abort("The repository does not override " + method + "()"));
    }

    /** Cuts a first pass after each of its changes in turn, and checks what the pass after that has left. */
    static void afterEachCut(Repository repository, Consumer<Appliance> check) throws Exception {
        boolean wasCut = true;
        for (int changes = 0; wasCut; changes++) {
            try (Appliance appliance = open(new CutConnector(repository.connector(), changes))) {
                wasCut = sync(appliance).failure().isPresent();

                assertWhole(sync(appliance));

                check.accept(appliance);
            }
        }
    }

    static Appliance open(Connector connector) {
        return Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("under-test", connector)
                .retries(0)
                .build();
    }

    static Sight sightOf(Appliance appliance, String user) {
        return Sight.of(appliance, Identity.user(user));
    }

    static void assertWhole(PassReport report) {
        assertEquals(Optional.empty(), report.failure());
        assertEquals(List.of(), report.rejections());
    }

    static PassReport sync(Appliance appliance) {
        return appliance.sources().sync(appliance.sources().connectors().get(0));
    }

    static PassReport syncFully(Appliance appliance) {
        return appliance.sources().syncFully(appliance.sources().connectors().get(0));
    }
}
