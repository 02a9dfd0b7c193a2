package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.extract.RawContent;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** A record's content as the feed has it, in memory if it is small. It is decoded only as it is read, within the crawl's limits. */
final class SpooledContent implements Closeable {
    private final Optional<String> encoding;
    private RawContent spool = none();
    private Optional<IOException> fault = Optional.empty();

    SpooledContent(Optional<String> encoding) {
        this.encoding = encoding;
    }

    /** A failure of the temporary file is thrown only by {@link #open}, so that the rest of the record and the feed is read. */
    void fill(Elements xml) throws IOException {
        spool = RawContent.from("", "", out -> {
            try (Writer text = new OutputStreamWriter(new UpToFault(out), UTF_8)) {
                Base64Check check = new Base64Check(text);
                xml.copyText(encoding.isEmpty() ? text : check);
                if (check.broken || check.digits % 4 == 1) {
                    throw new IllegalArgumentException("its content is not Base64");
                }
            }
        });
        if (fault.isPresent()) {
            // The useless file may have filled a disk that the index and the intake must write to now.
            spool.close();
            spool = none();
        }
    }

    /** The XML parser has decoded plain content already, whatever charset its type or its own markup names. */
    String typeOf(String mimeType) {
        String bare = mimeType.split(";", 2)[0].strip();
        return encoding.isPresent() ? mimeType : (bare.isEmpty() ? "text/plain" : bare) + "; charset=utf-8";
    }

    InputStream open() throws IOException {
        if (fault.isPresent()) {
            throw fault.get();
        }
        InputStream stored = spool.open();
        if (encoding.isEmpty()) {
            return stored;
        }
        InputStream decoded = Base64.getDecoder().wrap(new BufferedInputStream(stored));
        return encoding.get().equals("base64compressed") ? new InflaterInputStream(decoded) : decoded;
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    private static RawContent none() {
        return RawContent.of("", "", new byte[0]);
    }

    /** Notes the first failure to write, and drops all that comes after it. */
    private final class UpToFault extends ProxyOutputStream {
        UpToFault(OutputStream out) {
            super(out);
        }

        @Override
        protected void handleIOException(IOException failure) {
            fault = Optional.of(failure);
            out = OutputStream.nullOutputStream();
        }
    }

    /** Passes on the digits alone. The JDK's decoder for text with line breaks would skip any other character too. */
    private static final class Base64Check extends FilterWriter {
        private long digits;
        private boolean padded;
        private boolean broken;

        Base64Check(Writer out) {
            super(out);
        }

        @Override
        public void write(int character) throws IOException {
            write(new char[] {(char) character}, 0, 1);
        }

        @Override
        public void write(String text, int offset, int length) throws IOException {
            write(text.toCharArray(), offset, length);
        }

        @Override
        public void write(char[] characters, int offset, int length) throws IOException {
            char[] kept = new char[length];
            int count = 0;
            for (int index = offset; index < offset + length; index++) {
                char next = characters[index];
                if (next == '+' || next == '/' || (next < 0x80 && Character.isLetterOrDigit(next))) {
                    kept[count++] = next;
                    broken |= padded;
                } else {
                    padded |= next == '=';
                    broken |= next != '=' && next > ' ';
                }
            }
            digits += count;
            out.write(kept, 0, count);
        }
    }
}
