package dev.latchkey.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.document.Metadata;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;

/** Reads the {@code X-GSA-*} response headers. Each method throws {@link IllegalArgumentException} on a bad one. */
final class GsaHeaders {
    private static final String DOC_CONTROLS = "X-GSA-Doc-Controls";
    private static final String SERVE_SECURITY = "X-GSA-Serve-Security";
    private static final String EXTERNAL_METADATA = "X-GSA-External-Metadata";
    private static final String EXTERNAL_ANCHOR = "X-GSA-External-Anchor";
    private static final String SKIP_CONTENT = "X-GSA-Skip-Updating-Content";

    /** Those that say something of a page. */
    static final List<String> DESCRIBING = List.of(DOC_CONTROLS, SERVE_SECURITY, EXTERNAL_METADATA, EXTERNAL_ANCHOR);

    /** Those that grow with an ACL or a folder, in lower case. */
    static final List<String> LONG = Stream.of(DOC_CONTROLS, EXTERNAL_METADATA, EXTERNAL_ANCHOR)
            .map(name -> name.toLowerCase(Locale.ROOT))
            .toList();

    /** A proxy may join repeated headers with commas. */
    private static final Pattern NEXT_CONTROL = Pattern.compile(",(?=\\s*\\w+\\s*=)");

    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern CONTROL_NAME = Pattern.compile("\\w+");

    private static final Set<String> FILE_SCHEMES = Set.of("file", "smb", "ftp");

    private static final int MAX_DISPLAY_URL_LENGTH = 32_000;

    private record Pair(String name, String value) {}

    private GsaHeaders() {}

    static boolean anyIn(Headers headers) {
        return headers.get(SKIP_CONTENT) != null || DESCRIBING.stream().anyMatch(name -> headers.get(name) != null);
    }

    /** Google's adaptor library sends these two with every document, even if it has no metadata. */
    static boolean areOfAdaptor(Headers headers) {
        return headers.get(SERVE_SECURITY) != null && headers.get(EXTERNAL_METADATA) != null;
    }

    /** An ACL makes a page secure, whatever else the headers say. */
    static Access access(Headers headers, Limits limits) {
        List<Pair> controls = pairs(headers, DOC_CONTROLS, NEXT_CONTROL);
        if (!controls.stream()
                .allMatch(control -> CONTROL_NAME.matcher(control.name()).matches())) {
            throw new IllegalArgumentException(DOC_CONTROLS + " is not of the form name=value");
        }
        List<String> acls = controls.stream()
                .filter(control -> control.name().equalsIgnoreCase("acl")
                        && !control.value().isEmpty())
                .map(control -> decode(control.value()))
                .distinct()
                .toList();
        if (acls.size() > 1) {
            throw new IllegalArgumentException(DOC_CONTROLS + " gives more than one ACL");
        }
        if (acls.size() == 1) {
            return AclJson.parse(acls.get(0), limits);
        }
        boolean open = headers.values(SERVE_SECURITY).stream().allMatch("public"::equalsIgnoreCase);
        return open ? Access.PUBLIC : Access.SECURE;
    }

    static Metadata metadata(Headers headers) {
        Metadata.Builder metadata = Metadata.builder();
        pairs(headers, EXTERNAL_METADATA, COMMA)
                .forEach(pair -> metadata.add(decode(pair.name()), decode(pair.value())));
        return metadata.build();
    }

    /** The targets of {@code text=url} and of {@code url}, in order, each with its first text. That may be empty. */
    static Map<String, String> anchors(Headers headers) {
        Map<String, String> texts = new LinkedHashMap<>();
        headers.values(EXTERNAL_ANCHOR).stream().flatMap(COMMA::splitAsStream).forEach(anchor -> {
            int equals = anchor.indexOf('=');
            String text = equals < 0 ? "" : anchorText(anchor.substring(0, equals));
            texts.merge(
                    decode(anchor.substring(equals + 1).strip()),
                    text,
                    (first, next) -> first.isEmpty() ? next : first);
        });
        texts.remove("");
        return texts;
    }

    /** A text decides nobody's access, so one that cannot be read is merely dropped. */
    private static String anchorText(String encoded) {
        try {
            return decode(encoded).strip();
        } catch (IllegalArgumentException e) {
            return "";
        }
    }

    /** Any crawled site can send it, so it may not be of a scheme that starts a program. */
    static Optional<Url> displayUrl(Headers headers) {
        return control(headers, "display_url")
                .filter(link -> link.length() <= MAX_DISPLAY_URL_LENGTH)
                .flatMap(Url::parseLink)
                .filter(url -> url.isWeb() || FILE_SCHEMES.contains(url.scheme()));
    }

    static boolean crawlOnce(Headers headers) {
        return control(headers, "crawl_once").filter("true"::equalsIgnoreCase).isPresent();
    }

    private static Optional<String> control(Headers headers, String name) {
        return pairs(headers, DOC_CONTROLS, NEXT_CONTROL).stream()
                .filter(control -> control.name().equalsIgnoreCase(name))
                .map(control -> decode(control.value()))
                .findFirst();
    }

    private static List<Pair> pairs(Headers headers, String header, Pattern separator) {
        return headers.values(header).stream()
                .flatMap(separator::splitAsStream)
                .filter(item -> !item.isBlank())
                .map(item -> pair(header, item))
                .toList();
    }

    private static Pair pair(String header, String item) {
        int equals = item.indexOf('=');
        if (equals < 0) {
            throw new IllegalArgumentException(header + " is not of the form name=value");
        }
        return new Pair(
                item.substring(0, equals).strip(), item.substring(equals + 1).strip());
    }

    /** A name that was mangled on its way could be a denied one, so bytes that are not UTF-8 are refused. */
    private static String decode(String encoded) {
        String decoded = URLDecoder.decode(encoded.replace("+", "%2B"), UTF_8);
        if (decoded.indexOf('\uFFFD') >= 0) {
            throw new IllegalArgumentException("an X-GSA header is not percent-encoded UTF-8");
        }
        return decoded;
    }
}
