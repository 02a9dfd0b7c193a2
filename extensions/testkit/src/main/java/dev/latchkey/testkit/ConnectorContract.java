package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.PassReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** What every {@link Connector} must do. A test class implements this, and so inherits the tests. */
public interface ConnectorContract {
    /** A repository that the tests can change. */
    interface Repository extends AutoCloseable {
        /** A connector to it. */
        Connector connector() throws Exception;

        /** Adds or replaces a document that only one user may read, and returns its URL in the index. */
        String put(String id, String text, String reader) throws Exception;

        /** Deletes a document. */
        void delete(String id) throws Exception;

        /** Makes it fail from now on, as in an outage. */
        void breakDown() throws Exception;

        @Override
        default void close() throws IOException {}
    }

    /** A new, empty repository. */
    Repository newRepository() throws Exception;

    @Test
    default void showsEachDocumentToItsReaderAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String anns = repository.put("1", "apples", "ann");
            String bobs = repository.put("2", "pears", "bob");

            assertWhole(appliance.sources().sync("it"));

            sightOf(appliance, "ann").seesOnly(anns).searching("apples").sees(anns);
            sightOf(appliance, "bob").seesOnly(bobs);
            Sight.of(appliance, Identity.anonymous()).seesNothing();
        }
    }

    @Test
    default void theNextPassBringsNewDocumentsNewTextAndNewPermissionsAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String edited = repository.put("1", "apples", "ann");
            String handedOver = repository.put("2", "pears", "ann");
            String untouched = repository.put("3", "plums", "ann");
            assertWhole(appliance.sources().sync("it"));
            repository.put("1", "cherries", "ann");
            repository.put("2", "pears", "bob");
            String added = repository.put("0", "figs", "ann");

            assertWhole(appliance.sources().sync("it"));

            sightOf(appliance, "ann")
                    .seesOnly(edited, untouched, added)
                    .searching("cherries")
                    .sees(edited);
            sightOf(appliance, "bob").seesOnly(handedOver);
        }
    }

    @Test
    default void aFullPassDeletesWhatIsGoneAndNothingElse() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String kept = repository.put("1", "apples", "ann");
            repository.put("2", "pears", "ann");
            assertWhole(appliance.sources().sync("it"));
            repository.delete("2");

            assertWhole(appliance.sources().syncFully("it"));

            sightOf(appliance, "ann").seesOnly(kept);
        }
    }

    @Test
    default void anOutageIsAFailureAndNotAnEmptyListing() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String kept = repository.put("1", "apples", "ann");
            assertWhole(appliance.sources().sync("it"));
            repository.breakDown();

            assertTrue(appliance.sources().syncFully("it").failure().isPresent(), "The pass must fail");

            sightOf(appliance, "ann").seesOnly(kept);
        }
    }

    @Test
    default void letsAFailureOfTheEmitterThrough() throws Exception {
        try (Repository repository = newRepository()) {
            repository.put("1", "apples", "ann");
            Connector connector = repository.connector();

            assertThrows(
                    Exception.class,
                    () -> connector.traverse(Optional.empty(), change -> {
                        throw new IOException("the disk is full");
                    }));
        }
    }

    @Test
    default void aPassThatIsCutAtAnyPointResumesWithNothingLost() throws Exception {
        try (Repository repository = newRepository()) {
            List<String> urls = new ArrayList<>();
            for (int id = 0; id < 5; id++) {
                urls.add(repository.put(String.valueOf(id), "text " + id, "ann"));
            }
            boolean wasCut = true;
            for (int changes = 0; wasCut; changes++) {
                try (Appliance appliance = open(cutAfter(changes, repository.connector()))) {
                    wasCut = appliance.sources().sync("it").failure().isPresent();

                    assertWhole(appliance.sources().sync("it"));

                    sightOf(appliance, "ann").seesOnly(urls.toArray(String[]::new));
                }
            }
        }
    }

    /** The fault strikes once, and only in the first pass. */
    private static Connector cutAfter(int changes, Connector connector) {
        AtomicInteger passes = new AtomicInteger();
        AtomicInteger left = new AtomicInteger(changes);
        return (checkpoint, out) -> connector.traverse(
                checkpoint,
                passes.getAndIncrement() > 0
                        ? out
                        : new Emitter() {
                            @Override
                            public void emit(Change change) throws IOException {
                                if (left.getAndDecrement() <= 0) {
                                    throw new IOException("the pass is cut");
                                }
                                out.emit(change);
                            }

                            @Override
                            public void checkpoint(String reached) throws IOException {
                                out.checkpoint(reached);
                            }

                            @Override
                            public Optional<String> lastCheckpoint() {
                                return out.lastCheckpoint();
                            }

                            @Override
                            public void afterDeletions(Ending ending) throws IOException {
                                out.afterDeletions(ending);
                            }
                        });
    }

    private static Appliance open(Connector connector) {
        return Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("it", connector)
                .retries(0)
                .build();
    }

    private static Sight sightOf(Appliance appliance, String user) {
        return Sight.of(appliance, Identity.user(user));
    }

    private static void assertWhole(PassReport report) {
        assertEquals(Optional.empty(), report.failure());
        assertEquals(List.of(), report.rejections());
    }
}
