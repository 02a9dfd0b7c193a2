package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LuceneIndexTest extends SearchFixture {
    @TempDir
    Path folder;

    @Test
    void aReopenedFolderGivesTheSameResultsAsMemory() {
        Random random = new Random(3);
        List<Document> documents = IntStream.range(0, 200)
                .mapToObj(number -> page(
                        "p" + number,
                        random.ints(12, 0, 30).mapToObj(word -> "w" + word).collect(Collectors.joining(" "))))
                .toList();
        appliance.put(documents);
        try (Appliance writer = on(LuceneIndex.open(folder))) {
            writer.put(documents.subList(100, 200));
            writer.put(documents.subList(0, 100));
        }

        try (Appliance reopened = on(LuceneIndex.open(folder))) {
            for (String query : List.of("w1", "w2 w3", "w4 OR w5 -w6", "\"w7 w8\"")) {
                SearchResults onDisk = reopened.search(query, Identity.anonymous());
                SearchResults inMemory = appliance.search(query, Identity.anonymous());
                assertThat(onDisk.hits())
                        .isNotEmpty()
                        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("indexed")
                        .isEqualTo(inMemory.hits());
                assertThat(onDisk.total()).isEqualTo(inMemory.total());
            }
        }
    }

    @Test
    void aBackupThatFailsLeavesNoIndexAndCanBeMadeAgain() throws IOException {
        LuceneIndex closed = LuceneIndex.inMemory();
        closed.close();
        appliance.put(page("a", "kept"));

        assertThatThrownBy(() -> closed.backUp(folder)).hasMessageContaining("closed");
        assertThat(folder).isEmptyDirectory();

        appliance.backUp(folder);
        try (Appliance restored = on(LuceneIndex.open(folder))) {
            assertThat(restored.search("kept", Identity.anonymous())).hasSize(1);
        }
    }

    @Test
    void aUrlHoldsOneDocumentHoweverItIsSpelled() {
        appliance.put(page("a", "old"), page("./a#top", "new"));
        assertThat(find("old OR new")).containsExactly("a");
        assertThat(find("old")).isEmpty();

        appliance.remove("HTTP://EXAMPLE.COM:80/a");
        assertThat(find("new")).isEmpty();
    }

    @Test
    void searchesSeeWholeCommitsWhileIndexingGoesOn() {
        CompletableFuture<Void> indexing = CompletableFuture.runAsync(() -> IntStream.range(0, 100)
                .forEach(pair -> appliance.put(page("a" + pair, "word a" + pair), page("b" + pair, "word b" + pair))));

        while (!indexing.isDone()) {
            assertThat(appliance.search("word", Identity.anonymous()).total().orElseThrow())
                    .isEven();
        }

        indexing.join();
        assertThat(appliance.search("word", Identity.anonymous()).total()).hasValue(200);
    }

    @Test
    void refusesASecondWriterButNotAReader() {
        try (Appliance writer = on(LuceneIndex.open(folder));
                Appliance reader = on(LuceneIndex.openReadOnly(folder))) {
            writer.put(page("1", "fresh"));

            assertThat(reader.search("fresh", Identity.anonymous())).hasSize(1);
            assertThatIllegalStateException().isThrownBy(() -> reader.put(page("2", "x")));
            assertRefused("another writer has it open");
        }
    }

    @Test
    void anInterruptedCallerDoesNotBreakTheIndex() {
        try (Appliance writer = on(LuceneIndex.open(folder))) {
            Thread.currentThread().interrupt();
            writer.put(page("1", "word"));

            assertThat(writer.search("word", Identity.anonymous())).hasSize(1);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anInterruptInTheMiddleOfACommitDoesNotBreakTheIndex() throws IOException {
        try (LuceneIndex onDisk = LuceneIndex.open(folder)) {
            Thread writer = Thread.currentThread();
            for (int round = 0; round < 20; round++) {
                onDisk.put(page("p" + round, "word"));
                CompletableFuture<Void> interrupt = CompletableFuture.runAsync(
                        writer::interrupt, CompletableFuture.delayedExecutor(round, TimeUnit.MILLISECONDS));
                onDisk.commit();
                interrupt.join();
                assertThat(Thread.interrupted()).isTrue();
            }
            onDisk.commit();

            assertThat(onDisk.get(Url.of(SITE + "p0"))).isPresent();
            assertRefused("another writer has it open");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void closingSaysSoIfChangesWereLost() throws IOException {
        LuceneIndex onDisk = LuceneIndex.open(folder);
        onDisk.put(page("1", "word"));
        Files.delete(folder.resolve("index/write.lock"));
        assertThatIOException().isThrownBy(() -> onDisk.get(Url.of(SITE + "1")));

        assertThatIOException().isThrownBy(onDisk::close).withMessageContaining("lost");
    }

    @Test
    void aReaderMustHaveTheAnalyzerOfTheLastWriter() {
        try (Analyzer german = new GermanAnalyzer();
                Appliance writer = on(LuceneIndex.builder().analyzer(german).open(folder))) {
            writer.put(page("1", "Die Häuser der Stadt"));

            assertThat(writer.search("das Haus \"Haus der Stadt\"", Identity.anonymous())
                            .hits()
                            .get(0)
                            .snippet()
                            .html())
                    .isEqualTo("Die <b>Häuser der Stadt</b>");
        }

        assertThatThrownBy(() -> LuceneIndex.openReadOnly(folder)).hasMessageContaining("another analyzer");
    }

    @Test
    void aWholeValueIsFoundInAnyCaseWhateverTheAnalyzer() {
        try (Analyzer exact = new WhitespaceAnalyzer();
                Appliance other = on(LuceneIndex.builder().analyzer(exact).inMemory())) {
            other.put(page("1", Access.PUBLIC).metadata("dept", "Finance").build());

            assertThat(other.search("inmeta:dept=finance", Identity.anonymous()))
                    .hasSize(1);
        }
    }

    @Test
    void closingASnapshotTwiceHarmsNoOtherSearch() throws IOException {
        appliance.put(page("1", "word"));
        IndexSnapshot snapshot = index.snapshot();

        snapshot.close();
        snapshot.close();

        assertThat(find("word")).hasSize(1);
    }

    @Test
    void aCommitNumberIsDurableWithoutAnyOtherChange() throws IOException {
        try (LuceneIndex writer = LuceneIndex.open(folder);
                LuceneIndex reader = LuceneIndex.openReadOnly(folder)) {
            writer.commit(7);
            assertThat(reader.commitNumber()).isEqualTo(7);
        }

        try (LuceneIndex reopened = LuceneIndex.open(folder)) {
            assertThat(reopened.commitNumber()).isEqualTo(7);
        }
    }

    @Test
    void openingAndCommittingWithoutAChangeWritesNoFile() throws IOException {
        LuceneIndex.open(folder).close();
        Map<String, String> before = Indexes.filesIn(folder);

        try (LuceneIndex reopened = LuceneIndex.open(folder)) {
            reopened.commit();
        }

        assertThat(Indexes.filesIn(folder)).isEqualTo(before);
    }

    @Test
    void aWriterFindsEveryRecordAmongManySegmentsAndNoOther() throws IOException {
        for (int number = 0; number < 2_000; number++) {
            index.put(page("p" + number, "word"));
            if (number % 300 == 0) {
                index.commit();
            }
        }

        for (int number = 0; number < 4_000; number++) {
            assertThat(index.get(Indexes.url("p" + number)).isPresent()).isEqualTo(number < 2_000);
        }
    }

    @Test
    void refusesAnUnknownFormat() throws IOException {
        try (Directory directory = FSDirectory.open(folder.resolve("index"));
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
            writer.setLiveCommitData(Map.of("latchkey.format", "99").entrySet());
        }

        assertRefused("format version is 99");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void keepsOtherAccountsOutOfANewFolder() throws IOException {
        LuceneIndex.open(folder.resolve("data")).close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data"))))
                .isEqualTo("rwx------");
    }

    @Test
    void aFailedBuildReleasesTheFolder() throws IOException {
        ApplianceBuilder builder =
                Appliance.builder().index(LuceneIndex.open(folder)).startAt("smb://files.example.com/a/");

        assertThatIllegalArgumentException().isThrownBy(builder::build);
        LuceneIndex.open(folder).close();
    }

    private void assertRefused(String cause) {
        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(() -> LuceneIndex.open(folder))
                .withMessageContaining(cause);
    }

    private static Appliance on(LuceneIndex index) {
        return Appliance.builder().index(index).build();
    }
}
