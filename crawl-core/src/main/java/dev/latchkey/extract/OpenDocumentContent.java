package dev.latchkey.extract;

import static org.apache.tika.sax.XHTMLContentHandler.XHTML;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.odf.NSNormalizerContentHandler;
import org.apache.tika.utils.XMLReaderUtils;
import org.xml.sax.Attributes;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.DefaultHandler;

/** Turns the XML inside an OpenDocument file into XHTML. Tika's own reader marks neither slides nor the names of sheets. */
final class OpenDocumentContent implements Parser {
    /** Deleted text, fields that only a layout fills, a footnote's mark, and what is no text at all. */
    private static final Set<String> UNREAD = Set.of(
            "tracked-changes", "page-number", "page-count", "note-citation", "binary-data", "table-of-content-source");

    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        return Set.of();
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        String type = Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), "");
        XMLReaderUtils.parseSAX(
                CloseShieldInputStream.wrap(stream), new NSNormalizerContentHandler(new Body(handler, type)), context);
    }

    private static final class Body extends DefaultHandler {
        private static final String NOTHING = "";

        private final ContentHandler xhtml;
        private final boolean hasSheets;
        private final boolean hasSlides;
        private final Set<String> titleStyles = new HashSet<>(Set.of("Title"));

        /** For each open element, the XHTML element that it has opened. */
        private final Deque<String> opened = new ArrayDeque<>();

        private int unreadDepth;
        private int textDepth;
        private boolean inChart;
        private boolean inSlideTitle;

        Body(ContentHandler xhtml, String type) {
            this.xhtml = xhtml;
            this.hasSheets = type.contains("spreadsheet") || type.contains("calc");
            this.hasSlides = type.contains("presentation") || type.contains("impress");
        }

        @Override
        public void startElement(String namespace, String name, String qualifiedName, Attributes attributes)
                throws SAXException {
            // The master pages of slides and sheets hold only the program's placeholders.
            if (unreadDepth > 0
                    || UNREAD.contains(name)
                    || (name.equals("master-styles") && (hasSheets || hasSlides))) {
                unreadDepth++;
                return;
            }
            textDepth += holdsText(name) ? 1 : 0;
            note(name, attributes);
            opened.push(open(name, attributes));
        }

        @Override
        public void endElement(String namespace, String name, String qualifiedName) throws SAXException {
            if (unreadDepth > 0) {
                unreadDepth--;
                return;
            }
            textDepth -= holdsText(name) ? 1 : 0;
            inSlideTitle &= !name.equals("frame");
            String element = opened.pop();
            if (!element.equals(NOTHING)) {
                xhtml.endElement(XHTML, element, element);
            }
        }

        @Override
        public void characters(char[] characters, int start, int length) throws SAXException {
            if (unreadDepth == 0 && textDepth > 0) {
                xhtml.characters(characters, start, length);
            }
        }

        private void note(String name, Attributes attributes) {
            if (name.equals("style") && value(attributes, "parent-style-name").equals("Title")) {
                titleStyles.add(value(attributes, "name"));
            }
            inChart |= name.equals("chart");
            inSlideTitle |= name.equals("frame") && value(attributes, "class").equals("title");
        }

        private String open(String name, Attributes attributes) throws SAXException {
            return switch (name) {
                case "h" -> start("h" + levelOf(attributes));
                case "p" ->
                    inSlideTitle
                            ? write(" ")
                            : start(titleStyles.contains(value(attributes, "style-name")) ? "h1" : "p");
                case "text-box" -> start(inSlideTitle ? "h1" : "div");
                case "title", "desc", "creator", "ruby-text", "annotation" -> start("p");
                case "a" -> start("a", "href", value(attributes, "href"));
                case "table-cell" -> start("td");
                case "table" -> hasSheets && !inChart ? startSheet(value(attributes, "name")) : NOTHING;
                case "page" -> hasSlides ? start("div", "class", FileMarkup.SLIDE) : NOTHING;
                case "s", "tab", "tab-stop" -> write(" ");
                case "line-break" -> write("\n");
                default -> NOTHING;
            };
        }

        private String startSheet(String name) throws SAXException {
            String sheet = start("div", "class", FileMarkup.SHEET);
            String heading = start("h1");
            write(name);
            xhtml.endElement(XHTML, heading, heading);
            return sheet;
        }

        private String start(String element) throws SAXException {
            xhtml.startElement(XHTML, element, element, new AttributesImpl());
            return element;
        }

        private String start(String element, String attribute, String value) throws SAXException {
            AttributesImpl attributes = new AttributesImpl();
            attributes.addAttribute("", attribute, attribute, "CDATA", value);
            xhtml.startElement(XHTML, element, element, attributes);
            return element;
        }

        private String write(String text) throws SAXException {
            xhtml.characters(text.toCharArray(), 0, text.length());
            return NOTHING;
        }

        private static int levelOf(Attributes heading) {
            return Math.max(1, Math.min(Outline.MAX_LEVEL, NumberUtils.toInt(value(heading, "outline-level"))));
        }

        private static boolean holdsText(String name) {
            return name.equals("p") || name.equals("h") || name.equals("title") || name.equals("desc");
        }

        private static String value(Attributes attributes, String name) {
            for (int index = 0; index < attributes.getLength(); index++) {
                if (attributes.getLocalName(index).equals(name)) {
                    return attributes.getValue(index);
                }
            }
            return "";
        }
    }
}
