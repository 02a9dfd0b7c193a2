package dev.latchkey.testkit;

import static dev.latchkey.testkit.ConnectorDriver.afterEachCut;
import static dev.latchkey.testkit.ConnectorDriver.assertWhole;
import static dev.latchkey.testkit.ConnectorDriver.open;
import static dev.latchkey.testkit.ConnectorDriver.partOf;
import static dev.latchkey.testkit.ConnectorDriver.sightOf;
import static dev.latchkey.testkit.ConnectorDriver.sync;
import static dev.latchkey.testkit.ConnectorDriver.syncFully;

import dev.latchkey.Appliance;
import dev.latchkey.testkit.ConnectorContract.Groups;
import dev.latchkey.testkit.ConnectorContract.Repository;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The part of {@link ConnectorContract} for a repository that keeps groups of its own. */
public interface ConnectorGroupsContract {
    /** A new, empty repository. */
    Repository newRepository() throws Exception;

    @Test
    default void showsAGroupsDocumentsToItsMembersAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Groups groups = partOf(repository.groups(), "groups");
            groups.put("red", List.of("ann", "bob"));
            groups.put("blue", List.of("bob"));
            String reds = groups.putDocument("1", "apples", "red");
            String blues = groups.putDocument("2", "pears", "blue");

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").sees(reds).isDenied(blues);
            sightOf(appliance, "bob").sees(reds, blues);
            sightOf(appliance, "cy").isDenied(reds, blues);
        }
    }

    @Test
    default void theNextPassBringsAGroupsNewMembersAlone() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Groups groups = partOf(repository.groups(), "groups");
            groups.put("red", List.of("ann"));
            String url = groups.putDocument("1", "apples", "red");
            assertWhole(sync(appliance));
            groups.put("red", List.of("bob"));

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").isDenied(url);
            sightOf(appliance, "bob").sees(url);
        }
    }

    @Test
    default void theNextPassEmptiesAGroupThatItsLastMemberHasLeft() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Groups groups = partOf(repository.groups(), "groups");
            groups.put("red", List.of("ann"));
            String url = groups.putDocument("1", "apples", "red");
            assertWhole(sync(appliance));
            groups.put("red", List.of());

            assertWhole(sync(appliance));

            sightOf(appliance, "ann").doesNotSee(url);
        }
    }

    @Test
    default void aFullPassDeletesAGroupThatIsGoneAndNoOther() throws Exception {
        try (Repository repository = newRepository();
                Appliance appliance = open(repository.connector())) {
            Groups groups = partOf(repository.groups(), "groups");
            groups.put("red", List.of("ann"));
            groups.put("blue", List.of("ann"));
            String reds = groups.putDocument("1", "apples", "red");
            String blues = groups.putDocument("2", "pears", "blue");
            assertWhole(sync(appliance));
            groups.delete("red");

            assertWhole(syncFully(appliance));

            sightOf(appliance, "ann").sees(blues).doesNotSee(reds);
        }
    }

    @Test
    default void aPassThatIsCutAtAnyPointResumesWithNoGroupLost() throws Exception {
        try (Repository repository = newRepository()) {
            Groups groups = partOf(repository.groups(), "groups");
            groups.put("red", List.of("ann"));
            String url = groups.putDocument("1", "apples", "red");

            afterEachCut(repository, appliance -> sightOf(appliance, "ann").sees(url));
        }
    }
}
