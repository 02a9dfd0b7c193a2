package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.limits.Limits;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Decides which elements of a page lead somewhere. */
final class PageLinks {
    private static final Pattern REFRESH = Pattern.compile(
            "\\s*+(?=[\\d.])(?<seconds>\\d*+)[\\d.]*+(?=[\\s;,])\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+"
                    + "(?:'(?<single>[^']*+)|\"(?<double>[^\"]*+)|(?<bare>.*+))",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private final LinkSet targets;
    private Optional<String> base = Optional.empty();
    private Optional<String> redirect = Optional.empty();

    PageLinks(Limits limits) {
        this.targets = new LinkSet(limits);
    }

    void consider(Element element) throws ExtractionException {
        switch (element.normalName()) {
            case "a" -> follow(element);
            case "frame", "iframe" -> targets.add(element.attr("src"));
            case "link" -> {
                if (hasRelation(element, "next") || hasRelation(element, "prev") || hasRelation(element, "previous")) {
                    follow(element);
                }
            }
            case "base" -> {
                if (base.isEmpty() && element.hasAttr("href")) {
                    base = Optional.of(targets.bounded(element.attr("href")));
                }
            }
            case "meta" -> {
                if (element.attr("http-equiv").strip().equalsIgnoreCase("refresh")) {
                    refresh(element);
                }
            }
            default -> {}
        }
    }

    Links toLinks(Charset charset) {
        // Browsers escape the queries of a UTF-16 page in UTF-8.
        return new Links(targets.toList(), base, redirect, charset.name().startsWith("UTF-16") ? UTF_8 : charset);
    }

    private void follow(Element element) throws ExtractionException {
        if (!hasRelation(element, "nofollow")) {
            targets.add(element.attr("href"));
        }
    }

    private void refresh(Element meta) throws ExtractionException {
        Matcher refresh = REFRESH.matcher(meta.attr("content"));
        if (!refresh.lookingAt()) {
            return;
        }
        String quoted = refresh.group("single") != null ? refresh.group("single") : refresh.group("double");
        String target = quoted != null ? quoted : refresh.group("bare");
        boolean immediate = refresh.group("seconds").chars().allMatch(digit -> digit == '0');
        // A refresh in noscript moves only readers without scripts, so the page itself still counts.
        if (immediate && redirect.isEmpty() && meta.closest("noscript") == null) {
            redirect = targets.target(target);
        } else {
            targets.add(target);
        }
    }

    private static boolean hasRelation(Element element, String relation) {
        String relations = element.attr("rel");
        if (relations.isEmpty()) {
            return false;
        }
        StringTokenizer tokens = new StringTokenizer(relations, " \t\n\f\r,");
        while (tokens.hasMoreTokens()) {
            if (tokens.nextToken().equalsIgnoreCase(relation)) {
                return true;
            }
        }
        return false;
    }
}
