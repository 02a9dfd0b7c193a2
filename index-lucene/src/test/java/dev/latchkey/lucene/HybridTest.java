package dev.latchkey.lucene;

import dev.latchkey.fixture.HybridCases;
import dev.latchkey.index.SearchIndex;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class HybridTest extends HybridCases {
    @TempDir
    Path folder;

    @Override
    protected SearchIndex open() {
        return LuceneIndex.open(folder);
    }
}
