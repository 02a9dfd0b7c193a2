package dev.latchkey.testkit;

import static dev.latchkey.testkit.ConnectorDriver.afterEachCut;
import static dev.latchkey.testkit.ConnectorDriver.assertWhole;
import static dev.latchkey.testkit.ConnectorDriver.open;
import static dev.latchkey.testkit.ConnectorDriver.sightOf;
import static dev.latchkey.testkit.ConnectorDriver.sync;
import static dev.latchkey.testkit.ConnectorDriver.syncFully;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.source.Connector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What every {@link Connector} must do. A test class implements this, and so inherits the tests. */
public interface ConnectorContract extends ConnectorGroupsContract, ConnectorContainersContract {
    /** A repository that the tests can change. Its users are ann, bob and cy, and its documents' IDs are digits. */
    interface Repository extends AutoCloseable {
        /** A connector to it. */
        Connector connector() throws Exception;

        /** Adds or replaces a document that only one user may read, and returns its URL in the index. */
        String put(String id, String text, String reader) throws Exception;

        /** Deletes a document. */
        void delete(String id) throws Exception;

        /** Makes it fail from now on, as in an outage. */
        void breakDown() throws Exception;

        /** Its own groups, if the connector emits their members. Without them, the tests of groups are skipped. */
        default Optional<Groups> groups() {
            return Optional.empty();
        }

        /** Its folders or spaces, if documents take their readers from those. Without them, their tests are skipped. */
        default Optional<Containers> containers() {
            return Optional.empty();
        }

        @Override
        default void close() throws IOException {}
    }

    /** The groups that a repository keeps itself. The tests' searchers bring no groups of their own. */
    interface Groups {
        /** Adds a group or replaces its members, who may be none. */
        void put(String group, List<String> users) throws Exception;

        /** Adds a document that only the members of one group may read, and returns its URL in the index. */
        String putDocument(String id, String text, String group) throws Exception;

        /** Deletes a group, and none of the documents that name it. */
        void delete(String group) throws Exception;
    }

    /** The folders, spaces or projects of a repository, whose permissions hold for the documents in them. */
    interface Containers {
        /** Adds a container that only one user may read, or hands it over to that user without touching its documents. */
        void put(String container, String reader) throws Exception;

        /** Adds a document with no permissions of its own to a container, or moves it there, and returns its URL in the index. */
        String putDocument(String id, String text, String container) throws Exception;

        /** Deletes a container with its documents. */
        void delete(String container) throws Exception;
    }

    /** A new, empty repository. */
    @Override
    Repository newRepository() throws Exception;

    @Test
    default void showsEachDocumentToItsReaderAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String anns = repository.put("1", "apples", "ann");
            String bobs = repository.put("2", "pears", "bob");

            assertWhole(sync(appliance));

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
            assertWhole(sync(appliance));
            repository.put("1", "cherries", "ann");
            repository.put("2", "pears", "bob");
            String added = repository.put("0", "figs", "ann");

            assertWhole(sync(appliance));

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
            assertWhole(sync(appliance));
            repository.delete("2");

            assertWhole(syncFully(appliance));

            sightOf(appliance, "ann").seesOnly(kept);
        }
    }

    @Test
    default void anOutageIsAFailureAndNotAnEmptyListing() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            String kept = repository.put("1", "apples", "ann");
            assertWhole(sync(appliance));
            repository.breakDown();

            assertTrue(syncFully(appliance).failure().isPresent(), "The pass must fail");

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

            afterEachCut(repository, appliance -> sightOf(appliance, "ann").seesOnly(urls.toArray(String[]::new)));
        }
    }

    /** A body may not depend on where its listing stands, such as on a cursor or a shared buffer. */
    @Test
    default void bodiesCanBeOpenedAsLateAsTheConnectorAllows() throws Exception {
        try (Repository repository = newRepository()) {
            String apples = repository.put("1", "apples", "ann");
            String pears = repository.put("2", "pears", "ann");
            LateConnector late = new LateConnector(repository.connector());
            try (Appliance appliance = open(late)) {
                assertWhole(sync(appliance));

                assumeTrue(late.hasPutOffAny(), "The connector does not call withOpenBodies");
                sightOf(appliance, "ann").searching("apples").seesOnly(apples);
                sightOf(appliance, "ann").searching("pears").seesOnly(pears);
            }
        }
    }
}
