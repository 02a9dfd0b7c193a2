package dev.latchkey.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectoryConnectorTest {
    private static final String MEMO = "memo://all/1";
    private static final Identity ANN = Identity.user("ann");
    private static final Identity PAT = Identity.user("pat");
    private static final Principal GUEST = Principal.user("guest").inNamespace("other");

    @TempDir
    Path folder;

    private final List<Optional<String>> starts = new ArrayList<>();
    private boolean breaksOff;
    private boolean givesCheckpoints;

    @Test
    void itsUsersSeeNoSecureDocumentUntilAFullPassHasEnded() throws IOException {
        try (Appliance appliance = open("corp")) {
            Sight.of(appliance, PAT).seesNothing();
            Sight.of(appliance, Identity.of(GUEST)).seesOnly(MEMO);
            assertThat(appliance.explain(MEMO, ANN).steps())
                    .contains(
                            "The user sees no secure document, because the connector groups has yet to list the groups of corp.");

            breaksOff = true;
            appliance.sources().sync("groups");
            Sight.of(appliance, PAT).seesNothing();
            Sight.of(appliance, ANN).seesNothing();

            breaksOff = false;
            appliance.sources().sync("groups");
            Sight.of(appliance, PAT).seesNothing();
            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @Test
    void thatHoldsForAnotherProcessThatOnlySearches() throws IOException {
        open("corp").close();

        try (Appliance reader =
                Appliance.builder().index(LuceneIndex.openReadOnly(index())).build()) {
            Sight.of(reader, PAT).seesNothing();
            Sight.of(reader, Identity.of(GUEST)).seesOnly(MEMO);
        }
    }

    @Test
    void neitherARestartNorALaterFailureBarsAnyone() throws IOException {
        syncOnce();

        try (Appliance appliance = open("corp")) {
            breaksOff = true;
            appliance.sources().sync("groups");

            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @Test
    void aFurtherDirectoryIsWaitedFor() throws IOException {
        syncOnce();

        try (Appliance appliance = open("corp", "labs")) {
            Sight.of(appliance, ANN).seesNothing();
            appliance.sources().sync("groups");
            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFurtherDirectoryIsListedFromTheStartWhateverCheckpointThereIs(boolean ofUnfinishedPass) throws IOException {
        givesCheckpoints = true;
        breaksOff = ofUnfinishedPass;
        syncOnce();
        breaksOff = false;
        open("corp", "labs").close();
        starts.clear();

        try (Appliance appliance = open("corp", "labs")) {
            appliance.sources().sync("groups");
            appliance.sources().sync("groups");

            assertThat(starts).containsExactly(Optional.empty(), Optional.of("after staff"));
            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @Test
    void aFirstPassThatBrokeOffIsResumed() throws IOException {
        givesCheckpoints = true;
        breaksOff = true;
        syncOnce();
        breaksOff = false;

        try (Appliance appliance = open("corp")) {
            appliance.sources().sync("groups");

            assertThat(starts).containsExactly(Optional.empty(), Optional.of("after staff"));
            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @Test
    void theSameDirectoryIsWaitedForBesideAnotherIndex() throws IOException {
        syncOnce();

        try (Appliance appliance = open(LuceneIndex.inMemory(), "corp")) {
            Sight.of(appliance, PAT).seesNothing();
        }
    }

    @Test
    void aMisspeltDirectoryIsNotWaitedForOnceItIsCorrected() throws IOException {
        open("crop").close();

        try (Appliance appliance = open("corp")) {
            appliance.sources().sync("groups");

            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    @Test
    void toRemoveTheConnectorEndsTheWait() throws IOException {
        try (Appliance appliance = open("corp")) {
            appliance.sources().removeConnector("groups");

            Sight.of(appliance, ANN).seesOnly(MEMO);
        }
    }

    private void syncOnce() throws IOException {
        try (Appliance appliance = open("corp")) {
            appliance.sources().sync("groups");
        }
    }

    private Path index() {
        return folder.resolve("index");
    }

    private Appliance open(String... directories) throws IOException {
        return open(LuceneIndex.open(index()), directories);
    }

    private Appliance open(SearchIndex index, String... directories) throws IOException {
        Appliance appliance = Appliance.builder()
                .index(index)
                .state(SqliteState.open(folder))
                .connector("groups", new Groups(directories))
                .retries(0)
                .build();
        Acl readers = Acl.builder()
                .permitUsers("ann", "pat")
                .permit(GUEST)
                .denyGroups("temps")
                .build();
        appliance.put(Document.builder(MEMO, readers).build());
        return appliance;
    }

    private final class Groups implements DirectoryConnector {
        private final String[] names;

        Groups(String... names) {
            this.names = names;
        }

        @Override
        public Set<Directory> directories() {
            return Stream.of(names)
                    .map(name -> new Directory(name, Principal.DEFAULT_NAMESPACE))
                    .collect(Collectors.toSet());
        }

        @Override
        public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
            starts.add(checkpoint);
            out.putGroup(Principal.group("staff"), List.of(Principal.user("ann")));
            if (givesCheckpoints) {
                out.checkpoint("after staff");
            }
            if (breaksOff) {
                throw new IOException("the connection is cut");
            }
            out.putGroup(Principal.group("temps"), List.of(Principal.user("pat")));
        }
    }
}
