package dev.latchkey.lucene;

import static dev.latchkey.lucene.Indexes.filesIn;
import static dev.latchkey.lucene.Indexes.list;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    private static final int DOCUMENTS = 300;
    private static final String ADVICE = "Restore its folder from a backup";

    @TempDir
    Path folder;

    private final List<Document> documents = new ArrayList<>();

    @BeforeEach
    void fill() throws IOException {
        Random random = new Random(1);
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (int number = 0; number < DOCUMENTS; number++) {
                documents.add(page(
                        "p" + number, Arrays.toString(random.ints(100, 0, 9_999).toArray())));
                index.put(documents.get(number));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"segments_2", "_0.si", "_0.fdt"})
    void aFolderThatLacksAFileIsRefusedUntouched(String file) throws IOException {
        Files.delete(folder.resolve("index").resolve(file));

        assertRefusedUntouched();
    }

    @ParameterizedTest
    @ValueSource(strings = {"segments_2", "_0.si", "_0.fdt"})
    void aFolderWithAFileThatIsCutShortIsRefusedUntouched(String file) throws IOException {
        Path path = folder.resolve("index").resolve(file);
        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 60));

        assertRefusedUntouched();
    }

    @ParameterizedTest
    @ValueSource(strings = {"doc", "pos", "tim"})
    void aFolderWithDamagedWordsIsRefusedForWriting(String extension) throws IOException {
        Path file = folder.resolve("index/_0_Lucene912_0." + extension);
        byte[] content = Files.readAllBytes(file);
        content[content.length / 2] ^= 1;
        Files.write(file, content);
        Map<String, String> before = filesIn(folder);

        assertThatThrownBy(() -> LuceneIndex.open(folder)).hasMessageContaining(ADVICE);

        assertThat(filesIn(folder)).isEqualTo(before);
    }

    @Test
    void aFolderLeftByAKillBeforeItsFirstCommitOpensEmpty(@TempDir Path unborn) throws IOException {
        Path files = Files.createDirectory(unborn.resolve("index"));
        Files.createFile(files.resolve("write.lock"));
        Files.write(files.resolve("pending_segments_1"), new byte[] {0x3f, (byte) 0xd7});

        try (LuceneIndex index = LuceneIndex.open(unborn)) {
            assertThat(list(index, RecordFilter.Fixed.ALL)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 4_096})
    void aDamagedDocumentIsReportedAndNeverServed(int zeroedBytes) throws IOException {
        zero(zeroedBytes);
        List<IOException> failures = new ArrayList<>();

        try (LuceneIndex index = LuceneIndex.open(folder);
                IndexSnapshot snapshot = index.snapshot()) {
            for (Document document : documents) {
                try {
                    assertThat(snapshot.document(document.url())).contains(document);
                } catch (IOException e) {
                    failures.add(e);
                }
            }
        }

        assertThat(failures)
                .isNotEmpty()
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining(ADVICE));
    }

    @Test
    void aDamagedDocumentCanBePutAgain() throws IOException {
        zero(4_096);

        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (Document document : documents) {
                index.put(document);
            }
            index.commit();

            for (Document document : documents) {
                assertThat(index.get(document.url())).contains(document);
            }
        }
    }

    @Test
    void aBackupOfADamagedIndexIsRefusedAndLeavesNothing(@TempDir Path backup) throws IOException {
        zero(1);

        try (LuceneIndex index = LuceneIndex.open(folder)) {
            assertThatIOException().isThrownBy(() -> index.backUp(backup)).withMessageContaining(ADVICE);
        }

        assertThat(backup).isEmptyDirectory();
    }

    private void zero(int bytes) throws IOException {
        Path file = folder.resolve("index/_0.fdt");
        byte[] content = Files.readAllBytes(file);
        int start = 5 * 4_096;
        while (content[start] == 0) {
            start++;
        }
        Arrays.fill(content, start, start + bytes, (byte) 0);
        Files.write(file, content);
    }

    private void assertRefusedUntouched() throws IOException {
        Map<String, String> before = filesIn(folder);

        assertThatThrownBy(() -> LuceneIndex.open(folder)).hasMessageContaining(ADVICE);
        assertThatThrownBy(() -> LuceneIndex.openReadOnly(folder)).hasMessageContaining(ADVICE);

        assertThat(filesIn(folder)).isEqualTo(before);
    }
}
