package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.jsoup.parser.Tag;
import org.jspecify.annotations.Nullable;

/** Reads one web page. */
final class HtmlPage implements HtmlWalk.Visitor {
    static final int LONGEST_TITLE = 1_000;

    private static final Pattern STRICT_TAGS = Pattern.compile("(?i)(</?)(?:frameset|noframes|col)");
    private static final List<String> DATE_ATTRIBUTES = List.of("name", "property", "http-equiv", "itemprop");
    private static final Set<String> UNSEEN = Set.of("script", "style", "title", "iframe", "noembed", "noframes");

    /** The elements that a browser sets apart from the text around them. */
    private static final Set<String> BLOCKS = Set.of(("address article aside blockquote br button caption center dd"
                    + " details dialog dir div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header"
                    + " hgroup hr iframe input legend li listing main marquee menu nav ol optgroup option p plaintext"
                    + " pre rt search section select summary svg table td text textarea th tr ul xmp")
            .split(" "));

    private final PageText text;
    private final PageLinks links;
    private final MetaTags metaTags;
    private final PageDate date = new PageDate();
    private final TextBuffer title = new TextBuffer();
    private @Nullable Element titleElement;
    private boolean mayLoseMetaTags;

    private HtmlPage(Limits limits) {
        this.text = new PageText(limits.textBytes());
        this.links = new PageLinks(limits);
        this.metaTags = new MetaTags(limits);
    }

    static Extraction read(RawContent content, Format format, Limits limits, Checkpoint checkpoint)
            throws IOException, ExtractionException, InterruptedException {
        Charset charset = Encoding.ofHtml(content);
        HtmlPage page = new HtmlPage(limits);
        try (Reader html = Encoding.open(content, charset)) {
            HtmlWalk.over(html, parser(format), page, checkpoint);
        }
        HtmlPage tagged = page;
        if (page.mayLoseMetaTags) {
            tagged = new HtmlPage(limits);
            HtmlWalk.over(withoutStrictTags(content, charset), parser(format), tagged, checkpoint);
        }
        return new Extraction(
                format.mediaType(),
                page.title.toString(),
                page.text.quoted(),
                page.text.unquoted(),
                tagged.metaTags.toMetadata(),
                tagged.date.best(),
                page.links.toLinks(charset));
    }

    @Override
    public void start(Element element, boolean inert) throws ExtractionException {
        String name = element.normalName();
        if (name.equals("meta")) {
            readMeta(element);
        }
        mayLoseMetaTags |= name.equals("frameset") || (inert && name.equals("col"));
        if (inert) {
            return;
        }
        links.consider(element);
        switch (name) {
            case "img" -> readAlternative(element);
            case "title" -> {
                if (titleElement == null && element.tag().namespace().equals(Parser.NamespaceHtml)) {
                    titleElement = element;
                }
            }
            default -> separate(element);
        }
    }

    @Override
    public void end(Element element) {
        separate(element);
    }

    @Override
    public void leaf(Node node) {
        if (node instanceof Comment comment) {
            text.obey(comment.getData());
        } else if (node instanceof TextNode words && node.parent() instanceof Element parent) {
            if (parent.equals(titleElement)) {
                title.append(words.getWholeText(), LONGEST_TITLE);
            } else if (!UNSEEN.contains(parent.normalName())) {
                text.append(words.getWholeText());
            }
        }
    }

    private void separate(Element element) {
        if (BLOCKS.contains(element.normalName())) {
            text.endBlock();
        }
    }

    private void readAlternative(Element image) {
        text.endWord();
        text.append(image.attr("alt"));
        text.endWord();
    }

    private void readMeta(Element meta) throws ExtractionException {
        String value = meta.attr("content");
        String name = meta.attr("name").isBlank() ? meta.attr("property") : meta.attr("name");
        if (!name.isBlank()) {
            metaTags.add(name, value);
        }
        for (String attribute : DATE_ATTRIBUTES) {
            if (meta.hasAttr(attribute)) {
                date.consider(meta.attr(attribute), value);
            }
        }
    }

    private static Parser parser(Format format) {
        Parser parser = Parser.htmlParser();
        if (format.isXhtml()) {
            // In HTML, <script/> would swallow the rest of the page.
            parser.tagSet().onNewTag(tag -> tag.set(Tag.SelfClose));
        }
        return parser;
    }

    /** A parser discards meta tags after a frameset or a template's column, so they are read from a copy without. */
    private static Reader withoutStrictTags(RawContent content, Charset charset) throws IOException {
        StringWriter source = new StringWriter();
        try (Reader html = Encoding.open(content, charset)) {
            html.transferTo(source);
        }
        return new StringReader(STRICT_TAGS.matcher(source.getBuffer()).replaceAll("$1div"));
    }
}
