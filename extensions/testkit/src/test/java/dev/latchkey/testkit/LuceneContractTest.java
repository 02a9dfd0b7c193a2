package dev.latchkey.testkit;

import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class LuceneContractTest {
    @Nested
    class InMemory implements SearchIndexContract {
        @Override
        public SearchIndex newIndex() {
            return LuceneIndex.inMemory();
        }
    }

    @Nested
    class OnDisk implements SearchIndexContract {
        @TempDir
        Path home;

        @Override
        public SearchIndex newIndex() throws IOException {
            return LuceneIndex.open(Files.createTempDirectory(home, "index"));
        }
    }
}
