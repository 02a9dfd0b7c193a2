package dev.latchkey.benchmark;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** The least that an index of pages does: a key, and a title and a text that are searched and stored. Closing it commits. */
final class BareLucene implements Closeable {
    private final Analyzer analyzer;
    private final IndexWriter writer;

    BareLucene(Directory directory) throws IOException {
        this(directory, new StandardAnalyzer());
    }

    /** It closes the analyzer too. */
    BareLucene(Directory directory, Analyzer analyzer) throws IOException {
        this.analyzer = analyzer;
        this.writer = new IndexWriter(directory, new IndexWriterConfig(analyzer).setRAMBufferSizeMB(64));
    }

    static int countDocuments(Path index) throws IOException {
        try (Directory directory = FSDirectory.open(index);
                DirectoryReader reader = DirectoryReader.open(directory)) {
            return reader.numDocs();
        }
    }

    static int countPhrase(Path index, String... words) throws IOException {
        try (Directory directory = FSDirectory.open(index);
                DirectoryReader reader = DirectoryReader.open(directory)) {
            return new IndexSearcher(reader).count(new PhraseQuery("text", words));
        }
    }

    void put(String url, String title, String text) throws IOException {
        writer.updateDocument(
                new Term("url", url),
                List.of(
                        new StringField("url", url, Store.YES),
                        new TextField("title", title, Store.YES),
                        new TextField("text", text, Store.YES)));
    }

    @Override
    public void close() throws IOException {
        try (analyzer) {
            writer.close();
        }
    }
}
