package dev.latchkey.lucene;

import java.io.EOFException;
import java.io.IOException;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Says that files of the index are damaged or missing, and what to do about it. */
final class DamagedIndexException extends IOException {
    DamagedIndexException(String symptom) {
        super("the index is damaged (" + symptom
                + "). Restore its folder from a backup, or load the sources into a new folder");
    }

    DamagedIndexException(Throwable cause) {
        this(cause.toString());
        initCause(cause);
    }

    /** Whether Lucene reports damage with a failure. It takes a file whose header is overwritten for one of another version. */
    static boolean isDamage(@Nullable Throwable failure) {
        return failure instanceof CorruptIndexException
                || failure instanceof EOFException
                || failure instanceof IndexFormatTooOldException;
    }

    /** Makes a read, and reports damage as such, whatever it made Lucene throw. */
    static <T> T guard(IndexReader reader, IOSupplier<T> read) throws IOException {
        try {
            return read.get();
        } catch (IndexOutOfBoundsException | NegativeArraySizeException | AssertionError e) {
            // Lucene decodes what it reads without verifying it. Only the checksums can tell damage from a bug.
            verify(reader);
            throw e;
        } catch (IOException e) {
            throw isDamage(e) ? new DamagedIndexException(e) : e;
        }
    }

    /** Reads the files that hold words against their checksums. Damage there fails no search, and only changes what it finds. */
    static void verifyWords(DirectoryReader reader) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            FieldsProducer words = ((CodecReader) leaf.reader()).getPostingsReader();
            if (words != null) {
                words.checkIntegrity();
            }
        }
    }

    private static void verify(IndexReader reader) throws IOException {
        try {
            for (LeafReaderContext leaf : reader.leaves()) {
                leaf.reader().checkIntegrity();
            }
        } catch (CorruptIndexException e) {
            throw new DamagedIndexException(e);
        }
    }
}
