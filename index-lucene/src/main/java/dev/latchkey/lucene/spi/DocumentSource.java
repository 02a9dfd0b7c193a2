package dev.latchkey.lucene.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/** The stored form of a document. All of it is kept, so that a new ACL needs no new extraction. */
public final class DocumentSource {
    private static final int NO_SNIPPET = 1;
    private static final int NO_ARCHIVE = 2;
    private static final int DATED = 4;
    private static final int TRUNCATED = 8;

    private static final int ROOM_BESIDES_TEXT = 512;

    /**
     * A document in its stored form.
     *
     * @param content the part at its start that duplicates have in common: the text and the metadata
     */
    public record Encoded(BytesRef whole, BytesRef content) {}

    private DocumentSource() {}

    public static Encoded encode(Document document) throws IOException {
        // The JDK encodes a long text much faster than Lucene.
        byte[] text = document.text().getBytes(UTF_8);
        Buffer out = new Buffer(text.length + ROOM_BESIDES_TEXT);
        out.writeVInt(text.length);
        out.writeBytes(text, text.length);
        out.writeString(document.unquotedText());
        out.writeVInt(document.metadata().asMap().size());
        for (Map.Entry<String, List<String>> named : document.metadata().asMap().entrySet()) {
            out.writeString(named.getKey());
            out.writeVInt(named.getValue().size());
            for (String value : named.getValue()) {
                out.writeString(value);
            }
        }
        int contentLength = out.bytes.length();
        out.writeVInt((document.noSnippet() ? NO_SNIPPET : 0)
                | (document.noArchive() ? NO_ARCHIVE : 0)
                | (document.truncated() ? TRUNCATED : 0)
                | (document.date().isPresent() ? DATED : 0));
        out.writeString(document.title());
        out.writeString(document.mediaType());
        out.writeString(document.displayUrl().map(Url::toString).orElse(""));
        if (document.date().isPresent()) {
            out.writeZLong(Millis.of(document.date().get()));
        }
        return new Encoded(out.bytes.get(), new BytesRef(out.bytes.bytes(), 0, contentLength));
    }

    public static Document decode(Url url, Access access, BytesRef source) throws IOException {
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
                .truncated((flags & TRUNCATED) != 0)
                .title(in.readString())
                .mediaType(in.readString())
                .displayUrl(Url.parse(in.readString()));
        if ((flags & DATED) != 0) {
            document.date(Instant.ofEpochMilli(in.readZLong()));
        }
        return document.build();
    }

    /** Lucene's own buffers are made of blocks, which would take two more copies of the text. */
    private static final class Buffer extends DataOutput {
        private final BytesRefBuilder bytes = new BytesRefBuilder();

        Buffer(int expected) {
            bytes.grow(expected);
        }

        @Override
        public void writeByte(byte next) {
            bytes.append(next);
        }

        @Override
        public void writeBytes(byte[] more, int offset, int length) {
            bytes.append(more, offset, length);
        }
    }
}
