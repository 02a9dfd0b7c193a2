package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.apache.pdfbox.text.PDFTextStripperByArea;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ParserDecorator;
import org.apache.tika.parser.PasswordProvider;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.jspecify.annotations.Nullable;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Looks through a PDF for what Tika does not tell, before Tika reads it: rotated text, its bookmarks' pages and its links' words. */
final class PdfFile extends ParserDecorator {
    /** To find a link's words, its page is read once more. */
    private static final int MOST_PAGES_WITH_LINK_TEXT = 20;

    private static final int MOST_LINKS_PER_PAGE = 200;

    private record Bookmark(PDOutlineItem item, int level) {}

    PdfFile() {
        super(new PDFParser());
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        FileBody body = context.get(FileBody.class);
        PDFParserConfig config = context.get(PDFParserConfig.class);
        String password = Optional.ofNullable(context.get(PasswordProvider.class))
                .map(provider -> provider.getPassword(metadata))
                .orElse("");
        try (TemporaryResources files = new TemporaryResources()) {
            TikaInputStream bytes = TikaInputStream.get(stream, files, metadata);
            config.setDetectAngles(false);
            try (PDDocument document = Loader.loadPDF(bytes.getFile(), password)) {
                config.setDetectAngles(TextAngles.areWorthDetecting(document));
                listBookmarks(document, body);
                describeLinks(document, body);
            } catch (IOException | RuntimeException e) {
                // Tika may still read the text, and otherwise says what is wrong with the file.
            }
            super.parse(bytes, handler, metadata, context);
        }
    }

    private static void listBookmarks(PDDocument document, FileBody body) throws IOException {
        PDDocumentOutline outline = document.getDocumentCatalog().getDocumentOutline();
        if (outline == null) {
            return;
        }
        Map<COSDictionary, Place> places = new HashMap<>();
        int number = 0;
        for (PDPage page : document.getPages()) {
            places.put(page.getCOSObject(), Place.page(++number));
        }
        Set<COSDictionary> seen = new HashSet<>();
        Deque<Bookmark> waiting = new ArrayDeque<>();
        push(outline.getFirstChild(), 1, waiting);
        while (!waiting.isEmpty() && seen.size() < Outline.MAX_SECTIONS) {
            Bookmark next = waiting.pop();
            PDOutlineItem item = next.item();
            if (seen.add(item.getCOSObject())) {
                push(item.getNextSibling(), next.level(), waiting);
                push(item.getFirstChild(), next.level() + 1, waiting);
                PDPage page = item.findDestinationPage(document);
                Place place = page == null ? null : places.get(page.getCOSObject());
                if (place != null && item.getTitle() != null) {
                    body.listHeading(place, next.level(), TextBuffer.oneLine(item.getTitle(), Outline.LONGEST_NAME));
                }
            }
        }
    }

    private static void push(@Nullable PDOutlineItem item, int level, Deque<Bookmark> waiting) {
        if (item != null) {
            waiting.push(new Bookmark(item, level));
        }
    }

    private static void describeLinks(PDDocument document, FileBody body) throws IOException, SAXException {
        Set<String> seen = new HashSet<>();
        int pagesLeft = MOST_PAGES_WITH_LINK_TEXT;
        for (PDPage page : document.getPages()) {
            Map<String, Rectangle2D> areas = linkAreas(page, seen);
            if (areas.isEmpty()) {
                continue;
            }
            PDFTextStripperByArea reader = new PDFTextStripperByArea();
            areas.forEach(reader::addRegion);
            // The areas are those of the page before it is turned.
            page.setRotation(0);
            reader.extractRegions(page);
            for (String target : areas.keySet()) {
                body.addLink(target, reader.getTextForRegion(target));
            }
            if (--pagesLeft == 0) {
                return;
            }
        }
    }

    /** The area of the first link to each new target, measured from the page's upper left corner. */
    private static Map<String, Rectangle2D> linkAreas(PDPage page, Set<String> seen) throws IOException {
        Map<String, Rectangle2D> areas = new LinkedHashMap<>();
        for (PDAnnotation annotation : page.getAnnotations()) {
            if (areas.size() < MOST_LINKS_PER_PAGE
                    && annotation instanceof PDAnnotationLink link
                    && link.getAction() instanceof PDActionURI action
                    && action.getURI() != null
                    && link.getRectangle() != null
                    && seen.add(action.getURI())) {
                PDRectangle area = link.getRectangle();
                float left = area.getLowerLeftX() - page.getCropBox().getLowerLeftX();
                float top = page.getCropBox().getUpperRightY() - area.getUpperRightY();
                // A glyph counts by its origin, which may lie just on the left or the lower edge.
                areas.put(action.getURI(), new Rectangle2D.Float(left - 1, top + 1, area.getWidth(), area.getHeight()));
            }
        }
        return areas;
    }
}
