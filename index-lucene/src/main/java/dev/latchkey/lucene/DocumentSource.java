package dev.latchkey.lucene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** The stored form of a document. All of it is kept, so that a new ACL needs no new extraction. */
final class DocumentSource {
    private static final int NO_SNIPPET = 1;
    private static final int NO_ARCHIVE = 2;
    private static final int DATED = 4;

    private DocumentSource() {}

    /** The part that duplicates have in common: the text and the metadata. */
    static byte[] encodeContent(Document document) throws IOException {
        // The same form as writeString gives, but the JDK encodes a long text much faster.
        byte[] text = document.text().getBytes(UTF_8);
        ByteBuffersDataOutput out = new ByteBuffersDataOutput(text.length);
        out.writeVInt(text.length);
        out.writeBytes(text);
        out.writeString(document.unquotedText());
        out.writeVInt(document.metadata().asMap().size());
        for (Map.Entry<String, List<String>> named : document.metadata().asMap().entrySet()) {
            out.writeString(named.getKey());
            out.writeVInt(named.getValue().size());
            named.getValue().forEach(out::writeString);
        }
        return out.toArrayCopy();
    }

    /** The content, followed by the rest. */
    static byte[] encode(Document document, byte[] content) throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeVInt((document.noSnippet() ? NO_SNIPPET : 0)
                | (document.noArchive() ? NO_ARCHIVE : 0)
                | (document.date().isPresent() ? DATED : 0));
        out.writeString(document.title());
        out.writeString(document.mediaType());
        out.writeString(document.displayUrl().map(Url::toString).orElse(""));
        if (document.date().isPresent()) {
            out.writeZLong(document.date().get().toEpochMilli());
        }
        byte[] rest = out.toArrayCopy();
        byte[] whole = ArrayUtil.growExact(content, content.length + rest.length);
        System.arraycopy(rest, 0, whole, content.length, rest.length);
        return whole;
    }

    static Document decode(Url url, Access access, BytesRef source) throws IOException {
        DataInput in = new ByteArrayDataInput(source.bytes, source.offset, source.length);
        Document.Builder document =
                Document.builder(url, access).text(in.readString()).unquotedText(in.readString());
        for (int names = in.readVInt(); names > 0; names--) {
            String name = in.readString();
            for (int values = in.readVInt(); values > 0; values--) {
                document.metadata(name, in.readString());
            }
        }
        int flags = in.readVInt();
        document.noSnippet((flags & NO_SNIPPET) != 0)
                .noArchive((flags & NO_ARCHIVE) != 0)
                .title(in.readString())
                .mediaType(in.readString())
                .displayUrl(Url.parse(in.readString()));
        if ((flags & DATED) != 0) {
            document.date(Instant.ofEpochMilli(in.readZLong()));
        }
        return document.build();
    }
}
