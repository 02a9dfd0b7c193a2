package dev.latchkey.testkit;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A real index, in which a subclass injects a fault. */
abstract class ForwardingIndex implements SearchIndex {
    private final SearchIndex index;

    ForwardingIndex(SearchIndex index) {
        this.index = index;
    }

    @Override
    public String id() {
        return index.id();
    }

    @Override
    public Optional<Path> folder() {
        return index.folder();
    }

    @Override
    public void backUp(Path folder) throws IOException {
        index.backUp(folder);
    }

    @Override
    public IndexSnapshot snapshot() throws IOException {
        return index.snapshot();
    }

    @Override
    public void write(IndexChange change) throws IOException {
        index.write(change);
    }

    @Override
    public Optional<StoredDocument> stored(Url url) throws IOException {
        return index.stored(url);
    }

    @Override
    public void commit() throws IOException {
        index.commit();
    }

    @Override
    public void commit(long number) throws IOException {
        index.commit(number);
    }

    @Override
    public long commitNumber() throws IOException {
        return index.commitNumber();
    }

    @Override
    public boolean isReadOnly() {
        return index.isReadOnly();
    }

    @Override
    public void purgeErased() throws IOException {
        index.purgeErased();
    }

    @Override
    public void close() throws IOException {
        index.close();
    }
}
