package dev.latchkey.lucene;

import dev.latchkey.lucene.model.NoTraceProperty;
import dev.latchkey.lucene.model.TrimmingProperty;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@link TrimmingProperty} holds through merges and restarts. */
class TrimmingPropertyTest {
    private static final int RESTARTS = 8;
    private static final int COMMITS_PER_RESTART = 3;
    private static final int READERS_PER_COMMIT = 3;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void everyReadShowsWhatTheModelPermits(long seed) throws IOException {
        TrimmingProperty property =
                seed % 3 == 0 ? new TrimmingProperty(seed).withVectors() : new TrimmingProperty(seed);
        for (int restart = 0; restart < RESTARTS; restart++) {
            property.check(LuceneIndex.open(folder), COMMITS_PER_RESTART, READERS_PER_COMMIT);
            if (restart % 3 == 2) {
                mergeAllSegments();
            }
        }

        property.assertBothOutcomesWereMet();
        property.assertVariantsWereMet();
    }

    @ParameterizedTest
    @CsvSource({"1, 5", "2, 20", "3, 20", "4, 60", "5, 1000"})
    void hiddenDocumentsLeaveNoTrace(long seed, int documents) {
        new NoTraceProperty(seed, documents).check(LuceneIndex.inMemory(), 18);
    }

    @ParameterizedTest
    @CsvSource({"6, 5", "7, 30", "8, 200"})
    void hiddenDocumentsLeaveNoTraceAmongNeighbours(long seed, int documents) {
        new NoTraceProperty(seed, documents).checkWithVectors(LuceneIndex.inMemory(), 12);
    }

    private void mergeAllSegments() throws IOException {
        try (Directory directory = FSDirectory.open(folder.resolve("index"));
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            writer.forceMerge(1);
        }
    }
}
