package dev.latchkey.crawl.internal.visit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Escapes the ampersands that sitemaps often leave bare in a URL. An XML parser would stop at the first. */
final class Ampersands {
    private static final byte[] CDATA_START = "<![CDATA[".getBytes(US_ASCII);
    private static final byte[] CDATA_END = "]]>".getBytes(US_ASCII);
    private static final byte[] REST_OF_ESCAPE = "amp;".getBytes(US_ASCII);
    private static final Pattern REFERENCE = Pattern.compile("&(?:amp|apos|quot|lt|gt|#\\d+|#x\\p{XDigit}+);");
    private static final int LONGEST_REFERENCE = 12;

    private Ampersands() {}

    /** Sound XML is not copied, since it may be large. */
    static byte[] escape(byte[] xml) {
        ByteArrayOutputStream escaped = new ByteArrayOutputStream();
        int copied = 0;
        boolean inCdata = false;
        for (int at = 0; at < xml.length; at++) {
            inCdata = inCdata ? !startsWith(xml, at, CDATA_END) : startsWith(xml, at, CDATA_START);
            if (!inCdata && xml[at] == '&' && !isReference(xml, at)) {
                escaped.write(xml, copied, at + 1 - copied);
                escaped.writeBytes(REST_OF_ESCAPE);
                copied = at + 1;
            }
        }
        if (copied == 0) {
            return xml;
        }
        escaped.write(xml, copied, xml.length - copied);
        return escaped.toByteArray();
    }

    private static boolean startsWith(byte[] xml, int at, byte[] part) {
        return xml[at] == part[0]
                && Arrays.equals(xml, at, Math.min(xml.length, at + part.length), part, 0, part.length);
    }

    private static boolean isReference(byte[] xml, int at) {
        return REFERENCE
                .matcher(new String(xml, at, Math.min(LONGEST_REFERENCE, xml.length - at), US_ASCII))
                .lookingAt();
    }
}
