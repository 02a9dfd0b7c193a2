package dev.latchkey.servers;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.pdmodel.graphics.image.JPEGFactory;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;

/** Makes a PDF of typed and scanned pages, and scans in the formats of images. */
final class Paper {
    private static final PDRectangle SIZE = new PDRectangle(360, 160);
    private static final String FONT = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    private final PDDocument pdf = new PDDocument();

    static byte[] image(String format, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(scan(text, ImageType.RGB), format, bytes);
        return bytes.toByteArray();
    }

    /** A TIFF in black and white, as a fax machine writes it. */
    static byte[] fax(String... pages) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
        ImageWriteParam group4 = writer.getDefaultWriteParam();
        group4.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        group4.setCompressionType("CCITT T.6");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (String page : pages) {
                writer.writeToSequence(new IIOImage(scan(page, ImageType.BINARY), null, null), group4);
            }
            writer.endWriteSequence();
        }
        return bytes.toByteArray();
    }

    Paper typed(String text) throws IOException {
        try (InputStream font = PDDocument.class.getResourceAsStream(FONT);
                PDPageContentStream page = newPage()) {
            page.beginText();
            page.setFont(PDType0Font.load(pdf, font), 12);
            page.newLineAtOffset(20, 130);
            for (String line : text.lines().toList()) {
                page.showText(line);
                page.newLineAtOffset(0, -16);
            }
            page.endText();
        }
        return this;
    }

    Paper scanned(String text) throws IOException {
        try (PDPageContentStream page = newPage()) {
            page.drawImage(
                    JPEGFactory.createFromImage(pdf, scan(text, ImageType.RGB)),
                    0,
                    0,
                    SIZE.getWidth(),
                    SIZE.getHeight());
        }
        return this;
    }

    Paper turned(int degrees) {
        pdf.getPage(pdf.getNumberOfPages() - 1).setRotation(degrees);
        return this;
    }

    Paper protectedBy(String password) throws IOException {
        pdf.protect(new StandardProtectionPolicy("owner", password, new AccessPermission()));
        return this;
    }

    byte[] toPdf() throws IOException {
        try (pdf) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            pdf.save(bytes);
            return bytes.toByteArray();
        }
    }

    private PDPageContentStream newPage() throws IOException {
        PDPage page = new PDPage(SIZE);
        pdf.addPage(page);
        return new PDPageContentStream(pdf, page);
    }

    private static BufferedImage scan(String text, ImageType type) throws IOException {
        try (PDDocument typed = Loader.loadPDF(new Paper().typed(text).toPdf())) {
            return new PDFRenderer(typed).renderImageWithDPI(0, 200, type);
        }
    }
}
