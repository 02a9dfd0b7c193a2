package dev.latchkey.serve.export;

import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.serve.frontend.SynonymFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code queryexpansion}, which has the synonym files and the blacklists. */
record SynonymsSection(ExportNode section, Findings findings) {
    static final String TAG = "queryexpansion";

    private static final String ENTRY = "queryExpEntry";
    private static final Pattern NO_LANGUAGE_CODE = Pattern.compile("[^\\w-]+");
    private static final Pattern ONE_WORD = Pattern.compile("[^\\s=>{},]+");

    RankingProfile synonyms() {
        List<SynonymFile> files = new ArrayList<>();
        List<String> blacklist = new ArrayList<>();
        for (ExportNode entry : section.all(ENTRY)) {
            String item = ENTRY
                    + ' '
                    + (entry.name().isEmpty() ? entry.child("entryName").value() : entry.name());
            String content = entry.child("content").text();
            List<String> lines =
                    ListText.lines(content).stream().filter(ListText::isEntry).toList();
            Optional<String> reason = whyNotApplied(entry, lines);
            if (reason.isPresent()) {
                findings.skipped(item, reason.get());
            } else if (isBlacklist(lines)) {
                blacklist.addAll(lines);
                findings.imported(
                        item,
                        "a list of single words, taken for a blacklist. If they are stop words, they are not applied as such");
            } else {
                files.add(read(item, content, lines.size()));
            }
        }
        findings.skipOtherEntries(section, ENTRY, "languages");
        return files.stream()
                .map(file -> file.neverExpanding(blacklist).toProfile())
                .reduce(RankingProfile.builder().build(), RankingProfile::with);
    }

    private SynonymFile read(String item, String content, int lines) {
        List<String> faults = new ArrayList<>();
        SynonymFile file = SynonymFile.parse(content, faults::add);
        faults.forEach(fault -> findings.skipped(item, fault));
        findings.imported(item, lines - faults.size(), "line of synonyms", "lines of synonyms");
        return file;
    }

    private Optional<String> whyNotApplied(ExportNode entry, List<String> lines) {
        if (entry.child("enabled").value().matches("0|False")) {
            return Optional.of("it is not enabled");
        }
        if (!isInListedLanguage(entry)) {
            return Optional.of("its language is not among those that the appliance expanded");
        }
        return lines.isEmpty()
                ? Optional.of("the export lacks its content, as it does for the appliance's built-in files")
                : Optional.empty();
    }

    private boolean isInListedLanguage(ExportNode entry) {
        List<String> listed = NO_LANGUAGE_CODE
                .splitAsStream(section.child("languages").value().toLowerCase(Locale.ROOT))
                .toList();
        String language = entry.child("entryLanguage").value().toLowerCase(Locale.ROOT);
        return section.child("languages").isEmpty()
                || language.isEmpty()
                || language.equals("all")
                || listed.contains("all")
                || listed.contains(language);
    }

    /** The codes of {@code entryType} are not published, but a file of synonyms never has one word on each line. */
    private static boolean isBlacklist(List<String> lines) {
        return lines.stream().allMatch(ONE_WORD.asMatchPredicate());
    }
}
