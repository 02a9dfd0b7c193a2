package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.document.spi.WrittenDate;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    private static final String STORED_MAIL = "application/x-tika-pst-mail-item";
    private static final Set<String> MAIL = Set.of("message/rfc822", "application/vnd.ms-outlook", STORED_MAIL);
    private static final List<String> SENT = List.of("mapi:client-submit-time", "dcterms:created");
    private static final List<String> KEYWORDS = List.of("pdf:docinfo:keywords", "meta:keyword");
    private static final List<String> TO = List.of("Message-To", "Message:To-Display-Name");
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
            Map.entry("to", TO),
            Map.entry("cc", List.of("Message-Cc")),
            Map.entry("width", List.of("tiff:ImageWidth")),
            Map.entry("height", List.of("tiff:ImageLength")),
            Map.entry("camera", List.of("tiff:Model")));

    private final Function<String, String[]> found;

    /** Takes the lookup of the values that Tika found under one of its names. */
    FileProperties(Function<String, String[]> found) {
        this.found = found;
    }

    /** Empty if it is a program's leftover. A mail's subject is its sender's choice, whatever it says. */
    String title() {
        return values("dc:title")
                .filter(title -> isMail() || !Titles.isPlaceholder(title))
                .findFirst()
                .map(title -> TextBuffer.oneLine(title, HtmlPage.LONGEST_TITLE))
                .orElse("");
    }

    /** Programs write English wherever nobody has chosen a language, so that is left for the text to tell. */
    Optional<String> language() {
        return values("dc:language")
                .findFirst()
                .flatMap(LanguageTags::languageOf)
                .filter(code -> !code.equals("en"));
    }

    /** When a mail was sent, or another file was last changed. Outlook changes a mail whenever it is flagged or saved. */
    Optional<Instant> date() {
        return isMail() ? firstDate(SENT) : firstDate(MODIFIED).or(() -> firstDate(CREATED));
    }

    boolean isMail() {
        return values("Content-Type").map(Format::withoutParameters).anyMatch(MAIL::contains);
    }

    /** The lines that go before an attachment's text: its name, which may be empty, or a mail's subject and headers. */
    List<String> introduction(String name) {
        if (!isMail()) {
            return List.of(name);
        }
        // Tika names a mail in an Outlook store after its subject.
        Stream<String> ownName =
                values("Content-Type").anyMatch(STORED_MAIL::equals) ? Stream.empty() : Stream.of(name);
        Stream<String> day = date().stream()
                .map(sent -> LocalDate.ofInstant(sent, ZoneOffset.UTC).toString());
        return Stream.of(Stream.of(title()), ownName, senders().stream(), firstPresent(TO).stream(), day)
                .flatMap(Function.identity())
                .toList();
    }

    /** Outlook keeps a sender's name apart from the address. */
    List<String> senders() {
        List<String> named = firstPresent(List.of("Message-From"));
        Stream<String> addresses = values("Message:From-Email")
                .filter(address -> address.contains("@") && named.stream().noneMatch(name -> name.contains(address)));
        return Stream.concat(named.stream(), addresses.limit(1)).toList();
    }

    Metadata metadata() {
        Metadata.Builder metadata = Metadata.builder();
        NAMES.forEach((name, sources) -> add(metadata, name, firstPresent(sources)));
        add(metadata, "from", senders());
        firstDate(CREATED).ifPresent(date -> metadata.add("created", date.toString()));
        firstDate(MODIFIED).ifPresent(date -> metadata.add("modified", date.toString()));
        return metadata.build();
    }

    private static void add(Metadata.Builder metadata, String name, List<String> values) {
        int room = MOST_CHARACTERS_PER_NAME;
        for (String value : values) {
            room -= value.length();
            if (room >= 0) {
                metadata.add(name, value);
            }
        }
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
