package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers the distinct links of a document, within the limits. */
final class LinkSet {
    private static final Set<String> NOT_DOCUMENTS = Set.of("javascript", "mailto", "tel", "data");
    private static final long LEAST_CHARACTERS = 16_000_000;
    private static final long CHARACTERS_PER_LINK = 64;

    static final int LONGEST_TEXT = 200;

    private final Limits limits;
    private final Set<String> targets = new LinkedHashSet<>();
    private final Map<String, String> texts = new HashMap<>();
    private long characters;

    LinkSet(Limits limits) {
        this.limits = limits;
    }

    /** Where an overlong link is cut: far enough past the limit that the crawler still refuses it by name. */
    static int longest(Limits limits) {
        return 2 * limits.urlLength() + 1;
    }

    /** A link without its fragment; empty if it leads to no other document. */
    Optional<String> target(String written) {
        int fragment = written.indexOf('#');
        String target = bounded(fragment < 0 ? written : written.substring(0, fragment));
        int colon = target.indexOf(':');
        boolean noDocument =
                colon > 0 && NOT_DOCUMENTS.contains(target.substring(0, colon).toLowerCase(Locale.ROOT));
        return target.isEmpty() || noDocument ? Optional.empty() : Optional.of(target);
    }

    String bounded(String written) {
        String link = written.trim();
        return link.substring(0, Math.min(link.length(), longest(limits)));
    }

    void add(String written) throws ExtractionException {
        Optional<String> target = target(written);
        if (target.isEmpty() || !targets.add(target.get())) {
            return;
        }
        if (targets.size() > limits.linksPerPage()) {
            throw new ExtractionException(
                    "the document has more links than the limit linksPerPage (" + limits.linksPerPage() + ")");
        }
        characters += target.get().length();
        long mostCharacters = Math.max(LEAST_CHARACTERS, CHARACTERS_PER_LINK * limits.linksPerPage());
        if (characters > mostCharacters) {
            throw new ExtractionException("the document's links have more than the " + mostCharacters
                    + " characters that the limit linksPerPage allows");
        }
    }

    /** Notes the words of a link that has been added. Each different text for one target gets a line, while there is room. */
    void describe(String written, String text) {
        String words = TextBuffer.oneLine(text, LONGEST_TEXT);
        target(written)
                .filter(target -> !words.isEmpty() && targets.contains(target))
                .ifPresent(target -> texts.merge(target, words, LinkSet::withLine));
    }

    private static String withLine(String lines, String line) {
        return lines.length() + line.length() >= LONGEST_TEXT || lines.lines().anyMatch(line::equals)
                ? lines
                : lines + '\n' + line;
    }

    Map<String, String> texts() {
        return texts;
    }

    List<String> toList() {
        return List.copyOf(targets);
    }
}
