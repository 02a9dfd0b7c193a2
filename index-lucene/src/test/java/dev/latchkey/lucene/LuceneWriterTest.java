package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.lucene.spi.words.WordFilters;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.junit.jupiter.api.Test;

class LuceneWriterTest {
    private final AtomicBoolean outOfHandles = new AtomicBoolean();
    private final Directory directory = new FilterDirectory(new ByteBuffersDirectory()) {
        @Override
        public IndexInput openInput(String name, IOContext context) throws IOException {
            if (name.endsWith(".tim") && outOfHandles.getAndSet(false)) {
                throw new IOException("Too many open files");
            }
            return super.openInput(name, context);
        }
    };

    @Test
    void aPendingAclStillAppliesAfterARefreshHasFailed() throws IOException {
        Url url = Url.of("http://example.com/salaries");
        Document document = Document.builder(url, Access.PUBLIC).build();
        try (FieldAnalyzer analyzer = new FieldAnalyzer(Optional.empty(), WordFilters.NONE);
                LuceneWriter writer = new LuceneWriter(directory, analyzer, new AclNodes())) {
            IndexChange put =
                    new IndexChange.PutDocument(Source.HOST, StoredDocument.of(document), Notes.NONE, Set.of());
            writer.write(new IndexChange.PutAcl(Source.HOST, url, Acl.nobody()));
            writer.write(put);
            outOfHandles.set(true);
            assertThatIOException().isThrownBy(() -> writer.stored(url));

            writer.write(put);

            assertThat(writer.stored(url).orElseThrow().indexed().access()).isEqualTo(Acl.nobody());
        }
    }
}
