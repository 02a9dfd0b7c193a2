package dev.latchkey.lucene.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Document;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.SplitText;
import dev.latchkey.query.Query.Place;
import dev.latchkey.query.Signal;
import dev.latchkey.url.Url;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The fields that hold a document's words: what goes into each, and what it weighs. */
public final class WordFields {

    public static final String TITLE = "title";
    public static final String TEXT = "text";

    /** They are in the text too, and so only add to the rank. */
    public static final String HEADINGS = "headings";

    public static final String URL_WORDS = "urlWords";

    /** The words of the metadata, and of the names of the file and its folders. */
    public static final String DESCRIPTORS = "descriptors";

    /** Takes one value of a field. No phrase may match across two. */
    public interface Texts {
        void add(String field, String text, SplitText split, boolean mayBeSuggested);
    }

    private interface Unsplit {
        void add(String field, String text, boolean mayBeSuggested);
    }

    private WordFields() {}

    /** Splits those of a document's texts that are not empty, and hands them over. Returns its {@link RankingKeys}. */
    public static Map<String, Collection<String>> read(Document document, Lexicon lexicon, Texts all) {
        SplitText body = lexicon.split(document.text());
        if (!document.text().isEmpty()) {
            all.add(TEXT, document.text(), body, !document.noSnippet());
        }
        Unsplit texts = (field, text, mayBeSuggested) -> {
            if (!text.isEmpty()) {
                all.add(field, text, lexicon.split(text), mayBeSuggested);
            }
        };
        readUrl(document.url(), texts);
        texts.add(TITLE, document.title(), !DocumentKeys.ownTitleOf(document).isEmpty());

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
        return RankingKeys.of(document, body, lexicon);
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

    /** BM25 saturates sooner in a short field, so a word in the title still counts for more than one in the text. */
    static float weightOf(String field) {
        return switch (field) {
            case TITLE -> 0.7f;
            case HEADINGS, DESCRIPTORS -> 0.5f;
            default -> 1;
        };
    }

    static Signal.Kind signalOf(String field) {
        return switch (field) {
            case TITLE -> Signal.Kind.TITLE;
            case HEADINGS -> Signal.Kind.HEADING;
            case DESCRIPTORS -> Signal.Kind.METADATA;
            case URL_WORDS -> Signal.Kind.URL;
            default -> Signal.Kind.TEXT;
        };
    }

    private static void readUrl(Url url, Unsplit texts) {
        String origin = url.origin();
        String rest = url.toString().substring(origin.length());
        texts.add(URL_WORDS, origin + URLDecoder.decode(rest, UTF_8), false);
        texts.add(DESCRIPTORS, pathWithoutExtension(url), false);
    }

    static String pathWithoutExtension(Url url) {
        String name = url.fileName();
        int dot = name.lastIndexOf('.');
        String folders =
                url.path().substring(0, url.path().lastIndexOf('/') + 1).replace("+", "%2B");
        return URLDecoder.decode(folders, UTF_8) + (dot > 0 ? name.substring(0, dot) : name);
    }
}
