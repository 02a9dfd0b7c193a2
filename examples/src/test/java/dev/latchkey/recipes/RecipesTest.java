package dev.latchkey.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.demo.Intranet;
import dev.latchkey.fixture.TopicEmbedder;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesTest {
    @Test
    void quickStartFindsWhatAnnMayRead(@TempDir Path folder) throws IOException {
        try (Intranet intranet = Intranet.start()) {
            assertThat(outputOf(QuickStart::main, intranet.url(), folder.toString()))
                    .hasLineCount(4)
                    .contains("Open HR cases", "Holiday calendar", "Request form");
        }
    }

    @Test
    void putDocumentsHidesWhatPatIsDenied() {
        assertThat(outputOf(PutDocuments::main).lines()).containsExactly("<b>Salaries</b> are paid monthly");
    }

    @Test
    void eraseADocumentListsItAndThenErasesIt() {
        assertThat(outputOf(EraseADocument::main).lines()).containsExactly("docs://files/hr/pat host", "1");
    }

    @Test
    void protectedFilesSaysWhyAFileHasNoText() {
        try (TestSite site =
                TestSite.start().page("/Plan.pfile", ".pfile\0", "Content-Type: application/octet-stream")) {
            assertThat(outputOf(ProtectedFiles::main, site.url("/Plan.pfile")).lines())
                    .containsExactly("Plan.pfile: the file is protected by rights management");
        }
    }

    @Test
    void runAConnectorFindsAnnsOwnTicket() {
        assertThat(outputOf(RunAConnector::main).lines()).containsExactly("Ticket 1");
    }

    @Test
    void downloadSideBySideIndexesEachFile() {
        assertThat(outputOf(DownloadSideBySide::main).lines()).containsExactly("3 files indexed");
    }

    @Test
    void readAFileGivesItsTitleAndHeadings() {
        assertThat(outputOf(ReadAFile::main).lines()).containsExactly("Leave", "[Leave]", "[Leave, Parents]", "да");
    }

    @Test
    void tuneTheCrawlReportsEachUrl() throws IOException {
        try (Intranet intranet = Intranet.start()) {
            assertThat(outputOf(TuneTheCrawl::main, intranet.url()))
                    .contains("excluded " + intranet.url() + "request-form.docx: it matches line 2", "5 indexed");
        }
    }

    @Test
    void nameTheMainTextCrawlsPagesThatItsSelectorsDoNotMatch() throws IOException {
        try (Intranet intranet = Intranet.start()) {
            assertThat(outputOf(NameTheMainText::main, intranet.url())).contains("6 indexed");
        }
    }

    @Test
    void inheritedAclsExplainsAsTheManualShows() throws IOException {
        String explanation = outputOf(InheritedAcls::main);

        assertThat(explanation).startsWith("PERMIT");
        assertThat(Files.readString(Path.of("../docs/security.md"))).contains("```\n" + explanation + "```");
    }

    @Test
    void flexibleAuthorizationShowsWhatTheRowsPermit() {
        assertThat(outputOf(FlexibleAuthorization::main))
                .contains("user ann: SEARCH \"plan\" showed [https://wiki.example.com/plan, crm://accounts/ann/plan]");
    }

    @Test
    void keepFreshCrawlsInTheBackground() throws Exception {
        try (Intranet intranet = Intranet.start()) {
            assertThat(outputOf(KeepFresh::main, intranet.url())).startsWith("indexed " + intranet.url());
        }
    }

    @Test
    void readFeedsAppliesWhatItWrote(@TempDir Path folder) {
        assertThat(outputOf(ReadFeeds::main, folder.toString()).lines())
                .containsExactly("COMPLETED", "https://crm.example.com/accounts/1");
    }

    @Test
    void extendTheAnalysisFindsAnIrregularFormAndKeepsAName() {
        assertThat(outputOf(ExtendTheAnalysis::main).lines())
                .containsExactly("mouse: [Two <b>mice</b> for Windows]", "window: [Close the <b>window</b>]");
    }

    @Test
    void tuneTheRankingPrintsWhatTheManualShows() throws IOException {
        assertThat(Files.readString(Path.of("../docs/tuning.md")))
                .contains("```text\n" + outputOf(TuneTheRanking::main) + "```");
    }

    @Test
    void anAssistantPrintsWhatTheManualShows() throws IOException {
        assertThat(Files.readString(Path.of("../docs/passages.md")))
                .contains("```text\n" + outputOf(AnAssistant::main).strip() + "\n```");
    }

    @Test
    void findByMeaningNeedsNoWordOfTheQuestion() {
        assertThat(outputOf(args -> FindByMeaning.run(new TopicEmbedder("car vehicle")))
                        .lines())
                .containsExactly("Book a vehicle at the front desk.");
    }

    @Test
    void collapseCopiesShowsTheCanonicalPage() {
        assertThat(outputOf(CollapseCopies::main).lines()).containsExactly("https://example.com/kettle and 2 copies");
    }

    @Test
    void refineASearchSortsByPrice() {
        assertThat(outputOf(RefineASearch::main).lines())
                .containsExactly(
                        "https://shop.example.com/desks/2",
                        "https://shop.example.com/desks/1",
                        "[Count[value=shop.example.com, documents=2]]");
    }

    @Test
    void testPatternsNamesTheDecidingLine() {
        assertThat(outputOf(TestPatterns::main).lines())
                .containsExactly("false", "matches line 2 of the do-not-crawl list, \"/archive/\"", "true");
    }

    @Test
    void askWhyPrintsWhatTheManualShows() throws IOException {
        assertThat(Files.readString(Path.of("../docs/why.md"))).contains(outputOf(AskWhy::main));
    }

    @Test
    void reportSearchesCountsAQueryWithNoHit() {
        assertThat(outputOf(ReportSearches::main).lines()).containsExactly("2 car park");
    }

    @Test
    void importAnExportCrawlsItsStartUrl(@TempDir Path exported) throws IOException {
        try (TestSite site = TestSite.start().page("/", "home")) {
            Path export = Files.writeString(
                    exported.resolve("export.xml"),
                    "<eef><config><globalparams><start_urls>" + site.url("/")
                            + "</start_urls></globalparams></config></eef>");

            assertThat(outputOf(ImportAnExport::main, export.toString(), "0")).contains("Crawler logins", "1 indexed");
        }
    }

    private static String outputOf(ThrowingConsumer<String[]> main, String... args) {
        return PrintedText.of(() -> main.accept(args)).text();
    }
}
