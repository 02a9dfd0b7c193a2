package dev.latchkey.extract;

import dev.latchkey.document.spi.WrittenDate;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Picks a page's date from those that it names: when it was last changed, or else when it was written. */
final class PageDate {
    /** Best first, and without punctuation, on which authors do not agree. */
    private static final List<String> NAMES = List.of(
            "lastmodified",
            "dctermsmodified",
            "dcdatemodified",
            "dcmodified",
            "articlemodifiedtime",
            "ogupdatedtime",
            "datemodified",
            "modified",
            "lastupdated",
            "revised",
            "date",
            "dcdate",
            "dctermsdate",
            "articlepublishedtime",
            "datepublished",
            "publishdate",
            "pubdate",
            "dctermsissued",
            "dcdateissued",
            "dctermscreated",
            "dcdatecreated",
            "datecreated",
            "creationdate",
            "created");

    private int bestRank = NAMES.size();
    private Optional<Instant> best = Optional.empty();

    void consider(String name, String value) {
        int rank = NAMES.indexOf(letters(name));
        if (rank < 0 || rank >= bestRank) {
            return;
        }
        Optional<Instant> date = WrittenDate.parse(value);
        if (date.isPresent()) {
            bestRank = rank;
            best = date;
        }
    }

    Optional<Instant> best() {
        return best;
    }

    private static String letters(String name) {
        StringBuilder letters = new StringBuilder();
        name.chars().filter(Character::isLetter).forEach(letters::appendCodePoint);
        return letters.toString().toLowerCase(Locale.ROOT);
    }
}
