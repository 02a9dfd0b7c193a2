package dev.latchkey.ocr.internal;

import dev.latchkey.extract.spi.ScanJob;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.rendering.PageDrawer;
import org.apache.pdfbox.rendering.PageDrawerParameters;

/** Draws a PDF's pages at 300 dpi, which Tesseract is trained for. */
final class PdfPages implements Pages {
    private static final double PIXELS_PER_POINT = 300.0 / 72;

    private final PDDocument document;
    private final PDFRenderer renderer;

    private PdfPages(PDDocument document, ScanJob job) {
        this.document = document;
        this.renderer = new Renderer(document, job);
    }

    static PdfPages open(ScanJob job) throws IOException {
        return new PdfPages(Loader.loadPDF(job.file().toFile(), job.password().orElse("")), job);
    }

    @Override
    public int count() {
        return document.getNumberOfPages();
    }

    @Override
    public BufferedImage draw(int page) throws IOException {
        PDRectangle box = document.getPage(page - 1).getCropBox();
        double reduction = Pages.reductionOf(box.getWidth() * PIXELS_PER_POINT, box.getHeight() * PIXELS_PER_POINT);
        return renderer.renderImage(page - 1, (float) (PIXELS_PER_POINT / reduction), ImageType.GRAY);
    }

    @Override
    public void close() throws IOException {
        document.close();
    }

    /** Tells the job of what cannot be drawn, such as a picture in JPEG 2000. PDFBox would only log it. */
    private static final class Renderer extends PDFRenderer {
        private final ScanJob job;

        Renderer(PDDocument document, ScanJob job) {
            super(document);
            this.job = job;
            setSubsamplingAllowed(true);
        }

        @Override
        protected PageDrawer createPageDrawer(PageDrawerParameters parameters) throws IOException {
            return new PageDrawer(parameters) {
                @Override
                protected void operatorException(Operator operator, List<COSBase> operands, IOException failure) {
                    job.markTruncated();
                }
            };
        }
    }
}
