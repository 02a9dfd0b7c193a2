package dev.latchkey.extract;

import dev.latchkey.document.Section;
import dev.latchkey.limits.Limits;
import java.nio.CharBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Gathers the text, outline and links of a file and its attachments from Tika, and stops Tika when it has enough. */
final class FileBody extends DefaultHandler {
    /** The codes for fonts, page numbers and the like in a sheet's header or footer. */
    private static final Pattern HEADER_CODE = Pattern.compile("&(?:\"[^\"]{0,100}\"|\\d++|K[\\p{XDigit}+-]{6}|[A-Z])");

    private final int most;
    private final TextBuffer text = new TextBuffer();
    private final BitSet typeset = new BitSet();
    private final FileOutline outline = new FileOutline();
    private final FileMarkup markup;
    private final LinkSet links;
    private @Nullable String openLink;
    private int linkStart;
    private @Nullable Metadata unnamedAttachment;
    private String attachmentName = "";
    private @Nullable ExtractionException refusal;
    private @Nullable LocalFaultException fault;
    private boolean stopped;
    private boolean truncated;

    /** Takes the metadata that Tika fills in as it reads the file. */
    FileBody(Limits limits, Metadata file) {
        this.most = limits.textBytes();
        this.links = new LinkSet(limits);
        this.markup = new FileMarkup(file, text, outline);
    }

    @Override
    public void startElement(String namespace, String name, String qualifiedName, Attributes attributes)
            throws SAXException {
        nameAttachment();
        markup.start(name, attributes.getValue("class"));
        String href = attributes.getValue("href");
        if (name.equals("a") && href != null && (href.contains("://") || !markup.linksToItsOwnParts())) {
            addLink(href, "");
            openLink = href;
            linkStart = text.length();
        }
        throwIfStopped();
    }

    @Override
    public void endElement(String namespace, String name, String qualifiedName) {
        markup.end(name);
        if (name.equals("a") && openLink != null) {
            String words = text.substring(linkStart, text.length()).strip();
            // Tika gives a PDF's link its own target for words.
            links.describe(openLink, words.equals(openLink) ? "" : words);
            openLink = null;
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
        nameAttachment();
        if (markup.isTypeset()) {
            int from = text.length();
            try {
                append(LineEndHyphens.withVisibleHyphen(characters, start, start + length), 0, length);
            } finally {
                typeset.set(from, text.length());
            }
        } else if (markup.isBesideCells() && length > 0 && characters[start] == '&') {
            append(HEADER_CODE
                    .matcher(CharBuffer.wrap(characters, start, length))
                    .replaceAll(" "));
        } else {
            append(characters, start, start + length);
        }
    }

    /** This is how Tika separates blocks and cells. */
    @Override
    public void ignorableWhitespace(char[] characters, int start, int length) throws SAXException {
        append(characters, start, start + length);
    }

    void addLine(@Nullable String line) throws SAXException {
        nameAttachment();
        text.endBlock();
        if (line != null) {
            append(line);
            text.endBlock();
        }
    }

    void addLink(String href, String words) throws SAXException {
        try {
            links.add(href);
            links.describe(href, words);
        } catch (ExtractionException e) {
            refusal = e;
            stop();
        }
        throwIfStopped();
    }

    /** Notes a heading that stands somewhere on a page or slide, unless that is an attachment's. */
    void listHeading(Section.Place place, int level, String words) {
        if (markup.isInFileItself()) {
            outline.list(place, level, words);
        }
    }

    /** Begins a file inside this one, whose metadata Tika is about to fill in. */
    void beginAttachment(Metadata attachment) throws SAXException {
        addLine(null);
        markup.beginAttachment(attachment);
        unnamedAttachment = attachment;
        // Taken now, since Tika renames a mail after its subject.
        attachmentName = Objects.requireNonNullElse(attachment.get(TikaCoreProperties.RESOURCE_NAME_KEY), "");
    }

    void endAttachment(Metadata attachment) throws SAXException {
        FileProperties properties = new FileProperties(attachment::getValues);
        addLine(properties.isMail() ? null : properties.title());
        markup.endAttachment();
    }

    /** Asks that nothing more be read. */
    void stop() {
        stopped = true;
        markTruncated();
    }

    /** Stops, since what has been read can no longer be taken for the file's text. */
    void stopFor(LocalFaultException fault) {
        this.fault = fault;
        stop();
    }

    /** Notes that some of the file's text is left out. */
    void markTruncated() {
        truncated = true;
    }

    boolean isTruncated() {
        return truncated;
    }

    boolean hasStopped() {
        return stopped;
    }

    void throwIfStopped() throws SAXException {
        if (stopped) {
            throw new SAXException("A limit was reached");
        }
    }

    /** The text so far, as Tika gave it. */
    String text() throws LocalFaultException {
        if (fault != null) {
            throw fault;
        }
        return text.toString();
    }

    FileText finish() throws LocalFaultException {
        String whole = text();
        return LineEndHyphens.mend(whole, typeset, outline.sectionsOf(whole), most);
    }

    /** What can stand in for a title; empty if nothing can. */
    String firstHeading() {
        return outline.firstHeading(text.toString());
    }

    Links links() throws ExtractionException {
        if (refusal != null) {
            throw refusal;
        }
        return Links.of(links.toList(), links.texts());
    }

    /** This waits for an attachment's first content, since only then has Tika read a mail's headers. */
    private void nameAttachment() throws SAXException {
        if (unnamedAttachment == null) {
            return;
        }
        List<String> lines = new FileProperties(unnamedAttachment::getValues).introduction(attachmentName);
        unnamedAttachment = null;
        int start = text.length();
        addLine(lines.get(0));
        markup.nameAttachment(start);
        for (String line : lines.subList(1, lines.size())) {
            addLine(line);
        }
    }

    private void append(String lines) throws SAXException {
        append(lines.toCharArray(), 0, lines.length());
    }

    private void append(char[] characters, int from, int to) throws SAXException {
        text.appendLines(characters, from, to, most);
        if (text.isTruncated()) {
            stop();
        }
        throwIfStopped();
    }
}
