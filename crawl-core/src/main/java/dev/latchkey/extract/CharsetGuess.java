package dev.latchkey.extract;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tika.parser.txt.CharsetDetector;
import org.apache.tika.parser.txt.CharsetMatch;

/** Asks ICU's detector for the charset of a text that declares none and is not UTF-8. In doubt it is Western, as in a browser. */
final class CharsetGuess {
    private static final String WESTERN = "windows-1252";
    private static final Set<String> WESTERN_NAMES = Set.of(WESTERN, "ISO-8859-1");
    private static final int SAMPLE_BYTES = 4_000;
    private static final int LONGEST_PASSAGE = 400;

    /** With fewer bytes beyond ASCII, the detector takes "café" for Chinese and "città" for Czech. */
    private static final int LEAST_EVIDENCE = 5;

    /** The detector's confidence in a charset that nothing speaks for or against. */
    private static final int NEUTRAL = 15;

    private static final int CERTAIN = 100;

    /** Names and other words of no language score much the same in all Latin charsets. */
    private static final int WESTERN_HEAD_START = 5;

    private CharsetGuess() {}

    /** A charset's label. Wide text has zero bytes, as UTF-16 does. */
    static String of(RawContent content, boolean isWide) throws IOException {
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
                .max(Comparator.comparingInt(match -> score(match, isWide)))
                .map(CharsetMatch::getNormalizedName)
                .orElse(WESTERN);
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
