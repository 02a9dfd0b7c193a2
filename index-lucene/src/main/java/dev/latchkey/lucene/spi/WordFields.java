package dev.latchkey.lucene.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Document;
import dev.latchkey.query.Query.Place;
import dev.latchkey.url.Url;
import java.net.URL;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The fields that hold a document's words: what goes into each, and what it weighs. */
public final class WordFields {
    /** BM25's {@code b}. The usual 0.75 puts a short page that mentions a word above the long one that is about it. */
    public static final float LENGTH_NORMALIZATION = 0.5f;

    public static final String TITLE = "title";
    public static final String TEXT = "text";

    /** They are in the text too, and so only add to the rank. */
    public static final String HEADINGS = "headings";

    public static final String URL_WORDS = "urlWords";

    /** The words of the metadata, and of the names of the file and its folders. */
    public static final String DESCRIPTORS = "descriptors";

    /** Takes one value of a field. No phrase may match across two. */
    public interface Texts {
        void add(String field, String text, boolean mayBeSuggested);
    }

    private WordFields() {}

    /** Hands over those of a document's texts that are not empty. */
    public static void read(Document document, Texts all) {
        Texts texts = (field, text, mayBeSuggested) -> {
            if (!text.isEmpty()) {
                all.add(field, text, mayBeSuggested);
            }
        };
        readUrl(document.url(), texts);
        texts.add(TITLE, document.title(), !DocumentKeys.ownTitleOf(document).isEmpty());
        texts.add(TEXT, document.text(), !document.noSnippet());
        texts.add(TEXT, document.unquotedText(), false);
        texts.add(
                HEADINGS,
                document.sections().stream()
                        .flatMap(section -> section.heading().stream())
                        .distinct()
                        .collect(Collectors.joining("\n")),
                false);
        // One text for all values of a name: Lucene's cost for each field outweighs that of its few words.
        document.metadata()
                .asMap()
                .forEach((name, values) ->
                        texts.add(DESCRIPTORS, PageSettings.includes(name) ? "" : String.join("\n", values), false));
    }

    /** The field that holds the forms of another's words. Those of the URL and the headings have none. */
    public static Optional<String> formsOf(String field) {
        return field.equals(URL_WORDS) || field.equals(HEADINGS) ? Optional.empty() : Optional.of(field + "Forms");
    }

    static List<String> at(Place place) {
        return switch (place) {
            case ANYWHERE -> List.of(TITLE, TEXT, HEADINGS, DESCRIPTORS);
            case TEXT -> List.of(TITLE, TEXT);
            case TITLE -> List.of(TITLE);
            case URL -> List.of(URL_WORDS);
        };
    }

    /** A few words often name what they look for, as a title does. A sentence shares some word with many a title by chance. */
    static float weightOf(String field, boolean inSentence) {
        return switch (field) {
            case TITLE -> inSentence ? 0.8f : 2;
            case HEADINGS -> 0.2f;
            case DESCRIPTORS -> 0.5f;
            default -> 1;
        };
    }

    private static void readUrl(Url url, Texts texts) {
        String origin = url.origin();
        String rest = url.toString().substring(origin.length());
        texts.add(URL_WORDS, origin + URLDecoder.decode(rest, UTF_8), false);
        String name = url.fileName();
        int dot = name.lastIndexOf('.');
        String folders =
                url.path().substring(0, url.path().lastIndexOf('/') + 1).replace("+", "%2B");
        texts.add(DESCRIPTORS, URLDecoder.decode(folders, UTF_8) + (dot > 0 ? name.substring(0, dot) : name), false);
    }
}
