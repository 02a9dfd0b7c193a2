package dev.latchkey.pattern.internal;

import dev.latchkey.pattern.spi.ListText;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The slips that people make in any line that holds an address, and how to show such a line in a message. */
public final class Entries {
    private static final int LONGEST_QUOTE = 300;

    /** A password may hold a slash, but a colon and digits before one are a port. */
    private static final String USER = "(?:[^/:\\[]*:(?![\\d*]+/).*|[^/]*)@";

    private static final Pattern USER_INFO = Pattern.compile("(?<=//|:/)" + USER + "|^[^/:]*:[^/]+@", Pattern.DOTALL);
    private static final Pattern URL_WITH_USER = Pattern.compile("(?i)[-^]*+(?!regex|contains)[a-z0-9+.-]+://" + USER);
    private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Z}\\u200B\\uFEFF\\u00AD&&[^ ]]");
    private static final Pattern COMMENT = Pattern.compile("\\h#");
    private static final Pattern SECOND_ENTRY = Pattern.compile("\\$[,;]?\\h|[\\h,;](?:https?|smb|file)://");
    private static final Pattern DRIVE = Pattern.compile("[a-zA-Z]:[\\\\/](?!/)");

    private Entries() {}

    /** The text in quotation marks, on one line, without a user name or password. */
    public static String quote(String text) {
        // Past the last @, the search would fail anew from every pair of slashes.
        int end = text.lastIndexOf('@') + 1;
        String shown = USER_INFO.matcher(text.substring(0, end)).replaceFirst("") + text.substring(end);
        if (shown.length() > LONGEST_QUOTE) {
            shown = shown.substring(0, LONGEST_QUOTE) + "...";
        }
        return '"' + UNSEEN.matcher(shown).replaceAll(found -> "<" + codePoint(found.group()) + ">") + '"';
    }

    /** What makes the line ambiguous or unsafe, as the end of a sentence about it. */
    public static Optional<String> slip(String line) {
        if (URL_WITH_USER.matcher(line).lookingAt()) {
            return Optional.of("must not hold a user name or password: give them as credentials");
        }
        Matcher comment = COMMENT.matcher(line);
        if (comment.find()) {
            return Optional.of(
                    "seems to end in a comment: move that to a line of its own and keep %s, or write a # that is part of a name as %%23"
                            .formatted(quote(ListText.strip(line.substring(0, comment.start())))));
        }
        if (SECOND_ENTRY.matcher(line).results().anyMatch(found -> line.lastIndexOf('?', found.start()) < 0)) {
            return Optional.of(
                    "seems to hold two entries: put each on its own line, or write a space as %20 and a comma as %2C");
        }
        Matcher unseen = UNSEEN.matcher(line);
        if (unseen.find()) {
            return Optional.of("holds the invisible character %s: remove it, or type a plain space or its escape"
                    .formatted(codePoint(unseen.group())));
        }
        return line.startsWith("\"") && line.endsWith("\"")
                ? Optional.of("is in quotation marks: remove them")
                : Optional.empty();
    }

    /** The URL of a UNC path or of a path on a Windows drive; empty for any other text. */
    public static Optional<String> windowsPathAsUrl(String text) {
        String path = text.replace('\\', '/').replace("%", "%25").replace("#", "%23");
        if (text.startsWith("\\\\") && !text.startsWith("\\\\.")) {
            return Optional.of("smb:" + path + (path.indexOf('/', 2) < 0 ? "/" : ""));
        }
        return DRIVE.matcher(text).lookingAt() ? Optional.of("file:///" + path) : Optional.empty();
    }

    private static String codePoint(String character) {
        return "U+%04X".formatted(character.codePointAt(0));
    }
}
