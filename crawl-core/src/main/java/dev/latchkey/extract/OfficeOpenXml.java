package dev.latchkey.extract;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackageRelationshipTypes;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.ParserDecorator;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.apache.tika.parser.microsoft.ooxml.OPCPackageWrapper;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** Prepares a file of Word, Excel or PowerPoint for Tika: a Strict one is translated, and slides are put in their order. */
final class OfficeOpenXml extends ParserDecorator {
    OfficeOpenXml() {
        super(new OOXMLParser());
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException, TikaException {
        String type = Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), "");
        boolean hasSlides = type.contains("presentationml") || type.contains("powerpoint");
        try (TemporaryResources files = new TemporaryResources()) {
            TikaInputStream bytes = TikaInputStream.get(stream, files, metadata);
            if (isStrict(bytes)) {
                Path copy = files.createTempFile();
                StrictOoxml.copyAsTransitional(bytes.getPath(), copy);
                bytes = TikaInputStream.get(copy);
                files.addResource(bytes);
            }
            if (hasSlides) {
                arrangeSlides(bytes, context);
            }
            super.parse(bytes, handler, metadata, context);
        }
    }

    /** Tika's detector has opened every package that is sound. */
    private static boolean isStrict(TikaInputStream bytes) {
        return bytes.getOpenContainer() instanceof OPCPackageWrapper opened
                && !opened.getOPCPackage()
                        .getRelationshipsByType(PackageRelationshipTypes.STRICT_CORE_DOCUMENT)
                        .isEmpty();
    }

    /** The package is changed only in memory: its wrapper closes it without saving. */
    private static void arrangeSlides(TikaInputStream bytes, ParseContext context) throws IOException {
        try {
            OPCPackage deck = OPCPackage.open(bytes.getFile(), PackageAccess.READ_WRITE);
            bytes.setOpenContainer(new OPCPackageWrapper(deck));
            Slides.arrange(deck, context);
        } catch (InvalidFormatException | SAXException | TikaException | RuntimeException e) {
            // Tika may still read the text, and otherwise says what is wrong with the file.
        }
    }
}
