package dev.latchkey.lucene.spi;

import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.SplitText;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/**
 * Credits the words of a link to its target. They are indexed with the page that has the link, as a stem and the target's hash in one
 * term. So they are trimmed like any word of that page, and go when it changes or goes.
 */
public final class AnchorTexts {
    public static final String FIELD = "anchors";

    /** A word in links to more documents, as "next" and "download" are, says nothing about them. */
    public static final int MAX_TARGETS = 200;

    /** More linking pages add next to nothing. */
    public static final int MAX_PAGES = 8;

    private static final int MAX_LENGTH = 200;
    private static final char SEPARATOR = '|';

    private AnchorTexts() {}

    /** Only words that the page's own text has count, which leaves out its menus and what a hook has struck out. */
    static Set<String> termsOf(Document document, SplitText text, Lexicon lexicon) {
        Set<BytesRef> own = document.links().isEmpty() ? Set.of() : text.distinctStems();
        Set<String> terms = new HashSet<>();
        for (Hyperlink link : document.links()) {
            if (link.text().length() <= MAX_LENGTH && !link.target().equals(document.url())) {
                lexicon.stemsOf(link.text()).stream()
                        .filter(stem -> own.contains(new BytesRef(stem)))
                        .forEach(stem -> terms.add(prefixOf(stem) + DocumentKeys.linkTermOf(link.target())));
            }
        }
        return terms;
    }

    /** What the terms of a stem start with. The rest is the {@linkplain DocumentKeys#linkTermOf term of the target}. */
    static String prefixOf(String stem) {
        return stem + SEPARATOR;
    }
}
