package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.PackageRelationship;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.apache.tika.exception.TikaException;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.utils.XMLReaderUtils;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds the order and the titles of a PowerPoint file's slides. Tika goes by their ids, of which rId10 comes before rId2. */
final class Slides {
    private Slides() {}

    /** Gives the slides ids that sort as the slides are shown, and lists their titles as headings. */
    static void arrange(OPCPackage deck, ParseContext context)
            throws IOException, SAXException, TikaException, InvalidFormatException {
        PackagePart presentation = deck.getPart(deck.getRelationshipsByType(PackageRelationshipTypes.CORE_DOCUMENT)
                .getRelationship(0));
        List<PackagePart> slides = new ArrayList<>();
        for (String id : read(presentation, new Order(), context).ids) {
            PackageRelationship link = presentation.getRelationship(id);
            PackagePart slide = presentation.getRelatedPart(link);
            String sortable = String.format(Locale.ROOT, "%09d", slides.size());
            presentation.addRelationship(
                    slide.getPartName(), TargetMode.INTERNAL, link.getRelationshipType(), sortable);
            presentation.removeRelationship(id);
            slides.add(slide);
        }
        for (int index = 0; index < slides.size(); index++) {
            String title = read(slides.get(index), new Title(), context).words.toString();
            if (!title.isEmpty()) {
                context.get(FileBody.class).listHeading(Place.slide(index + 1), 1, title);
            }
        }
    }

    private static <H extends DefaultHandler> H read(PackagePart part, H handler, ParseContext context)
            throws IOException, SAXException, TikaException {
        try (InputStream xml = part.getInputStream()) {
            XMLReaderUtils.parseSAX(xml, handler, context);
            return handler;
        }
    }

    private static final class Order extends DefaultHandler {
        final List<String> ids = new ArrayList<>();

        @Override
        public void startElement(String namespace, String name, String qualifiedName, Attributes attributes) {
            String id = attributes.getValue(PackageRelationshipTypes.CORE_PROPERTIES_ECMA376_NS, "id");
            if (name.equals("sldId") && id != null) {
                ids.add(id);
            }
        }
    }

    private static final class Title extends DefaultHandler {
        final TextBuffer words = new TextBuffer();
        private boolean inTitle;

        @Override
        public void startElement(String namespace, String name, String qualifiedName, Attributes attributes) {
            if (name.equals("ph")) {
                String type = attributes.getValue("type");
                inTitle = words.length() == 0 && ("title".equals(type) || "ctrTitle".equals(type));
            } else if (name.equals("p") || name.equals("br")) {
                words.endWord();
            }
        }

        @Override
        public void endElement(String namespace, String name, String qualifiedName) {
            inTitle &= !name.equals("sp");
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            if (inTitle) {
                words.append(characters, start, start + length, Outline.LONGEST_NAME);
            }
        }
    }
}
