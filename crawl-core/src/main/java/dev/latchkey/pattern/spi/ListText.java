package dev.latchkey.pattern.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Text that holds one entry a line, between blank lines and comments. */
public final class ListText {
    private ListText() {}

    /** Reads UTF-8, or the encoding that a byte-order mark names. */
    public static String read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a text file");
        }
        try (BOMInputStream input = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            return decode(
                    file, input.hasBOM() ? Charset.forName(input.getBOMCharsetName()) : UTF_8, input.readAllBytes());
        }
    }

    /** Every line of the texts, without surrounding blanks. An empty text counts as one line. */
    public static List<String> lines(String... texts) {
        return Arrays.stream(texts)
                .flatMap(text -> (text.isEmpty() ? "\n" : text).lines())
                .map(ListText::strip)
                .toList();
    }

    /** Whether a stripped line is neither blank nor a comment. */
    public static boolean isEntry(String line) {
        return !line.isEmpty() && !line.startsWith("#");
    }

    /** Removes surrounding blanks, including the invisible ones that come with text copied from a page. */
    public static String strip(String line) {
        int start = 0;
        int end = line.length();
        while (start < end && isBlank(line.charAt(start))) {
            start++;
        }
        while (start < end && isBlank(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(start, end);
    }

    private static boolean isBlank(char character) {
        return Character.isWhitespace(character)
                || Character.isSpaceChar(character)
                || Character.getType(character) == Character.FORMAT;
    }

    private static String decode(Path file, Charset charset, byte[] bytes) throws IOException {
        String problem = "%s is not %s text: save it as UTF-8".formatted(file, charset);
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            if (text.indexOf('\0') >= 0) {
                throw new IOException(problem);
            }
            return text;
        } catch (CharacterCodingException e) {
            throw new IOException(problem, e);
        }
    }
}
