package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.spi.LanguageTags;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Headers;

/** What the standard headers of a response say of its document. A header that cannot be read says nothing. */
final class ContentHeaders {
    private static final char UNDECODABLE = 0xFFFD;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    private static final Pattern CANONICAL = Pattern.compile("(?i)(?<!\\S)canonical(?!\\S)");

    private ContentHeaders() {}

    /** The name in {@code Content-Disposition}, without any folder (RFC 6266). */
    static Optional<String> fileName(Headers headers) {
        return Optional.ofNullable(headers.get("Content-Disposition"))
                .map(HeaderElement::of)
                .flatMap(disposition -> disposition
                        .parameter("filename*")
                        .flatMap(ContentHeaders::decodeExtended)
                        // Many servers escape the plain name too, and browsers decode it.
                        .or(() -> disposition
                                .parameter("filename")
                                .map(name -> decode(name, UTF_8.name()).orElse(name))))
                .map(path -> path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1))
                .map(name -> INVISIBLE.matcher(name).replaceAll("").strip())
                .filter(name -> !name.isEmpty());
    }

    /** The language in {@code Content-Language}, unless that names several. */
    static Optional<String> language(Headers headers) {
        List<String> languages = headers.values("Content-Language").stream()
                .flatMap(header -> HeaderElement.listOf(header).stream())
                .flatMap(tag -> LanguageTags.languageOf(tag.value()).stream())
                .distinct()
                .toList();
        return languages.size() == 1 ? Optional.of(languages.get(0)) : Optional.empty();
    }

    /** The target of the first {@code Link} with {@code rel=canonical}. One with an anchor is about another resource (RFC 8288). */
    static Optional<String> canonical(Headers headers) {
        return headers.values("Link").stream()
                .flatMap(header -> HeaderElement.listOf(header).stream())
                .filter(link ->
                        link.parameter("rel").filter(CANONICAL.asPredicate()).isPresent())
                .filter(link -> link.parameter("anchor").isEmpty())
                .map(HeaderElement::value)
                .filter(target -> target.startsWith("<") && target.endsWith(">"))
                .map(target -> target.substring(1, target.length() - 1))
                .findFirst();
    }

    /** Reads {@code charset'language'text} (RFC 8187). */
    private static Optional<String> decodeExtended(String value) {
        String[] parts = value.split("'", 3);
        return parts.length == 3 ? decode(parts[2], parts[0]).filter(name -> !name.isBlank()) : Optional.empty();
    }

    private static Optional<String> decode(String escaped, String charset) {
        try {
            return Optional.of(URLDecoder.decode(escaped.replace("+", "%2B"), Charset.forName(charset)))
                    .filter(text -> text.indexOf(UNDECODABLE) < 0);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
