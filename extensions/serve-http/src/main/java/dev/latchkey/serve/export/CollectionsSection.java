package dev.latchkey.serve.export;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.search.DocumentCollections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Reads {@code collections}. */
record CollectionsSection(ExportNode section, Findings findings) {
    static final String TAG = "collections";
    static final Set<String> LEAVES = Set.of("good_urls", "bad_urls");

    private record Members(PatternList included, PatternList excluded) implements UrlPattern {
        @Override
        public boolean matches(String url) {
            return included.matches(url) && !excluded.matches(url);
        }
    }

    Map<String, UrlPattern> collections() {
        Map<String, UrlPattern> collections = new LinkedHashMap<>();
        for (ExportNode collection : findings.distinctEntries(section, "collection")) {
            String place = "collection " + collection.name();
            try {
                DocumentCollections.checkName(collection.name());
                collections.put(collection.name(), membersOf(collection, place));
            } catch (IllegalArgumentException e) {
                findings.skipped(place, String.valueOf(e.getMessage()));
            }
        }
        findings.skipOtherEntries(section, "collection");
        return collections;
    }

    private Members membersOf(ExportNode collection, String place) {
        PatternLeaf included = PatternLeaf.read(place, collection.child("good_urls"), findings);
        PatternLeaf excluded = PatternLeaf.read(place, collection.child("bad_urls"), findings);
        if (included.lostException().or(excluded::lostLine).isPresent()) {
            throw new IllegalArgumentException(
                    "it would hold what an unreadable pattern keeps out: mend that line, and import again");
        }
        findings.imported(place, "patterns: " + included.size() + " to include, " + excluded.size() + " to exclude");
        findings.skipOtherLeaves(place, collection, LEAVES);
        return new Members(included.patterns(), excluded.patterns());
    }
}
