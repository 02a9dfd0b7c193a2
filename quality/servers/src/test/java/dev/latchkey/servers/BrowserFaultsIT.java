package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.chromium.ChromiumRenderer;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.rig.Program;
import dev.latchkey.testing.TestSite;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pages that never end, and browsers and hosts that die. */
class BrowserFaultsIT extends RenderedSite {
    private static final String LAUNCHER = "latchkey-chromium";
    private static final int POLL_MILLIS = 20;

    @Test
    void aPagePastALimitCostsOneDocument() {
        site.page("/requests", running("(function again() { fetch('/data').then(again); })()"));
        site.page("/bytes", running("load('/large')"));
        site.page("/markup", running("document.body.title = 'x'.repeat(9000000)"));
        site.page("/data", "1", JSON).page("/large", "1".repeat(200_000), JSON);
        site.page("/well", running("show('healthy')"));
        ChromiumRenderer renderer = ChromiumRenderer.builder()
                .timeout(Duration.ofMinutes(2))
                .maxRequests(10)
                .maxBytes(100_000)
                .build();

        crawl(startingAt(renderer, "/requests", "/bytes", "/markup", "/well"));

        assertThat(status("/requests").cause()).contains("maxRequests");
        assertThat(status("/bytes").cause()).contains("maxBytes");
        assertThat(status("/markup").cause()).contains("characters of markup");
        assertThat(found("healthy")).containsExactly("/well");
    }

    @Test
    void anEndlessLoopEndsAtTheTimeoutAndLeavesNoBrowser() {
        site.page("/", running("while (true) {}"));

        crawl(startingAt(
                ChromiumRenderer.builder().timeout(Duration.ofSeconds(2)).build(), "/"));

        assertThat(status("/").state()).isEqualTo(UrlState.FAILED);
        assertThat(status("/").cause()).contains("limit timeout");
        assertThat(launchersOf(ProcessHandle.current())).isEmpty();
    }

    @Test
    void aBrowserThatDiesIsStartedAgainAndNoneOutlivesClose() throws InterruptedException {
        site.page("/", running("load('/data')")).page("/data", "first", JSON);
        crawl(startingAt(
                ChromiumRenderer.builder().timeout(Duration.ofMinutes(2)).build(), "/"));

        site.on("/data", exchange -> {
            killBrowsers();
            TestSite.reply(exchange, 200, "first second", JSON);
        });
        appliance.crawlOnce();
        assertThat(status("/").state()).isEqualTo(UrlState.FAILED);
        assertThat(found("first")).containsExactly("/");

        site.page("/data", "first third", JSON);
        appliance.crawlOnce();
        killBrowsers();
        site.page("/data", "first third fourth", JSON);
        appliance.crawlOnce();
        assertThat(found("fourth")).containsExactly("/");

        ProcessHandle launcher = launchersOf(ProcessHandle.current()).get(0);
        Path folder = folderOf(launcher);
        List<ProcessHandle> processes = launcher.descendants().toList();
        assertThat(folder).isDirectory();
        appliance.close();
        assertThat(folder).doesNotExist();
        awaitEndOf(processes);
    }

    @Test
    void noBrowserOutlivesAHostThatIsKilled(@TempDir Path data) throws Exception {
        CountDownLatch rendering = new CountDownLatch(1);
        site.page("/", running("""
                const request = new XMLHttpRequest();
                request.open('GET', '/started', false);
                request.send();
                while (true) {}
                """));
        site.on("/started", exchange -> {
            TestSite.reply(exchange, 200, "1", JSON);
            rendering.countDown();
        });
        try (Program host = Program.java(
                data,
                "256m",
                System.getProperty("latchkey.jar"),
                "dev.latchkey.command.Latchkey",
                "crawl",
                site.url("/"),
                "--data=" + data.resolve("index"),
                "--render=" + site.url("/"))) {
            rendering.await();
            ProcessHandle launcher = launchersOf(host.process().toHandle()).get(0);
            Path folder = folderOf(launcher);
            List<ProcessHandle> processes = host.process().descendants().toList();

            host.process().destroyForcibly();

            awaitEndOf(processes);
            assertThat(folder).doesNotExist();
        }
    }

    private static void killBrowsers() {
        for (ProcessHandle launcher : launchersOf(ProcessHandle.current())) {
            launcher.children().forEach(ProcessHandle::destroyForcibly);
            launcher.onExit().join();
        }
    }

    private static List<ProcessHandle> launchersOf(ProcessHandle host) {
        return host.children()
                .filter(child -> argumentsOf(child).contains(LAUNCHER))
                .toList();
    }

    private static Path folderOf(ProcessHandle launcher) {
        List<String> arguments = argumentsOf(launcher);
        return Path.of(arguments.get(arguments.indexOf(LAUNCHER) + 1));
    }

    private static List<String> argumentsOf(ProcessHandle process) {
        return process.info().arguments().map(List::of).orElse(List.of());
    }

    /** {@code onExit()} would wait until an orphan is reaped, which a container may never do. One that has ended has no command. */
    private static void awaitEndOf(List<ProcessHandle> processes) throws InterruptedException {
        assertThat(processes).isNotEmpty();
        while (processes.stream().anyMatch(process -> process.info().command().isPresent())) {
            Thread.sleep(POLL_MILLIS);
        }
    }
}
