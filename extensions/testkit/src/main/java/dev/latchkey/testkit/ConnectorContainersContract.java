package dev.latchkey.testkit;

import static dev.latchkey.testkit.ConnectorDriver.afterEachCut;
import static dev.latchkey.testkit.ConnectorDriver.assertWhole;
import static dev.latchkey.testkit.ConnectorDriver.open;
import static dev.latchkey.testkit.ConnectorDriver.partOf;
import static dev.latchkey.testkit.ConnectorDriver.sightOf;
import static dev.latchkey.testkit.ConnectorDriver.sync;
import static dev.latchkey.testkit.ConnectorDriver.syncFully;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.Appliance;
import dev.latchkey.access.AclTrace;
import dev.latchkey.access.Identity;
import dev.latchkey.testkit.ConnectorContract.Containers;
import dev.latchkey.testkit.ConnectorContract.Repository;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The part of {@link ConnectorContract} for a repository whose documents take their readers from folders or spaces. */
public interface ConnectorContainersContract {
    /** A new, empty repository. */
    Repository newRepository() throws Exception;

    @Test
    default void showsAContainersDocumentsToItsReaderAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            containers.put("blue", "bob");
            String anns = containers.putDocument("1", "apples", "red");
            String bobs = containers.putDocument("2", "pears", "blue");

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").sees(anns).isDenied(bobs);
            sightOf(appliance, "bob").sees(bobs).isDenied(anns);
        }
    }

    @Test
    default void theNextPassBringsAContainersNewReaderAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            String url = containers.putDocument("1", "apples", "red");
            assertWhole(sync(appliance));
            containers.put("red", "bob");

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").isDenied(url);
            sightOf(appliance, "bob").sees(url);
        }
    }

    @Test
    default void theNextPassGivesAMovedDocumentTheReaderOfItsNewContainer() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            containers.put("blue", "bob");
            String before = containers.putDocument("1", "apples", "red");
            assertWhole(sync(appliance));
            String after = containers.putDocument("1", "apples", "blue");

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").doesNotSee(before, after);
            sightOf(appliance, "bob").sees(after);
        }
    }

    /** A document whose parent ACL is missing is undecided, so a later row of the authorization table could permit it. */
    @Test
    default void theNextPassLeavesNoDocumentOfADeletedContainerUndecided() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            String url = containers.putDocument("1", "apples", "red");
            assertWhole(sync(appliance));
            containers.delete("red");

            assertWhole(sync(appliance));

            assertEquals(
                    Optional.empty(),
                    appliance
                            .explain(url, Identity.user("bob"))
                            .acl()
                            .filter(trace -> !trace.chain().isEmpty())
                            .flatMap(AclTrace::fault),
                    "Delete the container's documents with its ACL, or emit a Change.CloseAcl for it");
        }
    }

    @Test
    default void aFullPassDeletesTheDocumentsOfAContainerThatIsGoneAndNoOthers() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            containers.put("blue", "ann");
            String gone = containers.putDocument("1", "apples", "red");
            String kept = containers.putDocument("2", "pears", "blue");
            assertWhole(sync(appliance));
            containers.delete("red");

            assertWhole(syncFully(appliance));

            sightOf(appliance, "ann").sees(kept).doesNotSee(gone);
            assertTrue(
                    appliance
                            .hiddenMatches("info:" + gone, Identity.user("ann"))
                            .isEmpty(),
                    gone + " is hidden, but still in the index");
        }
    }

    @Test
    default void aPassThatIsCutAtAnyPointResumesWithNoContainerLost() throws Exception {
        try (Repository repository = newRepository()) {
            Containers containers = partOf(repository.containers(), "containers");
            containers.put("red", "ann");
            String url = containers.putDocument("1", "apples", "red");

            afterEachCut(repository, appliance -> sightOf(appliance, "ann").sees(url));
        }
    }
}
