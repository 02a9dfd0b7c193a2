package dev.latchkey.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFTextBox;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;

/** Writes PDF, Word, Excel and PowerPoint files of five pages each. */
final class SampleFiles {
    static final int WORDS_IN_A_FILE = 2_000;

    private static final int PAGES = 5;
    private static final int LINES = 40;

    private final Words words = new Words(6);

    void write(Path folder, int files) throws IOException {
        for (int number = 0; number < files / 4; number++) {
            try (OutputStream pdf = Files.newOutputStream(folder.resolve(number + ".pdf"));
                    OutputStream word = Files.newOutputStream(folder.resolve(number + ".docx"));
                    OutputStream excel = Files.newOutputStream(folder.resolve(number + ".xlsx"));
                    OutputStream slides = Files.newOutputStream(folder.resolve(number + ".pptx"))) {
                writePdf(pdf);
                writeWord(word);
                writeExcel(excel);
                writeSlides(slides);
            }
        }
    }

    private void writePdf(OutputStream out) throws IOException {
        try (PDDocument pdf = new PDDocument()) {
            PDType1Font font = new PDType1Font(Standard14Fonts.FontName.HELVETICA);
            for (int number = 0; number < PAGES; number++) {
                PDPage page = new PDPage();
                pdf.addPage(page);
                try (PDPageContentStream text = new PDPageContentStream(pdf, page)) {
                    text.beginText();
                    text.setFont(font, 10);
                    text.newLineAtOffset(50, 750);
                    for (int line = 0; line < LINES; line++) {
                        text.showText(line());
                        text.newLineAtOffset(0, -15);
                    }
                    text.endText();
                }
            }
            pdf.save(out);
        }
    }

    private void writeWord(OutputStream out) throws IOException {
        try (XWPFDocument document = new XWPFDocument()) {
            for (int line = 0; line < PAGES * LINES; line++) {
                document.createParagraph().createRun().setText(line());
            }
            document.write(out);
        }
    }

    private void writeExcel(OutputStream out) throws IOException {
        try (XSSFWorkbook workbook = new XSSFWorkbook()) {
            XSSFSheet sheet = workbook.createSheet();
            for (int line = 0; line < PAGES * LINES; line++) {
                sheet.createRow(line).createCell(0).setCellValue(line());
            }
            workbook.write(out);
        }
    }

    private void writeSlides(OutputStream out) throws IOException {
        try (XMLSlideShow show = new XMLSlideShow()) {
            for (int number = 0; number < PAGES; number++) {
                XSLFTextBox box = show.createSlide().createTextBox();
                for (int line = 0; line < LINES; line++) {
                    box.addNewTextParagraph().addNewTextRun().setText(line());
                }
            }
            show.write(out);
        }
    }

    private String line() {
        return words.next(WORDS_IN_A_FILE / PAGES / LINES);
    }
}
