package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.poi.hslf.usermodel.HSLFSlideShow;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormatsTest {
    private static final String OOXML = "application/vnd.openxmlformats-officedocument.";
    private static final Extractor EXTRACTOR = Extractor.create(Limits.builder()
            .textBytes(2_000_000)
            .embeddedDepth(2)
            .otherDownloadBytes(2_000_000)
            .linksPerPage(2)
            .build());

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    static Stream<Arguments> documents() throws IOException {
        return Stream.of(
                arguments("application/pdf", Samples.TITLE, Samples.pdf()),
                arguments("application/msword", Samples.TITLE, Samples.doc()),
                arguments(OOXML + "wordprocessingml.document", Samples.TITLE, Samples.docx()),
                arguments("application/vnd.ms-excel", "", Samples.workbook(new HSSFWorkbook())),
                arguments(OOXML + "spreadsheetml.sheet", "", Samples.workbook(new XSSFWorkbook())),
                arguments("application/vnd.ms-powerpoint", Samples.TEXT, Samples.slides(new HSLFSlideShow())),
                arguments(OOXML + "presentationml.presentation", Samples.TEXT, Samples.slides(new XMLSlideShow())),
                arguments("application/vnd.oasis.opendocument.text", Samples.TITLE, Samples.odt()),
                arguments("application/rtf", Samples.TITLE, Samples.rtf()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("documents")
    void readsADocumentWhateverItIsServedAs(String type, String title, byte[] bytes) throws Exception {
        for (String served : List.of(type, "", "application/octet-stream", "text/html", "text/plain")) {
            RawContent content = RawContent.of("", served, bytes);

            Extraction document = EXTRACTOR.extract(content);

            assertThat(EXTRACTOR.runsInProcess(content)).isFalse();
            assertThat(document.mediaType()).isEqualTo(type);
            assertThat(document.title()).isEqualTo(title);
            assertThat(document.text()).contains(Samples.TEXT);
            assertThat(document.links().targets()).containsExactly(Samples.LINK);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "xz"})
    void readsEveryPartOfACompressedFileWhateverFollows(String method) throws Exception {
        byte[] parts = ArrayUtils.addAll(Samples.compressed(method, "Monday "), Samples.compressed(method, "Tuesday"));

        for (String tail : List.of("", "\0".repeat(511), "junk\n")) {
            assertThat(read("", ArrayUtils.addAll(parts, tail.getBytes(UTF_8))).text())
                    .isEqualTo("Monday Tuesday");
        }
    }

    @Test
    void readsACompressedFileUpToItsCut() throws Exception {
        String numbers = IntStream.range(0, 2_000).mapToObj(Integer::toString).collect(Collectors.joining(" "));
        byte[] whole = Samples.compressed("gz", numbers);

        String text = read("", Arrays.copyOf(whole, whole.length - 50)).text();

        assertThat(text).contains(" 1900 ");
        assertThat(numbers).startsWith(text);
    }

    @Test
    void givesPropertiesPlainNames() throws Exception {
        Extraction pdf = read("a.pdf", Samples.pdf());

        assertThat(pdf.date()).contains(Samples.DATE);
        assertThat(pdf.metadata().asMap()).containsOnlyKeys("author", "subject", "keywords", "modified", "pages");
        for (Extraction document : List.of(pdf, read("a.docx", Samples.docx()))) {
            assertThat(document.metadata().all("author")).containsExactly(Samples.AUTHOR);
            assertThat(document.metadata().all("subject")).containsExactly("Benefits");
            assertThat(document.metadata().all("keywords")).containsExactly("leave, pay");
        }
    }

    @Test
    void ignoresADateThatWasNeverSet() throws Exception {
        Extraction document = read("a.doc", Samples.doc());

        assertThat(document.date()).isEmpty();
        assertThat(document.metadata().asMap()).containsOnlyKeys("author");
    }

    @Test
    void readsMailPastABadAttachment() throws Exception {
        Extraction mail = read(
                "a.eml",
                Samples.mail(List.of(
                        Map.entry("broken.docx", Arrays.copyOf(Samples.docx(), 600)),
                        Map.entry("locked.pdf", Samples.encryptedPdf("secret")),
                        Map.entry("note.txt", "enclosed naïve".getBytes(UTF_8)))));

        assertThat(mail.title()).isEqualTo(Samples.TITLE);
        assertThat(mail.date()).contains(Samples.DATE);
        assertThat(mail.metadata().all("to")).containsExactly("bob@example.com");
        assertThat(mail.text()).contains(Samples.TEXT + " in Łódź", "locked.pdf", "enclosed naïve");
    }

    @Test
    void readsTheBodyOfAMailAtTheDepthLimitOnce() throws Exception {
        byte[] mail = """
                From: ann@example.com
                Subject: Both ways
                MIME-Version: 1.0
                Content-Type: multipart/alternative; boundary=part

                --part
                Content-Type: text/plain

                naïve
                --part
                Content-Type: text/html

                <p>naïve</p>
                --part--
                """.getBytes(UTF_8);
        byte[] inner = Samples.zip(List.of(Map.entry("a.eml", mail)));

        assertThat(read("a.zip", Samples.zip(List.of(Map.entry("b.zip", inner))))
                        .text())
                .containsOnlyOnce("naïve");
    }

    @Test
    void readsOutlookMessagesAndMailboxes() throws Exception {
        Extraction message = read("a.msg", Samples.msg());

        assertThat(message.title()).isEqualTo(Samples.TITLE);
        assertThat(message.text()).contains(Samples.TEXT, "enclosed");
        assertThat(read("a.mbox", Samples.mbox()).text()).contains(Samples.TEXT);
    }

    @Test
    void keepsEveryByteOfTheMailsInAMailbox() throws Exception {
        String mail = """
                From ann@example.com Tue Mar  5 10:20:30 2024
                From: ann@example.com
                Content-Type: text/plain; charset=utf-8

                %s

                """;
        String mailbox = mail.formatted("семья") + mail.formatted("“Álvaro”");

        assertThat(read("a.mbox", mailbox.getBytes(UTF_8)).text().lines()).contains("семья", "“Álvaro”");
    }

    @Test
    void readsAMailToThousands() throws Exception {
        String mail = "From: ann@example.com\nTo: " + "somebody@example.com,\n ".repeat(5_000) + "bob\n\nHello";

        assertThat(read("a.eml", mail.getBytes(UTF_8)).text()).isEqualTo("Hello");
    }

    @Test
    void readsXmlWithoutItsExternalEntities(@TempDir Path folder) throws Exception {
        Path other = Files.writeString(folder.resolve("other.txt"), "elsewhere");
        String xml = "<?xml version='1.0'?><!DOCTYPE r [<!ENTITY e SYSTEM '" + other.toUri() + "'>]>"
                + "<r><a>one</a><b>two</b>&e;</r>";

        assertThat(read("a.xml", xml.getBytes(UTF_8)).text()).isEqualTo("one two");
    }

    @Test
    void readsLargeXmlAlikeOnEveryJava() throws Exception {
        String xml = "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e 'x'>]>" + "<a>".repeat(200) + "&e;".repeat(3_000)
                + "&amp;".repeat(110_000) + "</a>".repeat(200);

        assertThat(read("a.xml", xml.getBytes(UTF_8)).text()).hasSize(113_000);
    }

    @Test
    void readsArchivesToTheDepthLimit() throws Exception {
        byte[] third = Samples.zip(List.of(Map.entry("c.txt", "third".getBytes(UTF_8))));
        byte[] second = Samples.zip(List.of(Map.entry("b.docx", Samples.docx()), Map.entry("c.zip", third)));
        byte[] first =
                Samples.zip(List.of(Map.entry("b.zip", second), Map.entry("a.html", "<p>first".getBytes(UTF_8))));

        assertThat(read("a.zip", first).text())
                .contains("first", "b.docx", Samples.TEXT)
                .doesNotContain("third");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "IBM437"})
    void readsTheNamesInAnArchive(Charset charset) throws Exception {
        byte[] zip = Samples.zip(List.of(Map.entry("Größe.txt", new byte[0])), charset);

        assertThat(read("a.zip", zip).text()).isEqualTo("Größe.txt");
    }

    @Test
    void readsALongAttachmentInUtf8() throws Exception {
        byte[] text = ("a ".repeat(40_000) + "a" + "é".repeat(5_300_000)).getBytes(UTF_8);

        assertThat(read("a.zip", Samples.zip(List.of(Map.entry("a.txt", text)))).text())
                .endsWith("éé");
    }

    @Test
    void cutsAnArchiveThatInflatesHugely() throws Exception {
        byte[] words =
                Samples.zip(List.of(Map.entry("a.txt", "word ".repeat(3_000_000).getBytes(UTF_8))));
        byte[] zeros = Samples.zip(List.of(
                Map.entry("a.txt", "before".getBytes(UTF_8)),
                Map.entry("zeros", new byte[21_000_000]),
                Map.entry("b.txt", "after".getBytes(UTF_8))));

        assertThat(read("a.zip", words).text().length()).isBetween(1_999_999, 2_000_000);
        assertThat(read("a.zip", zeros).text()).contains("before").doesNotContain("after");
    }

    @Test
    void refusesAFileWithTooManyLinks() throws Exception {
        byte[] page = "<html><a href=1>1</a><a href=2>2</a><a href=3>3</a>".getBytes(UTF_8);
        byte[] zip = Samples.zip(List.of(Map.entry("a.html", page)));

        assertThatThrownBy(() -> read("a.zip", zip)).hasMessageContaining("linksPerPage (2)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif", "bmp", "tiff"})
    void readsOnlyThePropertiesOfAnImage(String format) throws Exception {
        Extraction image = read("", Samples.image(format));

        assertThat(image.mediaType()).isEqualTo("image/" + format);
        assertThat(image.text()).isEmpty();
        assertThat(image.metadata().first("width")).contains("3");
    }

    @Test
    void findsNoTextInAnUnknownOrEmptyFile() throws Exception {
        byte[] noise = new byte[1000];
        new Random(1).nextBytes(noise);

        assertThat(read("noise", noise).text()).isEmpty();
        assertThat(read("empty.pdf", new byte[0]).text()).isEmpty();
    }

    @Test
    void aCorruptPdfIsToldFromAnEncryptedOneWithinASmallHeap() {
        byte[] pdf = Arrays.copyOf("%PDF-1.7\n".getBytes(UTF_8), 20 << 20);
        try (Extractor small = Extractor.create(
                Limits.builder().extractionMemoryBytes(64 << 20).build())) {
            assertThatThrownBy(() -> small.extract(RawContent.of("a.pdf", "", pdf)))
                    .hasMessageContaining("corrupt");
        }
    }

    @Test
    void refusesCorruptFiles() {
        assertThatThrownBy(() -> read("a.pdf", Arrays.copyOf(Samples.pdf(), 40)))
                .hasMessageContaining("corrupt");
        assertThatThrownBy(() -> read("a.doc", Arrays.copyOf(Samples.doc(), 900)))
                .hasMessageContaining("corrupt");
        assertThatThrownBy(() -> read("a.docx", Arrays.copyOf(Samples.docx(), 600)))
                .hasMessageContaining("corrupt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "application/octet-stream", "application/x-download", "application/pdf", "nonsense"})
    void treatsHtmlAsHtmlWhateverItIsServedAs(String served) throws Exception {
        byte[] html = "<!DOCTYPE html><meta name=robots content=noindex><p>page".getBytes(UTF_8);
        RawContent content = RawContent.of("", served, html);

        assertThat(EXTRACTOR.runsInProcess(content)).isTrue();
        assertThat(EXTRACTOR.extract(content).metadata().first("robots")).contains("noindex");
    }

    @Test
    void goesByTheNameWhenTheBytesCouldBeEither() throws Exception {
        byte[] bytes = "some <b>bold</b> words".getBytes(UTF_8);

        assertThat(read("PAGE.HTM", bytes).text()).isEqualTo("some bold words");
        assertThat(read("invoice#7.html", bytes).text()).isEqualTo("some bold words");
        assertThat(read("notes.txt", bytes).text()).isEqualTo("some <b>bold</b> words");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "From: Ann\nTo: Bob\nSubject: Lunch\nAt noon",
                "MZ Holdings",
                "x^2 is a square",
                "Such files start with %PDF-1.4",
                "<h1>Usage</h1> List<String>"
            })
    void readsATextFileHoweverItStarts(String text) throws Exception {
        byte[] bytes = text.getBytes(UTF_8);

        assertThat(read("NOTES.TXT", bytes).text()).isEqualTo(text);
        assertThat(read("a.zip", Samples.zip(List.of(Map.entry("a.md", bytes)))).text())
                .isEqualTo("a.md\n" + text);
    }

    @Test
    void readsADocumentThatIsNamedAsText() throws Exception {
        byte[] zip = Samples.zip(List.of(Map.entry("a.txt", Samples.docx())));

        assertThat(read("a.txt", Samples.pdf()).text()).contains(Samples.TEXT);
        assertThat(read("a.zip", zip).text()).contains(Samples.TEXT);
    }

    private static Extraction read(String name, byte[] bytes) throws Exception {
        return EXTRACTOR.extract(RawContent.of(name, "", bytes));
    }
}
