package dev.latchkey.serve.export;

import dev.latchkey.serve.frontend.FrontEnd;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.frontend.RelatedQuery;
import dev.latchkey.serve.internal.gsa.Stylesheet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@code frontends}. */
record FrontEndsSection(ExportNode section, Findings findings) {
    static final String TAG = "frontends";

    private static final String KEY_MATCHES = "googlematch";
    private static final String RELATED_QUERIES = "synonyms";
    private static final String REMOVED_URLS = "badurls_noreturn";
    private static final String LANGUAGE = "default_language";

    static Set<String> leavesOf(ExportNode frontEnd) {
        return Set.of(
                KEY_MATCHES,
                RELATED_QUERIES,
                REMOVED_URLS,
                LANGUAGE,
                stylesheetOf(frontEnd).tag());
    }

    Map<String, FrontEnd> frontEnds() {
        Map<String, FrontEnd> frontEnds = new LinkedHashMap<>();
        findings.distinctEntries(section, "frontend")
                .forEach(frontEnd -> frontEnds.put(frontEnd.name(), read(frontEnd)));
        findings.skipOtherEntries(section, "frontend");
        return frontEnds;
    }

    private FrontEnd read(ExportNode node) {
        String place = "frontend " + node.name();
        List<KeyMatch> keyMatches = KeyMatch.parse(
                node.child(KEY_MATCHES).text(), fault -> findings.skipped(place + '/' + KEY_MATCHES, fault));
        List<RelatedQuery> related = RelatedQuery.parse(
                node.child(RELATED_QUERIES).text(), fault -> findings.skipped(place + '/' + RELATED_QUERIES, fault));
        PatternLeaf removed = PatternLeaf.read(place, node.child(REMOVED_URLS), findings);
        findings.imported(place, "for client=" + node.name());
        findings.imported(place + '/' + KEY_MATCHES, keyMatches.size(), "KeyMatch", "KeyMatches");
        findings.imported(place + '/' + RELATED_QUERIES, related.size(), "related query", "related queries");
        findings.imported(
                place + '/' + REMOVED_URLS, removed.size(), "pattern of removed URLs", "patterns of removed URLs");

        FrontEnd.Builder frontEnd = FrontEnd.builder()
                .keyMatches(keyMatches)
                .relatedQueries(related)
                .removeUrls(removed.lines());
        loadable(stylesheetOf(node), place).ifPresent(frontEnd::stylesheetText);
        findings.skipOtherLeaves(place, node, leavesOf(node));
        return frontEnd.build();
    }

    private Optional<String> loadable(ExportNode stylesheet, String place) {
        if (stylesheet.isEmpty()) {
            return Optional.empty();
        }
        String item = place + '/' + stylesheet.tag();
        String xslt = stylesheet.text().strip();
        try {
            Stylesheet.parse("of " + place, xslt);
            findings.imported(item, "the stylesheet");
            return Optional.of(xslt);
        } catch (IllegalArgumentException e) {
            findings.skipped(item, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** That of the default language, or else the one without a language, or else any. */
    private static ExportNode stylesheetOf(ExportNode frontEnd) {
        Stream<ExportNode> preferred = Stream.of(
                frontEnd.child("stylesheet." + frontEnd.child(LANGUAGE).value()), frontEnd.child("stylesheet"));
        return Stream.concat(
                        preferred,
                        frontEnd.children().stream().filter(leaf -> leaf.tag().startsWith("stylesheet.")))
                .filter(leaf -> !leaf.isEmpty())
                .findFirst()
                .orElse(frontEnd.child("stylesheet"));
    }
}
