package dev.latchkey.lucene.spi;

import dev.latchkey.document.Document;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a document is called: its title, each part of that, and its file's name. A query that is one of them probably means it. */
final class Names {
    static final String FIELD = "names";

    private static final int MAX_LENGTH = 200;

    /** Sets off the name of a site, a series or a version, as in "Travel policy | Intranet". */
    private static final Pattern SEPARATOR = Pattern.compile("\\h[-–—|·•:]\\h|:\\h|\\h\\(");

    private static final Pattern SECTION_NUMBER = Pattern.compile("^\\d++\\.[\\d.]*+\\h");
    private static final Set<String> FOLDER_PAGES = Set.of("", "index", "default");

    private Names() {}

    static List<String> termsOf(Document document, Lexicon lexicon) {
        String title = SECTION_NUMBER.matcher(DocumentKeys.ownTitleOf(document)).replaceFirst("");
        Stream<String> parts = title.length() > MAX_LENGTH ? Stream.empty() : SEPARATOR.splitAsStream(title);
        return Stream.concat(Stream.of(title, fileNameOf(document.url())), parts)
                .distinct()
                .flatMap(name -> termOf(name, lexicon).stream())
                .toList();
    }

    static Optional<String> termOf(String name, Lexicon lexicon) {
        return Optional.of(name)
                .filter(text -> text.length() <= MAX_LENGTH)
                .map(text -> String.join(" ", lexicon.stemsOf(text)))
                .filter(term -> !term.isEmpty());
    }

    /** A folder's own page goes by the folder's name. */
    private static String fileNameOf(Url url) {
        String[] names = WordFields.pathWithoutExtension(url).split("/", -1);
        String last = names[names.length - 1];
        return names.length > 1 && FOLDER_PAGES.contains(last.toLowerCase(Locale.ROOT))
                ? names[names.length - 2]
                : last;
    }
}
