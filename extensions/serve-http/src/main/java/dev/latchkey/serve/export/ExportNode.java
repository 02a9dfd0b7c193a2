package dev.latchkey.serve.export;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * An element of an export: a section with children, or a leaf with a value. Immutable.
 *
 * @param name its {@code Name} attribute, which a collection, a front end and a synonym file have
 * @param written a leaf's text, as the appliance wrote it
 */
record ExportNode(String tag, String name, String written, List<ExportNode> children) {
    private static final int MAX_DEPTH = 20;
    private static final Pattern FRAME = Pattern.compile("\\A\\n|\\n[ \\t]*+\\z");

    /** The end of a CDATA section, with one more backslash before each of its characters. */
    private static final Pattern ESCAPED_END = Pattern.compile("(?<!\\\\)\\\\(\\\\*+)]\\\\(\\\\*+)]\\\\(\\\\*+)>");

    private static final Pattern PYTHON_STRING = Pattern.compile("u?(['\"])(.*)\\1");
    private static final Set<String> PYTHON_NOTHING = Set.of("", "None", "[]", "{}", "()");

    /** Reads a document that has no DTD, and so no entities. */
    static ExportNode parse(InputStream xml) throws IOException, SAXException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return of(parser.parse(xml).getDocumentElement());
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("This JVM cannot read XML", e);
        }
    }

    /** The first child of a tag. One that is absent reads as an empty one. */
    ExportNode child(String tag) {
        return all(tag).stream().findFirst().orElse(new ExportNode(tag, "", "", List.of()));
    }

    List<ExportNode> all(String tag) {
        return children.stream().filter(child -> child.tag.equals(tag)).toList();
    }

    /** The text of a leaf that holds a file. */
    String text() {
        return ESCAPED_END.matcher(FRAME.matcher(written).replaceAll("")).replaceAll("$1]$2]$3>");
    }

    /** The value of a leaf that holds a Python literal: a string without its quotation marks, and nothing for {@code None}. */
    String value() {
        String literal = text().strip();
        Matcher string = PYTHON_STRING.matcher(literal);
        if (string.matches()) {
            return string.group(2);
        }
        return PYTHON_NOTHING.contains(literal) ? "" : literal;
    }

    boolean isEmpty() {
        return value().isEmpty() && children.stream().allMatch(ExportNode::isEmpty);
    }

    /** The same with only some children, each as a function changes it. */
    ExportNode keeping(Predicate<String> tags, UnaryOperator<ExportNode> change) {
        return new ExportNode(
                tag,
                name,
                written,
                children.stream()
                        .filter(child -> tags.test(child.tag))
                        .map(change)
                        .toList());
    }

    void writeTo(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement(tag);
        if (!name.isEmpty()) {
            xml.writeAttribute("Name", name);
        }
        if (children.isEmpty()) {
            xml.writeCData(written.replace("]]>", "]]]]><![CDATA[>"));
        } else {
            xml.writeCharacters("\n");
        }
        for (ExportNode child : children) {
            child.writeTo(xml);
        }
        xml.writeEndElement();
        xml.writeCharacters("\n");
    }

    private static ExportNode of(Element element) {
        List<ExportNode> children = new ArrayList<>();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                children.add(of(inner));
            }
        }
        return new ExportNode(
                element.getTagName(),
                element.getAttribute("Name"),
                children.isEmpty() ? element.getTextContent() : "",
                List.copyOf(children));
    }
}
