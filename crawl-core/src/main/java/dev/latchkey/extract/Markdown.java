package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.limits.Limits;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.jsoup.Jsoup;

/** Reads Markdown for its text, headings and links. */
final class Markdown {
    /** The parser holds a whole file as a tree, in the host's heap. A larger file is read as plain text. */
    static final int LARGEST_FILE = 512 * 1024;

    private static final int MAX_NESTING = 100;
    private static final Parser PARSER = Parser.builder()
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .build();

    /** The settings that site generators take from the top of a file. Markdown itself would make a heading of them. */
    private static final Pattern FRONT_MATTER =
            Pattern.compile("(?s)---[ \\t]*+\\R([\\w-]++:.*?)\\R(?:---|\\.\\.\\.)[ \\t]*+(?:\\R|\\z)");

    private final Limits limits;
    private final TextBuffer text = new TextBuffer();
    private final FileOutline outline = new FileOutline();
    private final LinkSet links;
    private int headingStart;
    private int linkStart;

    private Markdown(Limits limits) {
        this.limits = limits;
        this.links = new LinkSet(limits);
    }

    static Extraction read(String source, Format format, Limits limits, Checkpoint checkpoint)
            throws ExtractionException, InterruptedException {
        Matcher frontMatter = FRONT_MATTER.matcher(source);
        boolean hasSettings = frontMatter.lookingAt();
        String settings = hasSettings ? frontMatter.group(1) : "";
        Markdown file = new Markdown(limits);
        file.walk(PARSER.parse(source.substring(hasSettings ? frontMatter.end() : 0)), checkpoint);
        String text = file.text.toString();
        return new Extraction(
                format.mediaType(),
                setting(settings, "title")
                        .filter(title -> !Titles.isPlaceholder(title))
                        .orElseGet(() -> file.outline.firstHeading(text)),
                text,
                TextBuffer.oneLine(settings, limits.textBytes() - text.length()),
                file.outline.sectionsOf(text),
                setting(settings, "lang(?:uage)?").flatMap(LanguageTags::languageOf),
                Metadata.empty(),
                Optional.empty(),
                Links.of(file.links.toList(), file.links.texts()),
                file.text.isTruncated());
    }

    private static Optional<String> setting(String settings, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + ":(.*)").matcher(settings);
        return line.find()
                ? Optional.of(
                        TextBuffer.oneLine(line.group(1), Outline.LONGEST_NAME).replaceFirst("^([\"'])(.*)\\1$", "$2"))
                : Optional.empty();
    }

    /** Without recursion, since a file decides how deep its tree is. */
    private void walk(Node root, Checkpoint checkpoint) throws ExtractionException, InterruptedException {
        Node node = root;
        while (true) {
            checkpoint.pass();
            enter(node);
            if (node.getFirstChild() != null) {
                node = node.getFirstChild();
                continue;
            }
            for (leave(node); node.getNext() == null; leave(node)) {
                node = node.getParent();
                if (node == null) {
                    return;
                }
            }
            node = node.getNext();
        }
    }

    private void enter(Node node) {
        if (node instanceof Text words) {
            append(words.getLiteral());
        } else if (node instanceof Code code) {
            append(code.getLiteral());
        } else if (node instanceof FencedCodeBlock code) {
            append(code.getLiteral());
        } else if (node instanceof IndentedCodeBlock code) {
            append(code.getLiteral());
        } else if (node instanceof HtmlBlock html) {
            append(Jsoup.parse(html.getLiteral()).text());
        } else if (node instanceof HtmlInline html) {
            // It is as often a type's parameter or a placeholder as a tag.
            append(html.getLiteral());
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            text.endBlock();
        } else if (node instanceof Heading) {
            headingStart = text.length();
        } else if (node instanceof Link) {
            linkStart = text.length();
        }
    }

    private void leave(Node node) throws ExtractionException {
        if (node instanceof Heading heading) {
            outline.heading(headingStart, heading.getLevel(), text.substring(headingStart, text.length()), true);
        } else if (node instanceof Link link) {
            links.add(link.getDestination());
            links.describe(link.getDestination(), text.substring(linkStart, text.length()));
        }
        if (node instanceof Block) {
            text.endBlock();
        }
    }

    private void append(String lines) {
        text.appendLines(lines.toCharArray(), 0, lines.length(), limits.textBytes());
    }
}
