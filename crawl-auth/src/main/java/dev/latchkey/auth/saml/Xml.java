package dev.latchkey.auth.saml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads XML from outside, with no DTD and to a depth of 100. */
final class Xml {
    private Xml() {}

    static Document parse(byte[] bytes) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", "100");
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The usual handler prints to standard error.
            parser.setErrorHandler(new DefaultHandler());
            return parser.parse(new ByteArrayInputStream(bytes));
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("its XML cannot be read: " + e.getMessage(), e);
        }
    }

    /** The only element at the end of a path. */
    static Element one(Node parent, String namespace, String... path) throws IOException {
        List<Element> found = at(parent, namespace, path);
        if (found.size() != 1) {
            throw new IOException("it does not have one " + String.join("/", path));
        }
        return found.get(0);
    }

    /** The elements at the end of a path of children, all in one namespace. */
    static List<Element> at(Node parent, String namespace, String... path) {
        List<Element> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element
                    && namespace.equals(element.getNamespaceURI())
                    && path[0].equals(element.getLocalName())) {
                found.addAll(
                        path.length == 1
                                ? List.of(element)
                                : at(element, namespace, Arrays.copyOfRange(path, 1, path.length)));
            }
        }
        return found;
    }
}
