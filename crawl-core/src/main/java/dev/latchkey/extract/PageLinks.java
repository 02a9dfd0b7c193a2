package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.limits.Limits;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    void consider(HtmlTag tag, boolean inNoscript) throws ExtractionException {
        switch (tag.element()) {
            case A -> follow(tag);
            case FRAME, IFRAME -> targets.add(tag.value(Attribute.SRC));
            case LINK -> {
                if (hasRelation(tag, "next") || hasRelation(tag, "prev") || hasRelation(tag, "previous")) {
                    follow(tag);
                }
            }
            case BASE -> {
                if (base.isEmpty() && tag.has(Attribute.HREF)) {
                    base = Optional.of(targets.bounded(tag.value(Attribute.HREF)));
                }
            }
            case META -> {
                if (tag.value(Attribute.HTTP_EQUIV).strip().equalsIgnoreCase("refresh")) {
                    refresh(tag, inNoscript);
                }
            }
            default -> {}
        }
    }

    Links toLinks(Charset charset) {
        // Browsers escape the queries of a UTF-16 page in UTF-8.
        return new Links(
                targets.toList(),
                targets.texts(),
                Optional.empty(),
                base,
                redirect,
                charset.name().startsWith("UTF-16") ? UTF_8 : charset);
    }

    private void follow(HtmlTag tag) throws ExtractionException {
        if (!hasRelation(tag, "nofollow")) {
            targets.add(tag.value(Attribute.HREF));
        }
    }

    private void refresh(HtmlTag meta, boolean inNoscript) throws ExtractionException {
        Matcher refresh = REFRESH.matcher(meta.value(Attribute.CONTENT));
        if (!refresh.lookingAt()) {
            return;
        }
        String quoted = refresh.group("single") != null ? refresh.group("single") : refresh.group("double");
        String target = quoted != null ? quoted : refresh.group("bare");
        boolean immediate = refresh.group("seconds").chars().allMatch(digit -> digit == '0');
        // A refresh in noscript moves only readers without scripts, so the page itself still counts.
        if (immediate && redirect.isEmpty() && !inNoscript) {
            redirect = targets.target(target);
        } else {
            targets.add(target);
        }
    }

    private static boolean hasRelation(HtmlTag tag, String relation) {
        if (!tag.has(Attribute.REL)) {
            return false;
        }
        StringTokenizer tokens = new StringTokenizer(tag.value(Attribute.REL), " \t\n\f\r,");
        while (tokens.hasMoreTokens()) {
            if (tokens.nextToken().equalsIgnoreCase(relation)) {
                return true;
            }
        }
        return false;
    }
}
