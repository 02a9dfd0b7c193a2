package dev.latchkey.lucene;

import static dev.latchkey.lucene.SearchFixture.SITE;
import static dev.latchkey.lucene.SearchFixture.names;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.fixture.TopicEmbedder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorFolderTest {
    private static final Identity ANN = Identity.user("ann");

    private final TopicEmbedder embedder = new TopicEmbedder("car automobile", "printer toner", "wage salary");

    @TempDir
    Path folder;

    @Test
    void erasingRemovesTheVectorsFromEveryFileEvenWithoutTheEmbedder() throws IOException {
        try (Appliance appliance = open(folder)) {
            embed(appliance, page("secret", "car car car toner toner toner toner"), page("kept", "wage"));
        }
        ByteBuffer vector = ByteBuffer.allocate(2 * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putFloat(0.6f)
                .putFloat(0.8f);
        String bytes = new String(vector.array(), StandardCharsets.ISO_8859_1);
        assertThat(contentsOfVectors()).anyMatch(file -> file.contains(bytes));

        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            appliance.erase(SITE + "secret");

            assertThat(contentsOfVectors()).noneMatch(file -> file.contains(bytes));
        }
        try (Appliance appliance = open(folder)) {
            assertThat(names(appliance.search("salary", ANN))).containsExactly("kept");
        }
    }

    @Test
    void aBackupAndAReaderBesideTheWriterHaveTheVectors() {
        try (Appliance writer = open(folder.resolve("live"));
                Appliance reader = Appliance.builder()
                        .index(LuceneIndex.openReadOnly(folder.resolve("live")))
                        .embedder(embedder)
                        .build()) {
            embed(writer, page("a", "car"));
            assertThat(names(reader.search("automobile", ANN))).containsExactly("a");
            writer.backUp(folder.resolve("backup"));
        }
        try (Appliance restored = open(folder.resolve("backup"))) {
            restored.awaitEmbeddings();

            assertThat(names(restored.search("automobile", ANN))).containsExactly("a");
            assertThat(embedder.embedded()).hasSize(1);
        }
    }

    @Test
    void aHostsOwnFolderOfVectorsIsLeftAlone() throws IOException {
        Path own = Files.writeString(
                Files.createDirectories(folder.resolve("vectors")).resolve("_1.cfs"), "mine");
        try (Appliance appliance = open(folder)) {
            embed(appliance, page("a", "car"));
        }

        assertThat(own.getParent().toFile().list()).containsExactly("_1.cfs");
    }

    @Test
    void aBackupThatFindsOtherFilesInThePlaceOfItsVectorsLeavesThem() throws IOException {
        Path own = Files.writeString(
                Files.createDirectories(folder.resolve("backup/" + VectorFolder.NAME))
                        .resolve("logo.svg"),
                "mine");
        try (Appliance appliance = open(folder.resolve("live"))) {
            embed(appliance, page("a", "car"));

            assertThatThrownBy(() -> appliance.backUp(folder.resolve("backup")))
                    .isInstanceOf(UncheckedIOException.class);
        }

        assertThat(own).hasContent("mine");
    }

    /** A kill leaves the vectors at an earlier commit than the documents. */
    @Test
    void olderVectorsAreBroughtUpToDateAndFindNothingThatHasChanged() throws IOException {
        Path data = folder.resolve("data");
        try (Appliance appliance = open(data)) {
            embed(appliance, page("kept", "wage"), page("changed", "car"), page("removed", "car too"));
        }
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(data)).build()) {
            appliance.put(page("changed", "toner"));
            appliance.remove(SITE + "removed");
        }
        try (Appliance reader = Appliance.builder()
                .index(LuceneIndex.openReadOnly(data))
                .embedder(embedder)
                .build()) {
            assertThat(reader.search("automobile", ANN).hits()).isEmpty();
        }
        try (Appliance appliance = open(data)) {
            appliance.awaitEmbeddings();

            assertThat(names(appliance.search("printer", ANN))).containsExactly("changed");
        }
        assertThat(embedder.embedded()).hasSize(4);
        try (Directory directory = FSDirectory.open(data.resolve(VectorFolder.NAME));
                DirectoryReader vectors = DirectoryReader.open(directory)) {
            assertThat(vectors.numDocs()).isEqualTo(2);
        }
    }

    @Test
    void damagedVectorsAreMadeAgain() throws IOException {
        try (Appliance appliance = open(folder)) {
            embed(appliance, page("a", "car"));
        }
        try (Stream<Path> files = Files.list(folder.resolve(VectorFolder.NAME))) {
            Files.delete(files.filter(file -> file.toString().endsWith(".vec"))
                    .findFirst()
                    .orElseThrow());
        }
        try (Appliance reader = Appliance.builder()
                .index(LuceneIndex.openReadOnly(folder))
                .embedder(embedder)
                .build()) {
            assertThat(names(reader.search("car", ANN))).containsExactly("a");
            assertThat(reader.search("car", ANN).degraded()).isTrue();
        }
        try (Appliance appliance = open(folder)) {
            appliance.awaitEmbeddings();

            assertThat(names(appliance.search("automobile", ANN))).containsExactly("a");
        }
    }

    private Appliance open(Path data) {
        return Appliance.builder()
                .index(LuceneIndex.open(data))
                .embedder(embedder)
                .build();
    }

    private static void embed(Appliance appliance, Document... documents) {
        appliance.put(documents);
        appliance.awaitEmbeddings();
    }

    private List<String> contentsOfVectors() throws IOException {
        List<String> contents = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve(VectorFolder.NAME))) {
            for (Path file : files.toList()) {
                contents.add(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
