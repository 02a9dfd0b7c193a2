package dev.latchkey.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.BytesRef;

/** A document's content as Lucene fields, and back. All of it is stored, so that a new ACL needs no new extraction. */
final class DocumentRecords {
    private static final int NO_SNIPPET = 1;
    private static final int NO_ARCHIVE = 2;
    private static final int DATED = 4;

    private DocumentRecords() {}

    static List<IndexableField> fieldsOf(Document document) throws IOException {
        List<IndexableField> fields = new ArrayList<>();
        fields.add(new SortedDocValuesField(
                Fields.DOCUMENT_URL, new BytesRef(document.url().toString())));
        fields.add(new StoredField(Fields.SOURCE, encode(document)));
        fields.add(new TextField(Fields.TITLE, document.title(), Store.NO));
        fields.add(new TextField(Fields.TEXT, document.text(), Store.NO));
        fields.add(new TextField(Fields.TEXT, document.unquotedText(), Store.NO));
        fields.add(new TextField(
                Fields.DESCRIPTORS, withoutExtension(document.url().fileName()), Store.NO));
        document.metadata().asMap().forEach((name, values) -> {
            if (!PageSettings.includes(name)) {
                values.forEach(value -> fields.add(new TextField(Fields.DESCRIPTORS, value, Store.NO)));
            }
        });
        return fields;
    }

    static Document decode(Url url, Access access, BytesRef source) throws IOException {
        DataInput in = new ByteArrayDataInput(source.bytes, source.offset, source.length);
        int flags = in.readVInt();
        Document.Builder document = Document.builder(url, access)
                .noSnippet((flags & NO_SNIPPET) != 0)
                .noArchive((flags & NO_ARCHIVE) != 0)
                .title(in.readString())
                .text(in.readString())
                .unquotedText(in.readString())
                .mediaType(in.readString());
        if ((flags & DATED) != 0) {
            document.date(Instant.ofEpochMilli(in.readZLong()));
        }
        for (int names = in.readVInt(); names > 0; names--) {
            String name = in.readString();
            for (int values = in.readVInt(); values > 0; values--) {
                document.metadata(name, in.readString());
            }
        }
        return document.build();
    }

    private static byte[] encode(Document document) throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeVInt((document.noSnippet() ? NO_SNIPPET : 0)
                | (document.noArchive() ? NO_ARCHIVE : 0)
                | (document.date().isPresent() ? DATED : 0));
        out.writeString(document.title());
        // The same form as writeString gives, but the JDK encodes a long text much faster.
        byte[] text = document.text().getBytes(UTF_8);
        out.writeVInt(text.length);
        out.writeBytes(text);
        out.writeString(document.unquotedText());
        out.writeString(document.mediaType());
        if (document.date().isPresent()) {
            out.writeZLong(document.date().get().toEpochMilli());
        }
        out.writeVInt(document.metadata().asMap().size());
        for (Map.Entry<String, List<String>> named : document.metadata().asMap().entrySet()) {
            out.writeString(named.getKey());
            out.writeVInt(named.getValue().size());
            named.getValue().forEach(out::writeString);
        }
        return out.toArrayCopy();
    }

    private static String withoutExtension(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot > 0 ? fileName.substring(0, dot) : fileName;
    }
}
