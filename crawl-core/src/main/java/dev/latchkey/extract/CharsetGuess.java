package dev.latchkey.extract;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tika.parser.txt.CharsetDetector;
import org.apache.tika.parser.txt.CharsetMatch;

/** Asks ICU's detector for the charset of a text that declares none and is not UTF-8. In doubt it is Western, as in a browser. */
final class CharsetGuess {
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Set<String> WESTERN_NAMES = Set.of(WESTERN.name(), "ISO-8859-1");
    private static final int SAMPLE_BYTES = 4_000;
    private static final int LONGEST_PASSAGE = 400;

    /** With fewer bytes beyond ASCII, the detector takes "café" for Chinese and "città" for Czech. */
    private static final int LEAST_EVIDENCE = 5;

    /** The detector's confidence in a charset that nothing speaks for or against. */
    private static final int NEUTRAL = 15;

    private static final int CERTAIN = 100;

    /** Names and other words of no language score much the same in all Latin charsets. */
    private static final int WESTERN_HEAD_START = 5;

    /** A sample may be cut within a character, and a file may have a stray byte. */
    private static final double MOST_UNDEFINED = 0.1;

    private CharsetGuess() {}

    /** Wide text has zero bytes, as UTF-16 does. The function tells which charset a label means. */
    static Charset of(RawContent content, boolean isWide, Function<String, Optional<Charset>> meaning)
            throws IOException {
        byte[] sample = isWide ? content.head(SAMPLE_BYTES) : passagesBeyondAscii(content);
        if (!isWide
                && IntStream.range(0, sample.length)
                                .filter(at -> sample[at] < 0)
                                .count()
                        < LEAST_EVIDENCE) {
            return WESTERN;
        }
        return Stream.of(new CharsetDetector().setText(sample).detectAll())
                .filter(match -> match.getConfidence() > NEUTRAL && !isEbcdic(match))
                .sorted(Comparator.comparingInt(match -> -score(match, isWide)))
                .flatMap(match -> meaning.apply(match.getNormalizedName()).stream())
                .filter(charset -> defines(charset, sample))
                .findFirst()
                .orElse(WESTERN);
    }

    /** The detector passes over the bytes that a charset lacks, and so takes Russian in KOI8 for Hebrew. */
    private static boolean defines(Charset charset, byte[] sample) {
        String text = new String(sample, charset);
        return text.chars().filter(next -> next == '\uFFFD').count() <= MOST_UNDEFINED * text.length();
    }

    private static int score(CharsetMatch match, boolean isWide) {
        if (isWide && match.getName().startsWith("UTF-")) {
            return match.getConfidence() + CERTAIN;
        }
        return match.getConfidence() + (WESTERN_NAMES.contains(match.getName()) ? WESTERN_HEAD_START : 0);
    }

    private static boolean isEbcdic(CharsetMatch match) {
        return match.getName().startsWith("IBM4") || match.getName().startsWith("IBM5");
    }

    /** The detector goes by the language, and would judge a Russian page by the English of its scripts and tags. */
    private static byte[] passagesBeyondAscii(RawContent content) throws IOException {
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        ByteArrayOutputStream passage = new ByteArrayOutputStream();
        boolean isBeyondAscii = false;
        try (InputStream bytes = new BufferedInputStream(content.open())) {
            for (int next = 0; next >= 0 && sample.size() < SAMPLE_BYTES; ) {
                next = bytes.read();
                boolean isEnd = next < ' ' || next == '<' || next == '>' || next == '"';
                passage.write(isEnd ? ' ' : next);
                isBeyondAscii |= next > Byte.MAX_VALUE;
                if (isEnd || passage.size() >= (isBeyondAscii ? SAMPLE_BYTES : LONGEST_PASSAGE)) {
                    if (isBeyondAscii) {
                        passage.writeTo(sample);
                    }
                    passage.reset();
                    isBeyondAscii = false;
                }
            }
        }
        return sample.toByteArray();
    }
}
