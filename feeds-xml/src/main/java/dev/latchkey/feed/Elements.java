package dev.latchkey.feed;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.Writer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLResolver;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.input.BOMInputStream;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/**
 * Walks the elements of an XML stream, whose names it gives in lower case. Damaged XML throws {@link IOException}, which ends a
 * feed. Content that is merely wrong throws {@link IllegalArgumentException}, which costs one record.
 */
final class Elements {
    /** The name of text that stands where elements belong. It counts as a child, so that it is not passed over. */
    static final String LOOSE_TEXT = "#text";

    private static final int LONGEST_NAME = 10_000;

    private final XMLStreamReader2 xml;
    private final MarkupBudget budget;
    private long blankLines;
    private int depth;

    /** The name of an entity in the current tag or piece of text; empty if there is none. */
    private String entity = "";

    private long entityLine;

    /** Starts at the root. */
    Elements(InputStream bytes, int deepest) throws IOException {
        BOMInputStream unmarked = BOMInputStream.builder().setInputStream(bytes).get();
        // An editor that saves as UTF-8 adds the mark, and leaves the declaration as it was.
        String charset = unmarked.getBOMCharsetName();
        this.budget = new MarkupBudget(withoutLeadingBlanks(unmarked));
        try {
            this.xml = (XMLStreamReader2) factory(deepest).createXMLStreamReader(budget, charset);
        } catch (XMLStreamException | RuntimeException e) {
            throw damaged(e, 1);
        }
        nextChild(0);
    }

    String name() {
        return xml.hasName() ? xml.getLocalName().toLowerCase(Locale.ROOT) : LOOSE_TEXT;
    }

    /** This child, for a message. */
    String described() {
        return xml.hasName() ? "the element " + name() : "loose text";
    }

    int depth() {
        return depth;
    }

    /** The line on which this tag starts, or the first word of this text. */
    long line() {
        String text = xml.hasText() ? xml.getText() : "";
        return firstLine()
                + text.chars()
                        .takeWhile(Character::isWhitespace)
                        .filter(blank -> blank == '\n')
                        .count();
    }

    Attributes attributes() throws IOException {
        Map<String, String> values = new HashMap<>();
        for (int index = 0; xml.hasName() && index < xml.getAttributeCount(); index++) {
            String name = xml.getAttributeLocalName(index).toLowerCase(Locale.ROOT);
            if (values.put(name, xml.getAttributeValue(index)) != null) {
                throw new IOException("line " + line() + ": the attribute " + name + " is given twice");
            }
        }
        return new Attributes(name(), values);
    }

    /** Goes to the next child of the element at a depth, past whatever is left of the last one. False at that element's end. */
    boolean nextChild(int parent) throws IOException {
        while (depth >= parent) {
            int event = next();
            if (event == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
                return true;
            }
            boolean isText = event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA;
            if (isText && depth == parent && !xml.isWhiteSpace()) {
                return true;
            }
            if (event == XMLStreamConstants.ENTITY_REFERENCE && depth == parent) {
                // It could stand for a deny, or for records that a full feed would then delete.
                throw unreadEntity();
            }
        }
        return false;
    }

    /** The text of an element that holds a name, without the blanks around it. */
    String shortText() throws IOException {
        StringBuilder text = new StringBuilder();
        copyText(new Writer() {
            @Override
            public void write(char[] characters, int offset, int length) {
                text.append(characters, offset, Math.min(length, LONGEST_NAME + 1 - text.length()));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        });
        if (text.length() > LONGEST_NAME) {
            throw new IllegalArgumentException("it has a name of more than " + LONGEST_NAME + " characters");
        }
        return text.toString().strip();
    }

    /** Copies the text of this element, up to its end. */
    void copyText(Writer out) throws IOException {
        String element = name();
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            switch (event) {
                case XMLStreamConstants.START_ELEMENT ->
                    throw new IllegalArgumentException(
                            "its " + element + " holds an element: escape markup, or put it in CDATA");
                case XMLStreamConstants.ENTITY_REFERENCE ->
                    throw new IllegalArgumentException("its " + element + " has the entity &" + entity
                            + ";, which is not read: write the character itself, or use CDATA");
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE ->
                    // Not getText(Writer), which garbles references and line ends at the edge of its buffer.
                    out.write(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                default -> {}
            }
        }
    }

    /** Reads what follows the root, since a second feed there would otherwise be lost without a word. */
    void finish() throws IOException {
        while (xml.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            next();
        }
    }

    private XMLInputFactory factory(int deepest) {
        WstxInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // Told not to replace entities, Woodstox would drop them from attributes without a word.
        XMLResolver entities = (publicId, systemId, base, name) -> standIn(name);
        factory.setProperty(WstxInputProperties.P_UNDECLARED_ENTITY_RESOLVER, entities);
        // Said outright, this makes Woodstox hand over long text in pieces.
        factory.setProperty(XMLInputFactory.IS_COALESCING, false);
        // So all is read, and fails, within the budget of one event.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(XMLInputFactory2.P_INTERN_NAMES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, deepest);
        // The budget limits the whole tag.
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE);
        return factory;
    }

    /** It is not empty, so that an entity in text belongs to a piece of text, and not to the next tag. */
    private String standIn(String name) throws XMLStreamException {
        budget.count(name);
        entity = name;
        entityLine = blankLines + xml.getLocationInfo().getCurrentLocation().getLineNumber();
        return "?";
    }

    /** A piece of text that has an entity in it counts as that entity. */
    private int next() throws IOException {
        entity = "";
        int event = nextEvent();
        if (entity.isEmpty()) {
            return event;
        }
        if (event == XMLStreamConstants.START_ELEMENT) {
            throw unreadEntity();
        }
        return XMLStreamConstants.ENTITY_REFERENCE;
    }

    private int nextEvent() throws IOException {
        try {
            int event = budget.next(xml);
            depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
            return event;
        } catch (XMLStreamException | RuntimeException e) {
            throw damaged(e, firstLine());
        }
    }

    private long firstLine() {
        return blankLines + xml.getLocation().getLineNumber();
    }

    private IOException unreadEntity() {
        return new IOException(
                "line " + entityLine + ": the entity &" + entity + "; is not read: write out what it stands for");
    }

    private IOException damaged(Exception failure, long lastLine) {
        long line = failure instanceof XMLStreamException known && known.getLocation() != null
                ? blankLines + known.getLocation().getLineNumber()
                : lastLine;
        String cause = String.valueOf(failure.getMessage()).replaceFirst("(?s)\\s*at \\[row,col.*", "");
        return new IOException("line " + line + ": the XML is damaged or cut short: " + cause, failure);
    }

    /** Templates often put a line break before the XML declaration. */
    private InputStream withoutLeadingBlanks(InputStream bytes) throws IOException {
        PushbackInputStream rest = new PushbackInputStream(bytes);
        int first = rest.read();
        for (; first == ' ' || first == '\t' || first == '\r' || first == '\n'; first = rest.read()) {
            blankLines += first == '\n' ? 1 : 0;
        }
        if (first >= 0) {
            rest.unread(first);
        }
        return rest;
    }
}
