package dev.latchkey.lucene;

import static dev.latchkey.lucene.Indexes.filesIn;
import static dev.latchkey.lucene.Indexes.find;
import static dev.latchkey.lucene.Indexes.url;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErasureTest {
    private static final String SECRET = "zqxjkv";

    @TempDir
    Path folder;

    @Test
    void noFileHoldsAnyVersionOfAnErasedDocument() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (int version = 0; version < 3; version++) {
                putOthers(index, "round" + version, 200);
                index.write(secret("a", version));
                index.commit();
            }
            index.write(new IndexChange.PutCrawlOrder(Source.feed("web"), url("a"), secretNotes()));
            index.commit();
            assertThat(textIn(folder))
                    .contains(SECRET + "text0", SECRET + "title1", SECRET + "original2", SECRET + "note");

            erase(index, "a");

            assertThat(textIn(folder)).doesNotContain(SECRET);
            assertThat(find(index, "other", Identity.anonymous())).hasSize(600);
        }
    }

    @Test
    void aDocumentThatWasRemovedLongAgoOrNeverFlushedIsPurgedToo() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            putOthers(index, "early", 200);
            index.write(secret("removed", 0));
            index.commit();
            index.remove(url("removed"));
            index.commit();
            putOthers(index, "late", 200);
            index.write(secret("buffered", 0));

            erase(index, "removed", "buffered");

            assertThat(textIn(folder)).doesNotContain(SECRET);
        }
    }

    @Test
    void aPurgeLeavesOtherSegmentsAloneAndKeepsTheCommitNumber() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            putOthers(index, "p", 200);
            index.commit(5);
            index.remove(url("p0"));
            index.write(secret("a", 0));
            index.commit();

            erase(index, "a");

            assertThat(filesIn(folder)).containsKey("_0.fdt");
            assertThat(index.commitNumber()).isEqualTo(5);
        }
    }

    @Test
    void aPurgeHoldsWhileOthersWriteMergeAndBackUp(@TempDir Path backups) throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (int round = 0; round < 5; round++) {
                String name = "round" + round;
                putOthers(index, name, 50);
                index.write(secret(name, round));
                index.commit();
                CompletableFuture<Void> busy = CompletableFuture.runAsync(() -> {
                    try {
                        index.backUp(backups.resolve(name));
                        for (int batch = 0; batch < 12; batch++) {
                            putOthers(index, name + '-' + batch + '-', 5);
                            index.commit();
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });

                erase(index, name);
                Path afterwards = backups.resolve(name + "-afterwards");
                index.backUp(afterwards);
                busy.join();

                assertThat(textIn(afterwards)).doesNotContain(SECRET);
            }
            assertThat(find(index, "other", Identity.anonymous())).hasSize(5 * (50 + 12 * 5));
        }
    }

    /**
     * The bytes of all files, and since those are compressed, all terms and stored fields too, those of deleted documents included.
     * Fails if the folder holds a file that is not part of the last commit, and so cannot be decoded.
     */
    static String textIn(Path folder) throws IOException {
        Map<String, String> files = filesIn(folder);
        files.remove(IndexWriter.WRITE_LOCK_NAME);
        StringBuilder text = new StringBuilder(String.join("\n", files.values()));
        try (Directory directory = FSDirectory.open(folder.resolve("index"));
                DirectoryReader reader = DirectoryReader.open(directory)) {
            assertThat(files.keySet())
                    .containsExactlyInAnyOrderElementsOf(reader.getIndexCommit().getFileNames());
            for (LeafReaderContext leaf : reader.leaves()) {
                appendDecoded(leaf.reader(), text);
            }
        }
        return text.toString();
    }

    private static void appendDecoded(LeafReader segment, StringBuilder text) throws IOException {
        for (FieldInfo field : segment.getFieldInfos()) {
            TermsEnum terms = Terms.getTerms(segment, field.name).iterator();
            for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                append(term, text);
            }
        }
        for (int doc = 0; doc < segment.maxDoc(); doc++) {
            for (IndexableField field : segment.storedFields().document(doc)) {
                Optional.ofNullable(field.binaryValue()).ifPresent(value -> append(value, text));
            }
        }
    }

    private static void append(BytesRef bytes, StringBuilder text) {
        text.append('\n').append(new String(bytes.bytes, bytes.offset, bytes.length, StandardCharsets.ISO_8859_1));
    }

    private static void erase(LuceneIndex index, String... names) throws IOException {
        for (String name : names) {
            index.write(new IndexChange.Erase(url(name)));
        }
        index.commit();
        index.purgeErased();
    }

    private static void putOthers(LuceneIndex index, String prefix, int count) throws IOException {
        for (int number = 0; number < count; number++) {
            index.put(page(prefix + number, "other"));
        }
    }

    private static IndexChange secret(String name, int version) {
        Document indexed = page(name, Access.PUBLIC)
                .title(SECRET + "title" + version)
                .text(SECRET + "text" + version)
                .metadata(SECRET + "name", SECRET + "value")
                .build();
        Document original =
                indexed.toBuilder().text(SECRET + "original" + version).build();
        return new IndexChange.PutDocument(Source.HOST, new StoredDocument(indexed, original), secretNotes(), Set.of());
    }

    private static Notes secretNotes() {
        return Notes.ofDocument(Metadata.builder().add("note", SECRET + "note").build(), false);
    }
}
