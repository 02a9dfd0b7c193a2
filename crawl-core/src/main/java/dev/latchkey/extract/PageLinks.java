package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.limits.Limits;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which elements of a page lead somewhere. */
final class PageLinks {
    private static final Pattern REFRESH = Pattern.compile(
            "\\s*+(?=[\\d.])(?<seconds>\\d*+)[\\d.]*+(?=[\\s;,])\\s*+[;,]?+\\s*+(?:url\\s*+=\\s*+)?+"
                    + "(?:'(?<single>[^']*+)|\"(?<double>[^\"]*+)|(?<bare>.*+))",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    private static final List<String> NEIGHBOURS = List.of("next", "prev", "previous");

    private final LinkSet targets;
    private Optional<String> canonical = Optional.empty();
    private boolean inBody;
    private Optional<String> base = Optional.empty();
    private Optional<String> redirect = Optional.empty();

    PageLinks(Limits limits) {
        this.targets = new LinkSet(limits);
    }

    void consider(HtmlTag tag, boolean inNoscript) throws ExtractionException {
        switch (tag.element()) {
            case A, AREA -> follow(tag);
            case FRAME, IFRAME, EMBED -> targets.add(tag.value(Attribute.SRC));
            case OBJECT -> targets.add(tag.value(Attribute.DATA));
            case LINK -> readLink(tag);
            case BODY -> inBody = true;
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

    static boolean isFollowed(HtmlTag link) {
        return !link.lists(Attribute.REL, "nofollow");
    }

    /** Notes the words of a link. */
    void describe(String written, String words) {
        targets.describe(written, words);
    }

    Links toLinks(Charset charset) {
        // Browsers escape the queries of a UTF-16 page in UTF-8.
        return new Links(
                targets.toList(),
                targets.texts(),
                canonical,
                base,
                redirect,
                charset.name().startsWith("UTF-16") ? UTF_8 : charset);
    }

    private void readLink(HtmlTag link) throws ExtractionException {
        if (link.has(Attribute.HREFLANG) || NEIGHBOURS.stream().anyMatch(word -> link.lists(Attribute.REL, word))) {
            follow(link);
        }
        // One in the body may have come with a comment or an included page, and does not speak for this one.
        if (canonical.isEmpty() && !inBody && link.lists(Attribute.REL, "canonical")) {
            canonical = targets.target(link.value(Attribute.HREF));
        }
    }

    private void follow(HtmlTag tag) throws ExtractionException {
        if (isFollowed(tag)) {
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
}
