package dev.latchkey.peers;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.FSDirectory;

/** The Lucene index into which every peer crawls. Thread-safe, and closing it commits. */
public final class Sink implements Closeable {
    private final IndexWriter writer;

    public Sink(Path folder) throws IOException {
        this.writer = new IndexWriter(
                FSDirectory.open(folder), new IndexWriterConfig(new StandardAnalyzer()).setRAMBufferSizeMB(64));
    }

    /** The web pages in a start URL's folder, which must be on loopback. */
    public static Pattern scopeOf(String start) {
        if (!start.startsWith("http://127.0.0.1:")) {
            throw new IllegalArgumentException("A peer crawls loopback alone");
        }
        return Pattern.compile(
                Pattern.quote(start.substring(0, start.lastIndexOf('/') + 1)) + "([^?#]*(\\.html?|/))?(#.*)?");
    }

    public void put(String url, String title, String text) {
        try {
            writer.updateDocument(
                    new Term("url", url),
                    List.of(
                            new StringField("url", url, Store.YES),
                            new TextField("title", title, Store.YES),
                            new TextField("text", text, Store.YES)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void remove(String url) {
        try {
            writer.deleteDocuments(new Term("url", url));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
