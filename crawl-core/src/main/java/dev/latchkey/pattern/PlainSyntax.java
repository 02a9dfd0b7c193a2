package dev.latchkey.pattern;

import dev.latchkey.pattern.internal.Entries;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the appliance's patterns that have no prefix: hosts, paths, and the anchors {@code ^} and {@code $}. */
final class PlainSyntax {
    private static final String ROOT = "</>";
    private static final Pattern SCHEME_ONLY = Pattern.compile(Location.SCHEME + "://");
    private static final Pattern ORIGIN_ONLY = Pattern.compile(Location.SCHEME + "://[^/]+");
    private static final Pattern HOST_ONLY =
            Pattern.compile("[\\p{L}\\p{N}_-]+(?:\\.[\\p{L}\\p{N}_.-]+(?::\\d+)?|:\\d+)|\\.\\w+\\.[\\w.-]+|localhost");
    private static final Pattern STAR_IN_HOST = Pattern.compile("\\^?(?:[^/]*://)?\\*(\\.[^/]+/.*)");

    private PlainSyntax() {}

    static Condition parse(String text) {
        refuseOtherLanguages(text);
        boolean atStart = text.startsWith("^");
        boolean atEnd = text.endsWith("$");
        String body = text.substring(atStart ? 1 : 0, text.length() - (atEnd ? 1 : 0));
        if (body.isEmpty()) {
            throw new Refusal("has nothing to match");
        }
        if (body.startsWith(ROOT)) {
            return Literal.inPath("/" + body.substring(ROOT.length()), atEnd ? String::equals : String::startsWith);
        }
        body = body.replace(ROOT, "/");
        if (atEnd && ORIGIN_ONLY.matcher(body).matches()) {
            throw new Refusal("needs a slash after the host", (atStart ? "^" : "") + body + "/$");
        }
        if (atStart) {
            return anchored(body, atEnd ? String::equals : String::startsWith);
        }
        return atEnd ? suffix(body) : unanchored(body);
    }

    private static Condition anchored(String body, BiPredicate<String, String> comparison) {
        if (body.startsWith("/")) {
            throw new Refusal("cannot match, as a URL starts with its scheme", ROOT + body.substring(1));
        }
        Optional<Location> location =
                Location.parse(body, comparison).filter(found -> !found.scheme().isEmpty());
        return location.isPresent() ? location.get() : Literal.inUrl(body, comparison);
    }

    private static Condition suffix(String body) {
        Condition suffix = Literal.inUrl(body, String::endsWith);
        return Location.parse(body, String::equals)
                .<Condition>map(location -> new UrlEnding(suffix, location))
                .orElse(suffix);
    }

    private static Condition unanchored(String body) {
        if (body.startsWith("/")) {
            return Literal.inPath(body, String::contains);
        }
        if (SCHEME_ONLY.matcher(body).matches()) {
            return Literal.inUrl(body, String::startsWith);
        }
        Location location = Location.parse(body, String::startsWith).orElseThrow(() -> notALocation(body));
        if (!location.scheme().isEmpty() && body.contains("://.")) {
            throw new Refusal(
                    "needs a whole host after its scheme; for subdomains, leave the scheme out",
                    body.substring(body.indexOf("://.") + "://".length()));
        }
        return location;
    }

    private static Refusal notALocation(String body) {
        if (ORIGIN_ONLY.matcher(body).matches()) {
            return new Refusal("needs a slash after the host", body + "/");
        }
        if (HOST_ONLY.matcher(body).matches()) {
            return new Refusal("needs a slash after the host (or $ after a file name)", body + "/");
        }
        if (body.contains("/")) {
            return new Refusal(
                    "has no valid host and port before its slash; to find the text anywhere", "contains:" + body);
        }
        return body.startsWith(".")
                ? new Refusal("needs $ after a suffix (or a slash after a domain)", body + "$")
                : new Refusal("is neither a host with a slash, a path nor a suffix", "contains:" + body);
    }

    /** Windows paths, shell wildcards and bare regular expressions would parse, and then match nothing. */
    private static void refuseOtherLanguages(String text) {
        Optional<String> url = Entries.windowsPathAsUrl(text);
        if (url.isPresent()) {
            throw new Refusal("is a Windows path, not a URL", url.get());
        }
        int backslash = text.indexOf('\\');
        if (text.startsWith(".*") || text.startsWith("^.*") || (backslash >= 0 && text.contains("\\."))) {
            throw new Refusal("looks like a regular expression, which needs a prefix", "regexp:" + text);
        }
        if (backslash >= 0 && text.lastIndexOf('?', backslash) < 0) {
            throw new Refusal("has a backslash, which no URL's path has", text.replace('\\', '/'));
        }
        if (text.startsWith("*") || STAR_IN_HOST.matcher(text).matches()) {
            throw new Refusal("uses * as a wildcard, which it is not", withoutWildcard(text));
        }
    }

    private static String withoutWildcard(String text) {
        Matcher inHost = STAR_IN_HOST.matcher(text);
        String rest = (inHost.matches() ? inHost.group(1) : text).replace("*", "");
        if (rest.isEmpty() || rest.equals(".")) {
            return "/";
        }
        if (rest.contains("/") || rest.endsWith("$")) {
            return rest;
        }
        return text.endsWith("*") ? "contains:" + rest : rest + "$";
    }
}
