package dev.latchkey.lucene;

import dev.latchkey.ApplianceBuilder;
import dev.latchkey.fixture.writes.BackedUpFiles;
import dev.latchkey.fixture.writes.Deployment;
import dev.latchkey.fixture.writes.WriteProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WriteModelTest {
    static LongStream seeds() {
        return WriteProperty.seeds(8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyoneFindsWhatTheModelSays(long seed, @TempDir Path temporary) {
        WriteProperty.check(seed, new InFolder(temporary.resolve("data"), temporary.resolve("backup")));
    }

    /** An index with its state beside it. */
    static final class InFolder implements Deployment {
        private final Path folder;
        private final BackedUpFiles index;
        private final BackedUpFiles state;

        InFolder(Path folder, Path backup) {
            this.folder = folder;
            this.index = new BackedUpFiles(folder.resolve("index"), backup.resolve("index"));
            this.state = new BackedUpFiles(folder, backup);
        }

        @Override
        public void openIn(ApplianceBuilder builder) {
            builder.index(LuceneIndex.open(folder));
        }

        @Override
        public void backUp() throws IOException {
            index.backUp();
            state.backUp();
        }

        @Override
        public void restoreIndex() throws IOException {
            index.restore();
        }

        @Override
        public void restoreState() throws IOException {
            state.restore();
        }

        @Override
        public void deleteState() throws IOException {
            state.delete();
        }
    }
}
