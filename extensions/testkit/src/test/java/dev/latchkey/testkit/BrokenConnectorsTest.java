package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.source.Change;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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

    private static ConnectorContract contractOf(UnaryOperator<Connector> fault) {
        return () -> new Journal(fault);
    }
}
