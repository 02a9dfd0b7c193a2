package dev.latchkey.lucene.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Document;
import dev.latchkey.url.Url;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;

/** What a search needs to know of a document to group it with its copies and choose among them. An index keeps it as a doc value. */
public final class CopyTraits {
    /** Those of a document that was indexed before there were any. */
    public static final CopyTraits UNKNOWN = new CopyTraits(Optional.empty(), false, 0, TextSketch.of(""));

    /** A longer one would not fit into a doc value. */
    private static final int MAX_CANONICAL_LENGTH = 4_096;

    /** A whole part of a host, path or query, as in {@code /de/}, {@code de.example.com}, {@code a.html.pt-br} or {@code lang=de}. */
    private static final Pattern LANGUAGE_IN_URL =
            Pattern.compile("(?<=[/.=])([a-zA-Z]{2})(?:[-_][a-zA-Z]{2,4})?(?=[/.?&]|$)");

    private final Optional<Url> canonicalUrl;
    private final boolean urlFitsLanguage;
    private final int titleHash;
    private final TextSketch sketch;

    private CopyTraits(Optional<Url> canonicalUrl, boolean urlFitsLanguage, int titleHash, TextSketch sketch) {
        this.canonicalUrl = canonicalUrl;
        this.urlFitsLanguage = urlFitsLanguage;
        this.titleHash = titleHash;
        this.sketch = sketch;
    }

    /** The language is the one that it declares, or that was detected. */
    public static CopyTraits of(Document document, Optional<String> language) {
        return new CopyTraits(
                document.canonicalUrl().filter(url -> url.toString().length() <= MAX_CANONICAL_LENGTH),
                language.filter(code -> namesLanguage(document.url(), code)).isPresent(),
                DocumentKeys.ownTitleOf(document).hashCode(),
                TextSketch.of(document.text()));
    }

    public static CopyTraits decode(BytesRef stored) {
        ByteBuffer in = ByteBuffer.wrap(stored.bytes, stored.offset, stored.length);
        byte[] canonical = new byte[in.getInt()];
        in.get(canonical);
        return new CopyTraits(
                Url.parse(new String(canonical, UTF_8)), in.get() != 0, in.getInt(), TextSketch.readFrom(in));
    }

    public BytesRef encode() {
        byte[] canonical = canonicalUrl.map(Url::toString).orElse("").getBytes(UTF_8);
        ByteBuffer out = ByteBuffer.allocate(canonical.length + 2 * Integer.BYTES + 1 + TextSketch.MAX_BYTES)
                .putInt(canonical.length)
                .put(canonical)
                .put((byte) (urlFitsLanguage ? 1 : 0))
                .putInt(titleHash);
        sketch.writeTo(out);
        return new BytesRef(out.array(), 0, out.position());
    }

    /** Whether the document, at its URL, names another as its canonical one. */
    public boolean isVariantAt(Url url) {
        return canonicalUrl.filter(canonical -> !canonical.equals(url)).isPresent();
    }

    Optional<Url> canonicalUrl() {
        return canonicalUrl;
    }

    boolean urlFitsLanguage() {
        return urlFitsLanguage;
    }

    boolean hasTitleOf(CopyTraits other) {
        return titleHash == other.titleHash;
    }

    double resemblanceTo(CopyTraits other) {
        return sketch.resemblanceTo(other.sketch);
    }

    private static boolean namesLanguage(Url url, String code) {
        return LANGUAGE_IN_URL.matcher(url.toString()).results().anyMatch(part -> code.equalsIgnoreCase(part.group(1)));
    }
}
