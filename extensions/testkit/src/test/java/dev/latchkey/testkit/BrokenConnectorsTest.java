package dev.latchkey.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class BrokenConnectorsTest {
    @Test
    void oneThatSwallowsFailuresFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> {
            try {
                sound.traverse(checkpoint, out);
            } catch (IOException swallowed) {
                // The fault: to return is to say that the listing is complete.
            }
        });

        assertThatThrownBy(contract::anOutageIsAFailureAndNotAnEmptyListing).hasMessageContaining("must fail");
        assertThatThrownBy(contract::letsAFailureOfTheEmitterThrough).isInstanceOf(AssertionError.class);
    }

    @Test
    void oneThatDropsAclsFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> sound.traverse(checkpoint, change -> {
            Item item = (Item) change;
            out.emit(Item.builder(item.url().toString(), Access.PUBLIC)
                    .text(item.text().orElseThrow())
                    .build());
        }));

        assertThatThrownBy(contract::showsEachDocumentToItsReaderAlone).hasMessageContaining("also sees");
    }

    @Test
    void oneThatNotesItsCheckpointTooEarlyFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> {
            List<Change> changes = new ArrayList<>();
            sound.traverse(checkpoint, changes::add);
            out.checkpoint(String.valueOf(checkpoint.map(Long::parseLong).orElse(0L) + changes.size()));
            for (Change change : changes) {
                out.emit(change);
            }
        });

        assertThatThrownBy(contract::aPassThatIsCutAtAnyPointResumesWithNothingLost)
                .hasMessageContaining("does not see");
    }

    @Test
    void oneWhoseOpenBodiesShareABufferFails() {
        AtomicReference<String> buffer = new AtomicReference<>();
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> out.withOpenBodies(
                2,
                () -> sound.traverse(checkpoint, change -> {
                    Item item = (Item) change;
                    buffer.set(item.text().orElseThrow());
                    out.emit(Item.builder(item.url().toString(), item.access())
                            .body(
                                    "text/plain",
                                    () -> new ByteArrayInputStream(buffer.get().getBytes(UTF_8)))
                            .build());
                })));

        assertThatThrownBy(contract::bodiesCanBeOpenedAsLateAsTheConnectorAllows)
                .hasMessageContaining("does not see");
    }

    @Test
    void oneThatEmitsNoGroupsFails() {
        ConnectorContract contract = emittingOnly(change -> !(change instanceof Change.PutGroup));

        assertThatThrownBy(contract::showsAGroupsDocumentsToItsMembersAlone).hasMessageContaining("does not see");
    }

    @Test
    void oneThatEmitsGroupsAndContainersOnlyInAFullPassFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) ->
                sound.traverse(checkpoint, filtered(out, change -> checkpoint.isEmpty() || change instanceof Item)));

        assertThatThrownBy(contract::theNextPassBringsAGroupsNewMembersAlone).hasMessageContaining("ann sees");
        assertThatThrownBy(contract::theNextPassBringsAContainersNewReaderAlone).hasMessageContaining("ann sees");
    }

    @Test
    void oneThatSkipsEmptyGroupsFails() {
        ConnectorContract contract = emittingOnly(change ->
                !(change instanceof Change.PutGroup group && group.members().isEmpty()));

        assertThatThrownBy(contract::theNextPassEmptiesAGroupThatItsLastMemberHasLeft)
                .hasMessageContaining("ann sees");
    }

    @Test
    void oneThatNeverForgetsAGroupFails() {
        ConnectorContract contract = repeating(Change.PutGroup.class);

        assertThatThrownBy(contract::aFullPassDeletesAGroupThatIsGoneAndNoOther).hasMessageContaining("ann sees");
    }

    @Test
    void oneThatEmitsGroupsAndContainersAfterItsLastCheckpointFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> {
            List<Change> postponed = new ArrayList<>();
            sound.traverse(checkpoint, filtered(out, change -> change instanceof Item || !postponed.add(change)));
            for (Change change : postponed) {
                out.emit(change);
            }
        });

        assertThatThrownBy(contract::aPassThatIsCutAtAnyPointResumesWithNoGroupLost)
                .hasMessageContaining("does not see");
        assertThatThrownBy(contract::aPassThatIsCutAtAnyPointResumesWithNoContainerLost)
                .hasMessageContaining("does not see");
    }

    @Test
    void oneWhoseContainersAreLeafNodesFailsWithTheCure() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> sound.traverse(checkpoint, change -> {
            if (change instanceof Change.PutAcl put) {
                out.putAcl(
                        put.url().toString(),
                        Acl.builder().permit(put.acl().permits()).build());
            } else {
                out.emit(change);
            }
        }));

        assertThatThrownBy(contract::showsAContainersDocumentsToItsReaderAlone)
                .hasMessageContainingAll("journal://folders/red is a LEAF_NODE", "such as CHILD_OVERRIDES");
    }

    @Test
    void oneThatSkipsADocumentWhoseTextIsUnchangedFails() {
        Set<Optional<String>> texts = new HashSet<>();
        ConnectorContract contract = emittingOnly(change -> !(change instanceof Item item) || texts.add(item.text()));

        assertThatThrownBy(contract::theNextPassGivesAMovedDocumentTheReaderOfItsNewContainer)
                .hasMessageContaining("ann sees");
    }

    @Test
    void oneThatDeletesAContainersAclBeforeItsDocumentsFails() {
        ConnectorContract contract = contractOf(sound -> (checkpoint, out) -> {
            sound.traverse(checkpoint, out);
            if (checkpoint.isPresent()) {
                out.emit(new Change.DeleteAcl(Url.of(Journal.FOLDERS + "red")));
            }
        });

        assertThatThrownBy(contract::theNextPassLeavesNoDocumentOfADeletedContainerUndecided)
                .hasMessageContainingAll("CloseAcl", "there is no ACL at journal://folders/red");
    }

    @Test
    void oneThatStillListsTheDocumentsOfADeletedContainerFails() {
        ConnectorContract contract = repeating(Item.class);

        assertThatThrownBy(contract::aFullPassDeletesTheDocumentsOfAContainerThatIsGoneAndNoOthers)
                .hasMessageContaining("still in the index");
    }

    private static ConnectorContract emittingOnly(Predicate<Change> kept) {
        return contractOf(sound -> (checkpoint, out) -> sound.traverse(checkpoint, filtered(out, kept)));
    }

    /** For a connector that starts each pass with all the changes of one kind that it has ever emitted. */
    private static ConnectorContract repeating(Class<? extends Change> kind) {
        List<Change> earlier = new ArrayList<>();
        return contractOf(sound -> (checkpoint, out) -> {
            for (Change change : earlier) {
                out.emit(change);
            }
            sound.traverse(checkpoint, change -> {
                if (kind.isInstance(change)) {
                    earlier.add(change);
                }
                out.emit(change);
            });
        });
    }

    private static Emitter filtered(Emitter out, Predicate<Change> kept) {
        return new Emitter() {
            @Override
            public void emit(Change change) throws IOException {
                if (kept.test(change)) {
                    out.emit(change);
                }
            }

            @Override
            public void checkpoint(String reached) throws IOException {
                out.checkpoint(reached);
            }
        };
    }

    private static ConnectorContract contractOf(UnaryOperator<Connector> fault) {
        return () -> new Journal(fault);
    }
}
