package dev.latchkey.http;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One {@code value; name=parameter} of an HTTP header, read as leniently as browsers do.
 *
 * @param parameters by their names in lower case, without quotes. Of two with one name, the first counts
 */
record HeaderElement(String value, Map<String, String> parameters) {

    /** The elements of a header that is a list. */
    static List<HeaderElement> listOf(String header) {
        return split(header, ',').stream().map(HeaderElement::of).toList();
    }

    static HeaderElement of(String text) {
        List<String> parts = split(text, ';');
        Map<String, String> parameters = new HashMap<>();
        for (String part : parts) {
            String[] halves = part.split("=", 2);
            if (halves.length == 2) {
                parameters.putIfAbsent(halves[0].strip().toLowerCase(Locale.ROOT), unquote(halves[1].strip()));
            }
        }
        return new HeaderElement(parts.get(0), parameters);
    }

    Optional<String> parameter(String name) {
        return Optional.ofNullable(parameters.get(name));
    }

    /** Splits at each separator that is neither in quotes nor in angle brackets. */
    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        boolean quoted = false;
        boolean bracketed = false;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (quoted) {
                quoted = next != '"';
                index += next == '\\' ? 1 : 0;
            } else if (bracketed) {
                bracketed = next != '>';
            } else if (next == separator) {
                parts.add(text.substring(start, index).strip());
                start = index + 1;
            } else {
                quoted = next == '"';
                bracketed = next == '<';
            }
        }
        parts.add(text.substring(start).strip());
        return parts;
    }

    /** Any other backslash stays, since some servers send a Windows path as it is. */
    private static String unquote(String value) {
        return value.length() > 1 && value.startsWith("\"") && value.endsWith("\"")
                ? value.substring(1, value.length() - 1).replaceAll("\\\\([\\\\\"])", "$1")
                : value;
    }
}
