package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.document.spi.WrittenDate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The properties of a file that people search by, under plain names. The names are fixed, so that no property of a
 * file can pass for a robots directive or an ACL.
 */
final class FileProperties {
    private static final int LONGEST_VALUE = 2_000;
    private static final int MOST_VALUES = 200;
    private static final int MOST_CHARACTERS_PER_NAME = 20_000;
    private static final String DEFAULT_SLIDES_TITLE = "PowerPoint Presentation";
    private static final List<String> KEYWORDS = List.of("pdf:docinfo:keywords", "meta:keyword");
    private static final List<String> MODIFIED = List.of("dcterms:modified");
    private static final List<String> CREATED = List.of("dcterms:created", "exif:DateTimeOriginal", "dc:date");

    /** Each name, and Tika's names for it: the first that has a value is used. */
    private static final Map<String, List<String>> NAMES = Map.ofEntries(
            Map.entry("author", List.of("dc:creator")),
            Map.entry("subject", List.of("pdf:docinfo:subject", "cp:subject", "dc:subject")),
            Map.entry("keywords", KEYWORDS),
            Map.entry("description", List.of("dc:description", "w:Comments")),
            Map.entry("category", List.of("cp:category")),
            Map.entry("company", List.of("extended-properties:Company")),
            Map.entry("publisher", List.of("dc:publisher")),
            Map.entry("rights", List.of("dc:rights")),
            Map.entry("language", List.of("dc:language")),
            Map.entry("pages", List.of("xmpTPg:NPages", "meta:slide-count")),
            Map.entry("from", List.of("Message-From")),
            Map.entry("to", List.of("Message-To")),
            Map.entry("cc", List.of("Message-Cc")),
            Map.entry("width", List.of("tiff:ImageWidth")),
            Map.entry("height", List.of("tiff:ImageLength")),
            Map.entry("camera", List.of("tiff:Model")));

    private final Function<String, String[]> found;

    /** Takes the lookup of the values that Tika found under one of its names. */
    FileProperties(Function<String, String[]> found) {
        this.found = found;
    }

    String title() {
        return values("dc:title")
                .filter(title -> !title.equals(DEFAULT_SLIDES_TITLE))
                .findFirst()
                .map(title -> TextBuffer.oneLine(title, HtmlPage.LONGEST_TITLE))
                .orElse("");
    }

    Optional<String> language() {
        return values("dc:language").findFirst().flatMap(LanguageTags::languageOf);
    }

    Optional<Instant> date() {
        return firstDate(MODIFIED).or(() -> firstDate(CREATED));
    }

    Metadata metadata() {
        Metadata.Builder metadata = Metadata.builder();
        NAMES.forEach((name, sources) -> {
            int room = MOST_CHARACTERS_PER_NAME;
            for (String value : firstPresent(sources)) {
                room -= value.length();
                if (room >= 0) {
                    metadata.add(name, value);
                }
            }
        });
        firstDate(CREATED).ifPresent(date -> metadata.add("created", date.toString()));
        firstDate(MODIFIED).ifPresent(date -> metadata.add("modified", date.toString()));
        return metadata.build();
    }

    private Optional<Instant> firstDate(List<String> sources) {
        return sources.stream()
                .flatMap(this::values)
                .flatMap(value -> WrittenDate.parse(value).stream())
                // Office writes the year 1601 for a date that was never set.
                .filter(date -> date.isAfter(Instant.EPOCH))
                .findFirst();
    }

    private List<String> firstPresent(List<String> sources) {
        return sources.stream()
                .map(source -> values(source)
                        .filter(value -> !isStrayKeyword(source, value))
                        .distinct()
                        .limit(MOST_VALUES)
                        .toList())
                .filter(values -> !values.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Tika lists the keywords among the subjects as well. */
    private boolean isStrayKeyword(String source, String value) {
        return source.equals("dc:subject") && firstPresent(KEYWORDS).contains(value);
    }

    private Stream<String> values(String source) {
        return Stream.of(found.apply(source))
                .filter(Objects::nonNull)
                .map(value -> TextBuffer.oneLine(value, LONGEST_VALUE))
                .filter(value -> !value.isEmpty());
    }
}
