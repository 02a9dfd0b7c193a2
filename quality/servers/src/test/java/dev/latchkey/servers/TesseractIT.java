package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Section;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.file.FileFetcher;
import dev.latchkey.limits.Limits;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.ocr.Tesseract;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TesseractIT {
    private static final String LEAVE = "Parental leave lasts six months";
    private static final String LETTER = """
            The board has agreed to the merger with our largest
            supplier, and asks every department to keep this infor-
            mation to itself until the contract has been signed by
            both parties and the regulator has given its approval.""";

    @TempDir
    Path folder;

    @Test
    void readsImagesAndOnlyThosePagesThatHaveNoText() throws Exception {
        Tesseract tesseract = counted().languages("eng", "deu").maxPages(2).build();
        try (Extractor extractor = Extractor.create(
                Limits.defaults(),
                ExtractionRules.builder().ocr(tesseract).password("/", "secret").build())) {
            Extraction mixed = read(
                    extractor,
                    new Paper()
                            .scanned("First page")
                            .typed("Second page")
                            .scanned("Third page")
                            .protectedBy("secret")
                            .toPdf());
            assertThat(mixed.text()).isEqualTo("First page\nSecond page\nThird page");
            assertThat(mixed.sections())
                    .map(section -> section.place().orElseThrow())
                    .containsExactly(Section.Place.page(1), Section.Place.page(2), Section.Place.page(3));
            assertThat(mixed.truncated()).isFalse();
            assertThat(read(extractor, new Paper().typed(LEAVE).typed("").toPdf())
                            .text())
                    .isEqualTo(LEAVE);
            assertThat(scans()).isEqualTo(2);

            for (String format : List.of("png", "jpeg", "gif", "bmp")) {
                assertThat(read(extractor, Paper.image(format, "Grüße aus Köln"))
                                .text())
                        .as(format)
                        .isEqualTo("Grüße aus Köln");
            }
            assertThat(read(extractor, new Paper().scanned(LETTER).turned(180).toPdf())
                            .text())
                    .contains("merger", "information");

            Extraction fax = read(extractor, Paper.fax("First page", "Second page", "Third page"));
            assertThat(fax.text()).isEqualTo("First page\nSecond page");
            assertThat(fax.truncated()).isTrue();

            byte[] whole = Paper.image("png", LEAVE);
            Arrays.fill(whole, 100, 400, (byte) 1);
            assertThat(read(extractor, whole).truncated()).isTrue();
        }
    }

    @Test
    void scansTheSameBytesOnceAndErasesTheirText() throws Exception {
        Path files = Files.createDirectory(folder.resolve("files"));
        Path scan = Files.write(
                files.resolve("scan.pdf"), new Paper().scanned(LETTER).toPdf());
        Files.write(files.resolve("photo.PNG"), Paper.image("png", LEAVE));
        Files.copy(files.resolve("photo.PNG"), files.resolve("copy.png"));
        try (Appliance appliance = applianceOn(files).build()) {
            appliance.crawlOnce();
            assertThat(found(appliance, "merger OR parental")).isEmpty();
        }

        ExtractionRules rules = ExtractionRules.builder().ocr(counted().build()).build();
        for (String version : List.of("1", "2")) {
            try (Appliance appliance = applianceOn(files)
                    .extraction(rules)
                    .hook(version, Optional::of)
                    .build()) {
                assertThat(appliance.crawlOnce().indexed()).isEqualTo(3);
                assertThat(found(appliance, "merger OR parental"))
                        .containsExactlyInAnyOrder("scan.pdf", "photo.PNG", "copy.png");
            }
        }
        assertThat(scans()).isEqualTo(2);
        assertThat(contentOf(folder.resolve("data/scans"))).contains("merger");

        try (Appliance withoutOcr = Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("data")))
                .build()) {
            withoutOcr.erase(scan.toUri().toString());
        }
        assertThat(contentOf(folder.resolve("data"))).doesNotContain("merger").contains("Parental");
    }

    @Test
    void aScanThatOutlastsItsLimitIsEndedAndCostsOnlyTheScannedText() throws Exception {
        Tesseract hanging =
                wrapped("exec sleep 600").timeLimit(Duration.ofSeconds(1)).build();
        try (Extractor extractor = Extractor.create(
                Limits.defaults(), ExtractionRules.builder().ocr(hanging).build())) {
            Extraction extraction =
                    read(extractor, new Paper().typed(LEAVE).scanned(LETTER).toPdf());

            assertThat(extraction.text()).isEqualTo(LEAVE);
            assertThat(extraction.truncated()).isTrue();
            assertThat(ProcessHandle.current().descendants())
                    .noneMatch(process -> process.info().command().orElse("").endsWith("sleep"));
        }
    }

    /** The program holds a pipe open, which ends when it does. */
    @Test
    void theProgramOutlivesNeitherAKilledChildNorTheExtractor() throws Exception {
        List<Path> pipes = List.of(folder.resolve("first"), folder.resolve("second"));
        assertThat(new ProcessBuilder("mkfifo", "first", "second")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Tesseract hanging = wrapped("if mkdir ran; then exec 3>first; else exec 3>second; fi\n"
                        + "until [ -s \"${1%/*}/program\" ]; do :; done\necho $PPID >&3\nexec sleep 600")
                .build();
        byte[] image = Paper.image("png", LEAVE);
        Extractor extractor = Extractor.create(
                Limits.defaults(), ExtractionRules.builder().ocr(hanging).build());
        try {
            CompletableFuture<ExtractionException> failure = CompletableFuture.supplyAsync(
                    () -> catchThrowableOfType(ExtractionException.class, () -> read(extractor, image)));
            try (BufferedReader first = Files.newBufferedReader(pipes.get(0))) {
                ProcessHandle.of(Long.parseLong(first.readLine())).orElseThrow().destroyForcibly();
                assertThat(first.readLine()).isNull();
            }
            try (BufferedReader second = Files.newBufferedReader(pipes.get(1))) {
                assertThat(second.readLine()).isNotNull();
                extractor.close();
                assertThat(second.readLine()).isNull();
            }
            assertThat(failure.get().localFault()).isPresent();
        } finally {
            extractor.close();
        }
    }

    @Test
    void aProgramThatIsBrokenIsAFaultOfTheMachineAndNothingIsKeptOfIt() throws Exception {
        Tesseract once = wrapped("if mkdir ran; then exit 1; fi").build();
        byte[] image = Paper.image("png", LEAVE);
        try (Extractor extractor = Extractor.create(
                Limits.defaults(), ExtractionRules.builder().ocr(once).build())) {
            assertThat(catchThrowableOfType(ExtractionException.class, () -> read(extractor, image))
                            .localFault())
                    .isPresent();
            assertThat(read(extractor, image).text()).isEqualTo(LEAVE);
        }
    }

    @Test
    void aMissingLanguageIsNamedWithThoseThatAreInstalled() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Tesseract.of("eng", "klingon"))
                .withMessageContainingAll("no language \"klingon\"", "deu");
    }

    @Test
    void theCommandScansAndRemembersTo() throws Exception {
        byte[] image = Paper.image("png", "Grüße aus Köln");
        try (TestSite site = TestSite.start().page("/", "<a href=scan.png>A letter</a>")) {
            site.on("/scan.png", exchange -> TestSite.reply(exchange, 200, image, "Content-Type: image/png"));

            assertThat(latchkey("crawl", site.url("/"), "--ocr", "--ocr-language", "eng,deu"))
                    .contains("\"indexed\":2");
            assertThat(latchkey("crawl", site.url("/"))).contains("\"unchanged\":2");
            assertThat(latchkey("search", "aus")).contains("scan.png");
        }
    }

    private String latchkey(String... words) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", System.getProperty("latchkey.jar")));
        command.addAll(List.of(words));
        command.addAll(List.of("--json", "--data", folder.resolve("data").toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private ApplianceBuilder applianceOn(Path files) {
        return Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("data")))
                .startAt(files)
                .fetcher(FileFetcher.below(files).access(Access.PUBLIC));
    }

    private static List<String> found(Appliance appliance, String query) {
        return appliance.search(SearchRequest.of(query).withDuplicates(), Identity.anonymous()).hits().stream()
                .map(Hit::title)
                .toList();
    }

    private static Extraction read(Extractor extractor, byte[] bytes) throws ExtractionException, InterruptedException {
        return extractor.extract(RawContent.of("", "", bytes), Url.of("docs://files/scan"));
    }

    private Tesseract.Builder counted() throws IOException {
        return wrapped("echo >>scans");
    }

    private int scans() throws IOException {
        return Files.readAllLines(folder.resolve("scans")).size();
    }

    /** The real program, after some lines of shell that run in the test's folder for each page. */
    private Tesseract.Builder wrapped(String lines) throws IOException {
        Path script = folder.resolve("tesseract");
        Files.writeString(
                script,
                "#!/bin/sh\nif [ $# -gt 1 ]; then\ncd '" + folder + "'\n" + lines + "\nfi\nexec tesseract \"$@\"\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        return Tesseract.builder().program(script);
    }

    private static String contentOf(Path data) throws IOException {
        StringBuilder content = new StringBuilder();
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                content.append(Files.readString(file, ISO_8859_1));
            }
        }
        return content.toString();
    }
}
