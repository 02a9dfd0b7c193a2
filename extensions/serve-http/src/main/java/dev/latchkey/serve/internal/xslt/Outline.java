package dev.latchkey.serve.internal.xslt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.sax.SAXSource;
import javax.xml.transform.stream.StreamSource;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** What one module includes, and which XSLT it is in. A module that uses an external DTD or entity has no outline. */
final class Outline extends DefaultHandler2 {
    private static final String XSLT = "http://www.w3.org/1999/XSL/Transform";

    /** The JDK's compiler passes over what it does not know, and the page then comes out wrong or fails at a search. */
    private static final Set<String> ELEMENTS_OF_1_0 = Set.of(("apply-imports apply-templates attribute attribute-set"
                    + " call-template choose comment copy copy-of decimal-format element fallback for-each if import"
                    + " include key message namespace-alias number otherwise output param preserve-space"
                    + " processing-instruction sort strip-space stylesheet template text transform value-of variable"
                    + " when with-param")
            .split(" ", -1));

    private static final Set<String> LATER_ATTRIBUTES = Set.of(
            "attribute/select",
            "comment/select",
            "number/select",
            "output/use-character-maps",
            "param/tunnel",
            "processing-instruction/select",
            "value-of/separator",
            "with-param/tunnel");

    record Mention(String text, int line) {}

    private final List<Mention> includes = new ArrayList<>();
    private final List<Mention> laterConstructs = new ArrayList<>();
    private boolean declaresLaterVersion;
    private @Nullable Locator locator;

    private Outline() {}

    static Outline of(StreamSource module) throws SAXException, IOException {
        try {
            SAXParserFactory parsers = SAXParserFactory.newDefaultNSInstance();
            parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            Outline outline = new Outline();
            parsers.newSAXParser().parse(SAXSource.sourceToInputSource(module), outline);
            return outline;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("This JVM cannot read XML", e);
        }
    }

    List<Mention> includes() {
        return includes;
    }

    boolean declaresLaterVersion() {
        return declaresLaterVersion;
    }

    Optional<Mention> laterConstruct() {
        return laterConstructs.stream().findFirst();
    }

    @Override
    public void setDocumentLocator(Locator locator) {
        this.locator = locator;
    }

    @Override
    public InputSource resolveEntity(String name, String publicId, String base, String systemId) throws SAXException {
        throw new SAXParseException("a stylesheet cannot use an external DTD or entity, such as " + systemId, locator);
    }

    @Override
    public void startElement(String namespace, String name, String prefixedName, Attributes attributes) {
        if (!namespace.equals(XSLT)) {
            return;
        }
        int line = Objects.requireNonNull(locator).getLineNumber();
        String href = attributes.getValue("", "href");
        String version = attributes.getValue("", "version");
        if ((name.equals("include") || name.equals("import")) && href != null) {
            includes.add(new Mention(href, line));
        }
        if ((name.equals("stylesheet") || name.equals("transform")) && version != null) {
            declaresLaterVersion = !version.strip().startsWith("1");
        }
        if (!ELEMENTS_OF_1_0.contains(name)) {
            laterConstructs.add(new Mention(prefixedName, line));
        }
        for (int index = 0; index < attributes.getLength(); index++) {
            if (LATER_ATTRIBUTES.contains(name + '/' + attributes.getQName(index))) {
                laterConstructs.add(new Mention(prefixedName + " with " + attributes.getQName(index), line));
            }
        }
    }
}
