package dev.latchkey.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What the server would refuse every time. It is refused at once here, where the caller can still be told. */
final class Sizes {
    private static final int MAX_TERM_BYTES = 32_766;
    private static final int MAX_RECORD_BYTES = 32 << 20;
    static final int MAX_NESTED_OBJECTS = 10_000;

    private Sizes() {}

    /** The text as it is indexed, which is with a question mark for half a surrogate pair. */
    static String term(String text, String what) {
        byte[] bytes = text.getBytes(UTF_8);
        check(bytes.length, MAX_TERM_BYTES, what, "bytes");
        return new String(bytes, UTF_8);
    }

    static void checkRecord(long bytes, String what) {
        check(bytes, MAX_RECORD_BYTES, what, "bytes as it is stored");
    }

    static void checkNames(int names) {
        check(names, MAX_NESTED_OBJECTS, "The metadata", "names");
    }

    private static void check(long size, int max, String what, String unit) {
        if (size > max) {
            throw new IllegalArgumentException(
                    what + " has " + size + ' ' + unit + ", and an index on OpenSearch takes " + max);
        }
    }
}
