package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.search.Hit;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.internal.web.Parameters;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Builds the protocol's XML. Front ends put titles and snippets into their pages as they are, so those are escaped twice. */
final class GspXml {
    private static final List<Map.Entry<String, String>> DEFAULTS =
            List.of(Map.entry("access", "p"), Map.entry("oe", "UTF-8"), Map.entry("sort", "date:D:L:d1"));
    private static final int TITLE_BYTES = 70;
    private static final int BEST_RANK = 10;
    private static final DateTimeFormatter CRAWL_DATE =
            DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    private GspXml() {}

    static Node of(Answer answer, InetAddress sender) {
        Parameters parameters = answer.search().parameters();
        Node gsp = newGsp();
        gsp.add("TM", BigDecimal.valueOf(answer.took().toMillis(), 3));
        gsp.add("Q", answer.search().typed());
        echo(parameters, sender, gsp);
        answer.advice()
                .spelling()
                .ifPresent(corrected -> gsp.add("Spelling")
                        .add("Suggestion", html(corrected))
                        .set("q", parameters.encode(corrected))
                        .set("qe", parameters.encode(corrected)));
        addRelatedQueries(answer.advice().relatedQueries(), gsp);
        answer.comment().ifPresent(comment -> gsp.add("CT", comment));
        answer.advice().keyMatches().forEach(match -> describe(match, gsp.add("GM")));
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

    /** What a stylesheet makes one of its own pages of, such as {@code ADVANCED}. */
    static Node ofCustomPage(String page, Parameters parameters, InetAddress sender) {
        Node gsp = newGsp();
        gsp.add("CUSTOM").add(page);
        echo(parameters, sender, gsp);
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

    private static void addRelatedQueries(List<String> queries, Node gsp) {
        if (!queries.isEmpty()) {
            Node related = gsp.add("Synonyms");
            queries.forEach(query -> related.add("OneSynonym", html(query)).set("q", query));
        }
    }

    private static void describe(KeyMatch match, Node link) {
        link.add("GL", linkable(match.url()));
        if (!match.title().isEmpty()) {
            link.add("GD", match.title());
        }
    }

    private static void addResults(Answer answer, Node results) {
        List<Hit> hits = answer.results().hits();
        results.set("SN", answer.start() + 1).set("EN", answer.start() + hits.size());
        answer.total().ifPresent(total -> {
            results.add("M", total);
            results.add("XT");
        });
        if (answer.total().isEmpty() && answer.search().parameters().has("proxystylesheet")) {
            // The GSA's stylesheets take an empty total for none, and a missing one for a number.
            results.add("M");
        }
        if (answer.isFiltered()) {
            results.add("FI");
        }
        if (answer.previousPage().isPresent() || answer.nextPage().isPresent()) {
            Node pages = results.add("NB");
            answer.previousPage().ifPresent(link -> pages.add("PU", link));
            answer.nextPage().ifPresent(link -> pages.add("NU", link));
        }
        List<DirectoryGroups.Row> rows = DirectoryGroups.rowsOf(answer);
        for (int index = 0; index < rows.size(); index++) {
            addHit(answer, rows.get(index), answer.start() + index, results.add("R"));
        }
        NavigationXml.addTo(results, answer.results());
    }

    /** The rank follows from the position alone, since scores of different searches cannot be compared. */
    private static void addHit(Answer answer, DirectoryGroups.Row row, int position, Node result) {
        Hit hit = row.hit();
        result.set("N", position + 1).set("MIME", hit.mediaType());
        if (row.isSecond()) {
            result.set("L", 2);
        }
        result.add("U", linkable(hit.displayUrl()));
        result.add("UE", CacheTerm.escape(hit.url()));
        result.add("UD", linkable(hit.location()));
        result.add("T", title(hit.title(), answer.search().parameters().number("tlen", TITLE_BYTES)));
        result.add("RK", Math.max(0, BEST_RANK - position / 10));
        hit.indexed().ifPresent(time -> result.add("CRAWLDATE", CRAWL_DATE.format(time)));
        Optional<LocalDate> day = hit.date().map(date -> LocalDate.ofInstant(date, ZoneOffset.UTC));
        result.add("FS")
                .set("NAME", "date")
                .set("VALUE", day.map(LocalDate::toString).orElse(""));
        answer.metadataOf(hit)
                .forEach((name, values) -> values.forEach(value -> result.add("MT")
                        .set("N", hit.metadata().spellingOf(name))
                        .set("V", value)));
        result.add("S", hit.snippet().html());
        hit.language().ifPresent(code -> result.add("LANG", code));
        addFeatures(hit, result.add("HAS"));
        row.crowdedFolder()
                .ifPresent(folder -> result.add("HN", linkable(withoutScheme(folder)))
                        .set("U", CacheTerm.escape(withoutScheme(folder))));
        if (hit.secure()) {
            result.add("SECURE");
        }
    }

    /** {@code L} says that {@code link:} can be asked of the hit. The size is that of the cached copy, which is the text. */
    private static void addFeatures(Hit hit, Node features) {
        features.add("L");
        if (hit.cached()) {
            features.add("C")
                    .set("SZ", Math.max(1, Math.round(hit.textLength() / 1024.0)) + "k")
                    .set("CID", CacheTerm.idOf(hit.url()))
                    .set("ENC", "UTF-8");
        }
    }

    /** A web folder as {@code as_sitesearch} names it. */
    private static String withoutScheme(String folder) {
        return folder.replaceFirst("^https?://", "");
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
