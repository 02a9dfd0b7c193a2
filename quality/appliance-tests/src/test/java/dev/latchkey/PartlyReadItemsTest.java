package dev.latchkey;

import static dev.latchkey.Bodies.SITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.file.FileFetcher;
import dev.latchkey.limits.Limits;
import dev.latchkey.search.Hit;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PartlyReadItemsTest {
    private static final Limits SHORT_TEXTS = Limits.builder().textBytes(20).build();

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void aFeedsReportCountsCutDocumentsAlsoAfterARestart(@TempDir Path folder) throws Exception {
        Appliance appliance = latchkey.open(builder -> builder.follow(SITE).limits(SHORT_TEXTS));
        try (FeedIntake intake = FeedIntake.open(folder, appliance.sources())) {
            intake.await(intake.accept(Bodies.fullFeed(text("short", "pay"), text("long", "pay ".repeat(10)))));
        }

        try (FeedIntake intake = FeedIntake.open(folder, appliance.sources())) {
            assertThat(intake.feeds().get(0).report().orElseThrow())
                    .extracting(PassReport::indexed, PassReport::truncated)
                    .containsExactly(2L, 1L);
        }
    }

    @Test
    void aHookThatBuildsItsDocumentAnewDoesNotLoseTheMark() {
        Appliance appliance = latchkey.open(builder -> builder.limits(SHORT_TEXTS)
                .connector("it", (checkpoint, out) -> out.emit(text("long", "pay ".repeat(10))))
                .hook(given -> Optional.of(Document.builder(given.url(), given.access())
                        .text(given.text())
                        .build())));

        assertThat(appliance.sources().sync("it").truncated()).isOne();
        assertThat(appliance.search("pay", Identity.anonymous()))
                .map(Hit::truncated)
                .containsExactly(true);
    }

    @Test
    void aBodyThatBecomesEncryptedLosesItsEarlierText() throws IOException {
        List<Item> versions = new ArrayList<>(
                List.of(text("plan", "merger"), Bodies.item("plan", Access.PUBLIC, "application/pdf", encryptedPdf())));
        Appliance appliance =
                latchkey.open(builder -> builder.connector("it", (checkpoint, out) -> out.emit(versions.remove(0))));
        appliance.sources().sync("it");

        assertThat(appliance.sources().sync("it").rejected()).isOne();

        latchkey.visitor().searching("merger").seesNothing();
        latchkey.visitor().searching("plan").seesOnly(SITE + "plan");
    }

    @Test
    void aBodyThatBecomesEncryptedKeepsOutThoseWhomAHookShutOutForItsText() throws IOException {
        List<Item> versions = new ArrayList<>(
                List.of(text("plan", "merger"), Bodies.item("plan", Access.PUBLIC, "application/pdf", encryptedPdf())));
        Acl board = Acl.builder().permitGroups("board").build();
        Appliance appliance =
                latchkey.open(builder -> builder.connector("it", (checkpoint, out) -> out.emit(versions.remove(0)))
                        .hook(given -> Optional.of(
                                given.text().contains("merger")
                                        ? given.toBuilder().access(board).build()
                                        : given)));

        appliance.sources().sync("it");
        appliance.sources().sync("it");

        latchkey.visitor().searching("plan").seesNothing();
    }

    @Test
    void aCrawledFileThatBecomesEncryptedLosesItsEarlierText(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("plan"), "merger");
        Appliance appliance = latchkey.open(builder ->
                builder.startAt(folder).fetcher(FileFetcher.below(folder).access(Access.PUBLIC)));
        appliance.crawlOnce();
        latchkey.visitor().searching("merger").seesOnly(file.toUri().toString());

        Files.write(file, encryptedPdf());
        appliance.crawlOnce();

        latchkey.visitor().searching("merger").seesNothing();
    }

    @Test
    void aCrawlsReportAndStatusSayThatAPageIsCutForAsLongAsItIs() {
        try (TestSite site = TestSite.start().page("/", "pay ".repeat(10))) {
            Appliance appliance = latchkey.open(builder ->
                    builder.startAt(site.url("/")).limits(SHORT_TEXTS).retries(0));
            assertThat(appliance.crawlOnce()).asString().contains("1 truncated");
            assertThat(appliance.crawlOnce().truncated()).isOne();
            site.status("/", 503);
            appliance.crawlOnce();

            site.page("/", "pay ".repeat(10));
            appliance.crawlOnce();
            assertThat(appliance
                            .diagnostics()
                            .status(site.url("/"))
                            .orElseThrow()
                            .cause())
                    .contains("truncated", "textBytes");

            site.page("/", "pay");
            assertThat(appliance.crawlOnce().truncated()).isZero();
        }
    }

    private static Item text(String name, String text) {
        return Bodies.item(name, Access.PUBLIC, "text/plain", text.getBytes(UTF_8));
    }

    private static byte[] encryptedPdf() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PDDocument pdf = new PDDocument()) {
            pdf.protect(new StandardProtectionPolicy("owner", "secret", new AccessPermission()));
            pdf.save(bytes);
        }
        return bytes.toByteArray();
    }
}
