package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.search.Hit;
import dev.latchkey.serve.internal.web.Parameters;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds the protocol's XML. Front ends put titles and snippets into their pages as they are, so those are escaped twice. */
final class GspXml {
    private static final List<Map.Entry<String, String>> DEFAULTS =
            List.of(Map.entry("access", "p"), Map.entry("oe", "UTF-8"), Map.entry("sort", "date:D:L:d1"));
    private static final int TITLE_BYTES = 70;
    private static final int BEST_RANK = 10;

    private GspXml() {}

    static Node of(Answer answer, InetAddress sender) {
        Parameters parameters = answer.search().parameters();
        Node gsp = newGsp();
        gsp.add("TM", BigDecimal.valueOf(answer.took().toMillis(), 3));
        gsp.add("Q", answer.search().typed());
        echo(parameters, sender, gsp);
        answer.spelling()
                .ifPresent(corrected -> gsp.add("Spelling")
                        .add("Suggestion", html(corrected))
                        .set("q", parameters.encode(corrected))
                        .set("qe", parameters.encode(corrected)));
        answer.comment().ifPresent(comment -> gsp.add("CT", comment));
        if (!answer.results().hits().isEmpty()) {
            addResults(answer, gsp.add("RES"));
        }
        return gsp;
    }

    static Node of(Optional<CachedCopy> copy) {
        Node gsp = newGsp();
        if (copy.isEmpty()) {
            gsp.add("CT", "There is no cached copy of this URL");
            return gsp;
        }
        String page = "<title>" + html(copy.get().title()) + "</title><pre>"
                + html(copy.get().text()) + "</pre>";
        Node cache = gsp.add("CACHE");
        cache.add("CACHE_URL", copy.get().url());
        cache.add("CACHE_CONTENT_TYPE", "text/html");
        cache.add("CACHE_ENCODING", "UTF-8");
        cache.add("BLOB", Base64.getEncoder().encodeToString(page.getBytes(UTF_8)))
                .set("encoding", "UTF-8");
        return gsp;
    }

    private static Node newGsp() {
        return Node.root("GSP").set("VER", "3.2");
    }

    private static void echo(Parameters given, InetAddress sender, Node gsp) {
        Parameters all = given.with("ip", sender.getHostAddress())
                .with("ie", given.get("ie").orElse(given.charset().name()));
        for (Map.Entry<String, String> parameter : DEFAULTS) {
            all = given.get(parameter.getKey()).isPresent() ? all : all.with(parameter.getKey(), parameter.getValue());
        }
        for (Parameters.Field field : all.fields()) {
            gsp.add("PARAM")
                    .set("name", field.name())
                    .set("value", all.decode(field.value()))
                    .set("original_value", field.value());
        }
    }

    private static void addResults(Answer answer, Node results) {
        List<Hit> hits = answer.results().hits();
        results.set("SN", answer.start() + 1).set("EN", answer.start() + hits.size());
        answer.total().ifPresent(total -> {
            results.add("M", total);
            results.add("XT");
        });
        if (answer.omitsCopies()) {
            results.add("FI");
        }
        if (answer.previousPage().isPresent() || answer.nextPage().isPresent()) {
            Node pages = results.add("NB");
            answer.previousPage().ifPresent(link -> pages.add("PU", link));
            answer.nextPage().ifPresent(link -> pages.add("NU", link));
        }
        for (int index = 0; index < hits.size(); index++) {
            addHit(answer, hits.get(index), answer.start() + index, results.add("R"));
        }
    }

    /** The rank follows from the position alone, since scores of different searches cannot be compared. */
    private static void addHit(Answer answer, Hit hit, int position, Node result) {
        result.set("N", position + 1).set("MIME", hit.mediaType());
        result.add("U", linkable(hit.displayUrl()));
        result.add("UE", CacheTerm.escape(hit.url()));
        result.add("UD", html(hit.location()));
        result.add("T", title(hit.title(), answer.search().parameters().number("tlen", TITLE_BYTES)));
        result.add("RK", Math.max(0, BEST_RANK - position / 10));
        Optional<LocalDate> day = hit.date().map(date -> LocalDate.ofInstant(date, ZoneOffset.UTC));
        result.add("FS")
                .set("NAME", "date")
                .set("VALUE", day.map(LocalDate::toString).orElse(""));
        answer.metadataOf(hit)
                .forEach((name, values) ->
                        values.forEach(value -> result.add("MT").set("N", name).set("V", value)));
        result.add("S", hit.snippet().html());
        hit.language().ifPresent(code -> result.add("LANG", code));
        Node features = result.add("HAS");
        if (hit.cached()) {
            features.add("C")
                    .set("SZ", "")
                    .set("CID", CacheTerm.idOf(hit.url()))
                    .set("ENC", "UTF-8");
        }
        if (hit.secure()) {
            result.add("SECURE");
        }
    }

    /** Front ends write a URL into an attribute as it is, and even its host may hold a quote. */
    private static String linkable(String url) {
        return url.replace("\"", "%22").replace("<", "%3C").replace(">", "%3E");
    }

    private static String title(String title, int mostBytes) {
        CharBuffer rest = CharBuffer.wrap(title);
        UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(Math.min(mostBytes, 3 * title.length())), true);
        return html(title.substring(0, rest.position())) + (rest.hasRemaining() ? " <b>...</b>" : "");
    }

    private static String html(String text) {
        return Escapers.HTML.escape(text);
    }
}
