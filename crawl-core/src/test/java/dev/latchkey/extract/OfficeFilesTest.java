package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.healthmarketscience.jackcess.ColumnBuilder;
import com.healthmarketscience.jackcess.DataType;
import com.healthmarketscience.jackcess.Database;
import com.healthmarketscience.jackcess.DatabaseBuilder;
import com.healthmarketscience.jackcess.TableBuilder;
import dev.latchkey.limits.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextBox;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openxmlformats.schemas.wordprocessingml.x2006.main.CTStyle;

class OfficeFilesTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());
    private static final List<String> CHAPTERS =
            List.of("[Leave] Leave|Ask early.", "[Leave, Parents] Parents|the form");
    private static final List<String> SHEETS = List.of("SHEET Boats [Boats] Boats|skiff", "SHEET Crew [Crew] Crew|Ann");

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @Test
    void dividesWordOpenDocumentAndEpubByTheirHeadingsAndTakesTheFirstForATitle() throws Exception {
        byte[] odt = openDocument("text", """
                <text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>
                <text:h text:outline-level='1'>Leave</text:h><text:p>Ask<text:s/><text:span>ear</text:span>ly.</text:p>
                <text:h text:outline-level='2'>Parents</text:h><text:p><text:a xlink:href='%s'>the form</text:a></text:p>
                """.formatted(Samples.LINK));

        for (byte[] bytes : List.of(docx(), strict(docx()), odt, epub())) {
            Extraction file = read("", bytes);

            assertThat(Sections.of(file)).isEqualTo(CHAPTERS);
            assertThat(file.title()).isEqualTo("Leave");
            assertThat(file.links().texts()).containsExactly(Map.entry(Samples.LINK, "the form"));
        }
        assertThat(read("", epub()).language()).contains("de");
    }

    @Test
    void keepsAFootnoteApartFromTheWordBeforeIt() throws Exception {
        byte[] odt = openDocument("text", """
                <text:p>leave<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>paid</text:p>\
                </text:note-body></text:note></text:p>""");

        assertThat(read("", odt).text()).isEqualTo("leave paid");
    }

    @Test
    void namesEachSheetButTakesNoneForATitle() throws Exception {
        String sheet = "<table:table table:name='%s'><table:table-row><table:table-cell><text:p>%s</text:p>"
                + "</table:table-cell></table:table-row></table:table>";
        byte[] ods = openDocument("spreadsheet", sheet.formatted("Boats", "skiff") + sheet.formatted("Crew", "Ann"));
        byte[] xlsx = workbook(new XSSFWorkbook());

        for (byte[] bytes : List.of(xlsx, strict(xlsx), workbook(new HSSFWorkbook()), ods)) {
            assertThat(Sections.of(read("", bytes))).isEqualTo(SHEETS);
            assertThat(read("", bytes).title()).isEmpty();
        }
    }

    @Test
    void readsTheDatesOfAStrictWorkbook() throws Exception {
        byte[] dated = rewritten(
                workbook(new XSSFWorkbook()),
                xml -> xml.replaceAll(" t=\"s\"([^>]*)><v>0<", " t=\"d\"$1><v>2024-03-05<"));

        assertThat(read("a.xlsx", strict(dated)).text()).isEqualTo("Boats\n2024-03-05\nCrew\nAnn");
    }

    @Test
    void numbersSlidesAsTheyAreShownAndFindsTheirTitles() throws Exception {
        byte[] deck;
        try (XMLSlideShow show = new XMLSlideShow()) {
            for (int number = 2; number <= 12; number++) {
                slide(show, "Topic " + number);
            }
            show.setSlideOrder(slide(show, "Topic 1"), 0);
            deck = Samples.bytes(show::write);
        }

        for (byte[] bytes : List.of(deck, strict(deck))) {
            Extraction file = read("a.pptx", bytes);

            assertThat(file.title()).isEqualTo("Topic 1");
            assertThat(Sections.of(file))
                    .isEqualTo(IntStream.rangeClosed(1, 12)
                            .boxed()
                            .flatMap(n ->
                                    List.of("SLIDE " + n + " [] Draft", "SLIDE " + n + " [Topic " + n + "] Topic " + n)
                                            .stream())
                            .toList());
        }
    }

    @Test
    void numbersTheSlidesOfOpenDocument() throws Exception {
        String frame =
                "<draw:frame presentation:class='%s'><draw:text-box><text:p>%s</text:p></draw:text-box></draw:frame>";
        Extraction odp = read(
                "",
                openDocument(
                        "presentation",
                        "<draw:page>" + frame.formatted("title", "Outlook") + frame.formatted("outline", "Rising")
                                + "</draw:page><draw:page/><draw:page>" + frame.formatted("", "Thanks")
                                + "</draw:page>"));

        assertThat(odp.title()).isEqualTo("Outlook");
        assertThat(Sections.of(odp)).containsExactly("SLIDE 1 [Outlook] Outlook|Rising", "SLIDE 3 [Thanks] Thanks");
    }

    @Test
    void readsDbaseAndAccessTables(@TempDir Path folder) throws Exception {
        ByteBuffer dbase = ByteBuffer.allocate(76).order(ByteOrder.LITTLE_ENDIAN);
        dbase.put(new byte[] {3, 124, 3, 5}).putInt(1).putShort((short) 65).putShort((short) 10);
        dbase.put(32, "NAME".getBytes(UTF_8)).put(43, (byte) 'C').put(48, (byte) 9);
        dbase.put(64, "\r boathouse\u001A".getBytes(UTF_8));
        Path access = folder.resolve("a.accdb");
        try (Database database = DatabaseBuilder.create(Database.FileFormat.V2010, access.toFile())) {
            new TableBuilder("Places")
                    .addColumn(new ColumnBuilder("Name", DataType.TEXT))
                    .toTable(database)
                    .addRow("boathouse");
        }

        assertThat(read("a.dbf", dbase.array()).text()).contains("boathouse");
        assertThat(read("a.accdb", Files.readAllBytes(access)).text()).contains("boathouse");
    }

    @Test
    void takesNoNamesOfPartsForTheTextOfAnIWorkFile() throws Exception {
        byte[] pages = Samples.zip(List.of(
                Map.entry("Index/Document.iwa", new byte[] {0, 1, 2}),
                Map.entry("Data/image-12.png", Samples.image("png")),
                Map.entry("Metadata/BuildVersionHistory.plist", "<plist><array/></plist>".getBytes(UTF_8))));

        for (String name : List.of("a.pages", "a.numbers", "a.key")) {
            assertThat(read(name, pages).text()).isEmpty();
            assertThat(read(name, pages).truncated()).isTrue();
        }
    }

    @Test
    void readsSevenZipAndTarLikeZipWithoutWhatMacOsAdds(@TempDir Path folder) throws Exception {
        byte[] docx = docx();
        byte[] zip = Samples.zip(List.of(Map.entry("a.docx", docx), Map.entry("__MACOSX/._a.docx", new byte[9])));
        byte[] tar = Samples.bytes(out -> {
            try (TarArchiveOutputStream archive = new TarArchiveOutputStream(new GzipCompressorOutputStream(out))) {
                TarArchiveEntry entry = new TarArchiveEntry("a.docx");
                entry.setSize(docx.length);
                archive.putArchiveEntry(entry);
                archive.write(docx);
                archive.closeArchiveEntry();
            }
        });
        Path sevenZip = folder.resolve("a.7z");
        try (SevenZOutputFile archive = new SevenZOutputFile(sevenZip.toFile())) {
            SevenZArchiveEntry entry = new SevenZArchiveEntry();
            entry.setName("a.docx");
            entry.setLastModifiedTime(FileTime.from(Samples.DATE));
            archive.putArchiveEntry(entry);
            archive.write(docx);
            archive.closeArchiveEntry();
        }

        for (byte[] bytes : List.of(zip, tar, Files.readAllBytes(sevenZip))) {
            Extraction archive = read("", bytes);

            assertThat(archive.text()).isEqualTo("a.docx\nLeave\nAsk early.\nParents\nthe form");
            assertThat(archive.title()).isEmpty();
            assertThat(Sections.of(archive)).contains("[a.docx, Leave, Parents] Parents|the form");
        }
    }

    @Test
    void leavesOutTheLockFilesInAnArchive() throws Exception {
        byte[] owner = {3, 'A', 'n', 'n'};
        byte[] zip = Samples.zip(List.of(
                Map.entry("hr/~$a.docx", owner), Map.entry(".~lock.a.odt#", owner), Map.entry("hr/a.docx", docx())));

        Extraction archive = read("a.zip", zip);

        assertThat(archive.text()).startsWith("hr/a.docx");
        assertThat(archive.truncated()).isFalse();
    }

    /** Its title is drawn after its other text. */
    private static XSLFSlide slide(XMLSlideShow show, String title) {
        XSLFSlide slide = show.createSlide();
        slide.createTextBox().setText("Draft");
        XSLFTextBox box = slide.createTextBox();
        box.setPlaceholder(Placeholder.TITLE);
        box.setText(title);
        return slide;
    }

    private static byte[] docx() throws IOException {
        try (XWPFDocument document = new XWPFDocument()) {
            document.getProperties().getCoreProperties().setTitle("Document1");
            heading(document, 1, "Leave");
            document.createParagraph().createRun().setText("Ask early.");
            heading(document, 2, "Parents");
            document.createParagraph().createHyperlinkRun(Samples.LINK).setText("the form");
            return Samples.bytes(document::write);
        }
    }

    /** Word translates a style's id, but not its name. */
    private static void heading(XWPFDocument document, int level, String words) {
        CTStyle style = CTStyle.Factory.newInstance();
        style.setStyleId("berschrift" + level);
        style.addNewName().setVal("heading " + level);
        document.createStyles().addStyle(new XWPFStyle(style));
        XWPFParagraph paragraph = document.createParagraph();
        paragraph.setStyle(style.getStyleId());
        paragraph.createRun().setText(words);
    }

    private static byte[] workbook(Workbook workbook) throws IOException {
        try (workbook) {
            workbook.createSheet("Boats").createRow(0).createCell(0).setCellValue("skiff");
            workbook.createSheet("Crew").createRow(0).createCell(0).setCellValue("Ann");
            workbook.getSheet("Crew").getFooter().setCenter("&\"Arial,Bold\"&12&P");
            return Samples.bytes(workbook::write);
        }
    }

    private static byte[] openDocument(String kind, String body) throws IOException {
        StringBuilder content =
                new StringBuilder("<office:document-content xmlns:xlink='http://www.w3.org/1999/xlink'");
        for (String prefix : List.of("office", "text", "table", "draw", "presentation")) {
            String name = prefix.equals("draw") ? "drawing" : prefix;
            content.append(" xmlns:%s='urn:oasis:names:tc:opendocument:xmlns:%s:1.0'".formatted(prefix, name));
        }
        content.append("><office:body>").append(body).append("</office:body></office:document-content>");
        return Samples.zip(List.of(
                part("mimetype", "application/vnd.oasis.opendocument." + kind),
                part("content.xml", content.toString())));
    }

    private static byte[] epub() throws IOException {
        return Samples.zip(List.of(
                part("mimetype", "application/epub+zip"),
                part(
                        "META-INF/container.xml",
                        "<container><rootfiles><rootfile full-path='a.opf'/></rootfiles></container>"),
                part("a.opf", """
                        <package xmlns='http://www.idpf.org/2007/opf' xmlns:dc='http://purl.org/dc/elements/1.1/'>
                        <metadata><dc:title>Unknown</dc:title><dc:language>de</dc:language></metadata>
                        <manifest><item id='a' href='a.xhtml' media-type='application/xhtml+xml'/></manifest>
                        <spine><itemref idref='a'/></spine></package>"""),
                part("a.xhtml", """
                        <html xmlns='http://www.w3.org/1999/xhtml'><body><h1>Leave</h1><p>Ask <a href='b.xhtml'>early</a>.</p>
                        <h2>Parents</h2><p><a href='%s'>the form</a></p></body></html>""".formatted(Samples.LINK))));
    }

    private static Map.Entry<String, byte[]> part(String name, String content) {
        return Map.entry(name, content.getBytes(UTF_8));
    }

    private static byte[] strict(byte[] transitional) throws IOException {
        return rewritten(
                transitional,
                xml -> xml.replaceAll(
                                "http://schemas.openxmlformats.org/(officeDocument|\\w+ml)/2006/",
                                "http://purl.oclc.org/ooxml/$1/")
                        .replace("/extended-properties", "/extendedProperties"));
    }

    private static byte[] rewritten(byte[] zip, UnaryOperator<String> change) throws IOException {
        List<Map.Entry<String, byte[]>> parts = new ArrayList<>();
        try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip))) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                String content = change.apply(new String(in.readAllBytes(), ISO_8859_1));
                parts.add(Map.entry(entry.getName(), content.getBytes(ISO_8859_1)));
            }
        }
        return Samples.zip(parts);
    }

    private static Extraction read(String name, byte[] bytes) throws Exception {
        return EXTRACTOR.extract(RawContent.of(name, "", bytes));
    }
}
