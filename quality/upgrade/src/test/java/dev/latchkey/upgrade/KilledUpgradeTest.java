package dev.latchkey.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.latchkey.Appliance;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A kill leaves the files as they are at that moment. So the folder is copied around each commit, and each copy must open whole. */
class KilledUpgradeTest {
    /** Attribution, reconciliation and reindexing each commit at least once. */
    private static final int MIN_COMMITS = 3;

    @TestFactory
    Stream<DynamicTest> killAroundAnyCommitLosesNothing(@TempDir Path folder, @TempDir Path copies) throws Exception {
        CopyingIndex index = new CopyingIndex(Format1Folder.unpackInto(folder), copies);
        index.copyFolder("after the index was opened");
        try (Appliance appliance = open(new Company(), index)) {
            appliance.awaitReindexing();
        }

        assertThat(index.copies).hasSizeGreaterThan(2 * MIN_COMMITS);
        return index.copies.stream()
                .map(copy -> dynamicTest(copy.getFileName().toString(), () -> assertOpensWhole(copy)));
    }

    private static void assertOpensWhole(Path folder) throws InterruptedException {
        Company company = new Company();
        try (Appliance appliance = open(company, LuceneIndex.open(folder))) {
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
            appliance.awaitReindexing();
            UpgradeContract.assertEachDocumentHasItsSource(appliance);

            appliance.sources().sync("wiki");
            assertThat(company.passes()).containsExactly("wiki from revision 7, last revision 7");
            UpgradeContract.assertOnlyWhatTheHostRemovedIsIndexedAgain(appliance);
            assertThat(Readers.in(appliance)).isEqualTo(Readers.afterUpgrade());
        }
    }

    private static Appliance open(Company company, SearchIndex index) {
        return company.appliance(UpgradeContract.OPENED).index(index).build();
    }

    private static final class CopyingIndex extends ForwardingIndex {
        final List<Path> copies = new ArrayList<>();

        private final Path original;
        private final Path parent;

        CopyingIndex(Path original, Path parent) {
            super(LuceneIndex.open(original));
            this.original = original;
            this.parent = parent;
        }

        @Override
        public void commit() throws IOException {
            copyFolder("before a commit");
            super.commit();
            copyFolder("after a commit");
        }

        @Override
        public Set<Url> commit(long number) throws IOException {
            copyFolder("before a numbered commit");
            Set<Url> refused = super.commit(number);
            copyFolder("after a numbered commit");
            return refused;
        }

        void copyFolder(String moment) throws IOException {
            Path copy = parent.resolve(copies.size() + " " + moment);
            copyFiles(original, copy);
            copyFiles(original.resolve("index"), copy.resolve("index"));
            copies.add(copy);
        }

        private static void copyFiles(Path from, Path to) throws IOException {
            Files.createDirectories(to);
            try (Stream<Path> files = Files.list(from)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    try {
                        Files.copy(file, to.resolve(file.getFileName()));
                    } catch (NoSuchFileException e) {
                        // A merge in the background has deleted it, so no commit needs it.
                    }
                }
            }
        }
    }
}
