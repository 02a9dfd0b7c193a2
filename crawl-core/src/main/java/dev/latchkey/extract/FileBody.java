package dev.latchkey.extract;

import dev.latchkey.document.Section;
import dev.latchkey.limits.Limits;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Gathers the text and links of a file and its attachments from Tika, and stops Tika when it has enough. */
final class FileBody extends DefaultHandler {
    private final int most;
    private final TextBuffer text = new TextBuffer();
    private final Outline outline = new Outline();
    private final LinkSet links;
    private @Nullable ExtractionException refusal;
    private @Nullable LocalFaultException fault;
    private boolean stopped;
    private boolean truncated;

    FileBody(Limits limits) {
        this.most = limits.textBytes();
        this.links = new LinkSet(limits);
    }

    @Override
    public void startElement(String namespace, String name, String qualifiedName, Attributes attributes)
            throws SAXException {
        String href = attributes.getValue("href");
        if (name.equals("a") && href != null) {
            try {
                links.add(href);
            } catch (ExtractionException e) {
                refusal = e;
                stop();
            }
        }
        throwIfStopped();
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
        append(characters, start, start + length);
    }

    /** This is how Tika separates blocks and cells. */
    @Override
    public void ignorableWhitespace(char[] characters, int start, int length) throws SAXException {
        characters(characters, start, length);
    }

    void addLine(@Nullable String line) throws SAXException {
        text.endBlock();
        if (line != null) {
            append(line.toCharArray(), 0, line.length());
            text.endBlock();
        }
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

    String text() throws LocalFaultException {
        if (fault != null) {
            throw fault;
        }
        return text.toString();
    }

    List<Section> sections() {
        return outline.sectionsOf(text.toString());
    }

    Links links() throws ExtractionException {
        if (refusal != null) {
            throw refusal;
        }
        return Links.of(links.toList(), links.texts());
    }

    private void append(char[] characters, int from, int to) throws SAXException {
        text.appendLines(characters, from, to, most);
        if (text.isTruncated()) {
            stop();
        }
        throwIfStopped();
    }
}
