package dev.latchkey;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.demo.Intranet;
import dev.latchkey.lucene.LuceneIndex;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DurabilityTest {
    private static final Identity ANN = Identity.user("ann").inGroups("hr");

    @TempDir
    Path folder;

    @Test
    void aBackupTakenMidCrawlResumesToTheWholeSite() throws Exception {
        Semaphore outcomes = new Semaphore(0);
        List<Path> backups = new ArrayList<>();
        try (Intranet intranet = Intranet.start()) {
            try (Appliance running = on(folder.resolve("live"), intranet)
                    .commitInterval(Duration.ZERO)
                    .listener(outcome -> outcomes.release())
                    .build()) {
                running.start();
                for (int outcome = 0; outcome < 5; outcome++) {
                    outcomes.acquire();
                    backups.add(folder.resolve("backup " + outcome));
                    running.backUp(backups.get(outcome));
                }
            }

            for (Path backup : backups) {
                try (Appliance restored = on(backup, intranet).build()) {
                    CrawlReport report = restored.crawlOnce();

                    assertThat(report.indexed() + report.unchanged()).isEqualTo(4);
                    assertThat(restored.search("leave", ANN)).hasSize(2);
                }
            }
        }
    }

    @Test
    void twentyAppliancesLeaveNothingBehind() throws Exception {
        try (Intranet intranet = Intranet.start()) {
            openCrawlAndClose(0, intranet);
            long files = openFiles();

            for (int round = 1; round <= 20; round++) {
                openCrawlAndClose(round, intranet);
            }

            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().matches("(?i)(latchkey|lucene).*"));
            assertThat(ProcessHandle.current().children()).isEmpty();
            // The site may not have closed its ends of the last connections yet.
            assertThat(openFiles()).isLessThan(files + 15);
        }
    }

    /** Most rounds close after a few outcomes, while files are with a child JVM that is still starting. */
    private void openCrawlAndClose(int round, Intranet intranet) throws InterruptedException {
        Semaphore outcomes = new Semaphore(0);
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("data" + round % 10)))
                .startAt(intranet.url())
                .listener(outcome -> outcomes.release())
                .build()) {
            if (round % 7 == 0) {
                appliance.crawlOnce();
            } else {
                appliance.start();
                outcomes.acquire(round < 10 ? round % 5 : 1);
            }
            appliance.search("leave", ANN);
        }
    }

    private static long openFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getOpenFileDescriptorCount()
                : 0;
    }

    private static ApplianceBuilder on(Path data, Intranet intranet) {
        return Appliance.builder()
                .index(LuceneIndex.open(data))
                .startAt(intranet.url())
                .doNotCrawl(".pdf$", ".docx$");
    }
}
