package dev.latchkey.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.PDPageContentStream.AppendMode;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDDocumentOutline;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineItem;
import org.apache.pdfbox.pdmodel.interactive.documentnavigation.outline.PDOutlineNode;
import org.apache.pdfbox.util.Matrix;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PdfTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());

    private final PDDocument document = new PDDocument();

    @BeforeAll
    static void spareTheMachinesFonts() throws IOException {
        BundledFont.install();
    }

    @AfterEach
    void closeDocument() throws IOException {
        document.close();
    }

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ask for our travel reim-   | bursement in time | ask for our travel reimbursement in time | for our travel reim-bursement in time
            use the self-              | service portal    | use the self-service portal   | use the selfservice portal
            a long-                    | term plan         | a longterm plan               | a long-term plan
            long-term, and long-       | term again        | long-term, and long-term again | long-term, and longterm again
            payroll, and pay-          | roll again        | payroll, and payroll again    | ''
            the Anglo-                 | Saxon way         | the Anglo-Saxon way           | the AngloSaxon way
            state-of-the-              | art               | state-of-the-art              | state-of-theart
            """)
    void keepsBothReadingsOfABrokenWordUnlessTheFileSettlesIt(String first, String second, String shown, String other)
            throws Exception {
        page(first, second);

        Extraction pdf = read();

        assertThat(pdf.text()).isEqualTo(shown);
        assertThat(pdf.unquotedText()).isEqualTo(other);
    }

    @Test
    void leavesDashesAndRangesAtALinesEnd() throws Exception {
        page("pages 10-", "12 and so -", "on");

        assertThat(read().text()).isEqualTo("pages 10-\n12 and so -\non");
    }

    @Test
    void givesAWordThatIsBrokenAcrossPagesToTheFirst() throws Exception {
        page("pay-", "roll and reim-");
        page("bursement in time");

        assertThat(Sections.of(read())).containsExactly("PAGE 1 [] payroll and reimbursement", "PAGE 2 [] in time");
    }

    @Test
    void mendsTheWordsOfAnAttachedPdfButNotThoseOfAText() throws Exception {
        page("reim-", "bursement");
        byte[] zip = Samples.zip(List.of(
                Map.entry("a.pdf", Samples.bytes(document::save)),
                Map.entry("b.txt", new byte[] {'a', 'b', '-', '\n', 'c'})));

        assertThat(Sections.of(EXTRACTOR.extract(RawContent.of("a.zip", "", zip))))
                .containsExactly("[a.pdf] a.pdf|reimbursement", "[b.txt] b.txt|ab-|c");
    }

    @ParameterizedTest
    @CsvSource({"90, 0", "180, 0", "270, 0", "0, 90", "0, 180", "0, 270", "0, 45", "90, 90", "90, 270"})
    void readsTextAtAnyAngleBesideUprightText(int pageRotation, int textAngle) throws Exception {
        PDPage page = page("The boathouse opens at six");
        write(page, Matrix.getRotateInstance(Math.toRadians(textAngle), 300, 400), "The harbour closes", "at ten");
        page.setRotation(pageRotation);

        assertThat(read().text().lines())
                .containsExactlyInAnyOrder("The boathouse opens at six", "The harbour closes", "at ten");
    }

    @Test
    void readsTextThatTheWholeDrawingTurns() throws Exception {
        PDPage page = page();
        try (PDPageContentStream content = new PDPageContentStream(document, page, AppendMode.APPEND, false)) {
            content.transform(Matrix.getRotateInstance(Math.PI / 2, 600, 0));
        }
        write(page, Matrix.getTranslateInstance(50, 300), "The harbour closes");

        assertThat(read().text()).isEqualTo("The harbour closes");
    }

    @Test
    void takesItsHeadingsFromItsBookmarks() throws Exception {
        PDPage first = page("1 Leave", "Ask early.");
        page();
        PDPage third = page("Or later.", "1.1 Leave for", "parents", "Sixteen weeks.");
        document.getDocumentCatalog().setDocumentOutline(new PDDocumentOutline());
        bookmark(
                bookmark(document.getDocumentCatalog().getDocumentOutline(), "Leave", first),
                "Leave for parents",
                third);
        document.getDocumentInformation().setTitle("Microsoft Word - leave_v3.doc");
        document.getDocumentCatalog().setLanguage("en-GB");

        Extraction pdf = read();

        assertThat(Sections.of(pdf))
                .startsWith(
                        "PAGE 1 [Leave] 1 Leave|Ask early.",
                        "PAGE 3 [Leave] Or later.",
                        "PAGE 3 [Leave, Leave for parents] 1.1 Leave for|parents|Sixteen weeks.");
        assertThat(pdf.title()).isEqualTo("Leave");
        assertThat(pdf.language())
                .as("English, which programs write by default")
                .isEmpty();
    }

    @Test
    void givesALinkTheWordsUnderIt() throws Exception {
        PDActionURI action = new PDActionURI();
        action.setURI(Samples.LINK);
        PDAnnotationLink link = new PDAnnotationLink();
        link.setRectangle(new PDRectangle(50, 683, 200, 12));
        link.setAction(action);
        page("Fill in", "the leave form", "today").setAnnotations(List.of(link));

        assertThat(read().links().texts()).containsExactly(Map.entry(Samples.LINK, "the leave form"));
    }

    private static PDOutlineItem bookmark(PDOutlineNode parent, String title, PDPage page) {
        PDOutlineItem item = new PDOutlineItem();
        item.setTitle(title);
        item.setDestination(page);
        parent.addLast(item);
        return item;
    }

    private PDPage page(String... lines) throws IOException {
        PDPage page = new PDPage();
        document.addPage(page);
        write(page, Matrix.getTranslateInstance(50, 700), lines);
        return page;
    }

    private void write(PDPage page, Matrix start, String... lines) throws IOException {
        try (PDPageContentStream content = new PDPageContentStream(document, page, AppendMode.APPEND, false)) {
            content.beginText();
            content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 12);
            content.setTextMatrix(start);
            for (String line : lines) {
                content.showText(line);
                content.newLineAtOffset(0, -14);
            }
            content.endText();
        }
    }

    private Extraction read() throws Exception {
        return EXTRACTOR.extract(RawContent.of("a.pdf", "", Samples.bytes(document::save)));
    }
}
