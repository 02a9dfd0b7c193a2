package dev.latchkey.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One Chromium that has no network, in a private folder. It ends, and its folder goes, when it is closed or this JVM dies. */
final class Browser implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Browser.class);
    private static final Duration TO_ANSWER = Duration.ofMinutes(1);
    private static final Duration TO_END = Duration.ofSeconds(10);

    /**
     * Chromium speaks the DevTools protocol on the descriptors 3 and 4, which Java cannot pass on, so a shell moves its standard
     * streams there. Unlike a port, they are closed to other accounts, and Chromium quits when they close. The shell outlives it, also
     * on Ctrl-C, to delete the folder. It tries again while Chromium's last processes still write there.
     */
    private static final String LAUNCHER = """
            folder=$1
            shift
            trap : HUP INT TERM
            "$@" 3<&0 4>&1 </dev/null >/dev/null
            for try in 1 2 3; do
              rm -rf -- "$folder" 2>/dev/null && break
              sleep 1
            done
            """;

    /** What the DevTools protocol does not pause, such as a WebSocket or a preconnect, finds no way out. */
    private static final List<String> NO_NETWORK = List.of(
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--proxy-server=http://no-network.invalid",
            "--proxy-bypass-list=<-loopback>",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--disable-quic",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    private static final List<String> DISABLED_FEATURES = List.of(
            // These send multicast packets.
            "MediaRouter",
            "WebRtcHideLocalIpsWithMdns",
            // These would give a page another origin than it has.
            "HttpsUpgrades",
            "HttpsFirstBalancedModeAutoEnable",
            // These start processes for each page that nothing uses.
            "SpareRendererForSitePerProcess",
            "WebUIOmniboxPopup",
            "WebUIOmniboxAimPopup");

    private static final List<String> UNATTENDED = List.of(
            "--headless",
            "--remote-debugging-pipe",
            "--no-first-run",
            "--no-startup-window",
            "--disable-gpu",
            "--disable-extensions",
            "--disable-component-extensions-with-background-pages",
            "--disable-breakpad",
            "--password-store=basic",
            "--use-mock-keychain",
            "--js-flags=--max-old-space-size=512");

    /** The rest of the environment may hold passwords. */
    private static final Set<String> INHERITED_VARIABLES = Set.of("PATH", "LD_LIBRARY_PATH", "LANG", "TZ");

    private final Process launcher;
    private final DevTools devTools;
    private final CompletableFuture<String> lastError = new CompletableFuture<>();
    private boolean answered;

    private Browser(Process launcher) {
        this.launcher = launcher;
        this.devTools = DevTools.over(launcher.getInputStream(), launcher.getOutputStream());
    }

    static Browser start(Path executable) throws IOException {
        Path folder = Files.createTempDirectory("latchkey-chromium-").toAbsolutePath();
        ProcessBuilder builder = new ProcessBuilder(command(executable, folder)).directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(INHERITED_VARIABLES);
        environment.put("HOME", folder.toString());
        // Chromium makes a socket there, whose path may have only about 100 bytes.
        environment.put("TMPDIR", ".");
        try {
            Browser browser = new Browser(builder.start());
            DevTools.daemon("errors", browser::readErrors).start();
            return browser;
        } catch (IOException e) {
            Files.delete(folder);
            throw e;
        }
    }

    DevTools devTools() {
        return devTools;
    }

    /** Waits until it answers, and drops the events that an earlier page has left. */
    void ping() throws IOException, InterruptedException {
        long deadline = System.nanoTime() + TO_ANSWER.toNanos();
        try {
            int id = devTools.send(DevTools.BROWSER, "Browser.getVersion", Map.of());
            while (devTools.next(deadline).path("id").asInt() != id) {
                LOG.trace("Dropped an event of an earlier page");
            }
            answered = true;
        } catch (TimeoutException e) {
            throw new IOException("the browser does not answer", e);
        }
    }

    boolean hasAnswered() {
        return answered;
    }

    /** The last line that a closed browser wrote to its standard error, or its fatal one. */
    String lastError() {
        return lastError
                .completeOnTimeout("", TO_END.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** Kills the browser, which has nothing to save, and waits until the launcher has deleted the folder. */
    @Override
    public synchronized void close() {
        List<ProcessHandle> processes = launcher.descendants().toList();
        devTools.close();
        processes.forEach(ProcessHandle::destroyForcibly);
        launcher.onExit()
                .completeOnTimeout(launcher, TO_END.toSeconds(), TimeUnit.SECONDS)
                .join();
        launcher.descendants().forEach(ProcessHandle::destroyForcibly);
    }

    private static List<String> command(Path executable, Path folder) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("/bin/sh", "-c", LAUNCHER, "latchkey-chromium", folder.toString(), executable.toString()));
        command.addAll(UNATTENDED);
        command.addAll(NO_NETWORK);
        command.add("--disable-features=" + String.join(",", DISABLED_FEATURES));
        command.add("--user-data-dir=" + folder.resolve("profile"));
        if (Files.getAttribute(folder, "unix:uid").equals(0)) {
            LOG.warn(
                    "Chromium has no sandbox under root, so only the pages of sites that you trust should be rendered");
            command.add("--no-sandbox");
        }
        return command;
    }

    private void readErrors() {
        String last = "it gave no reason";
        try (BufferedReader errors = launcher.errorReader(UTF_8)) {
            for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                LOG.debug("Chromium: {}", line);
                if (!line.isBlank() && !last.contains("FATAL")) {
                    last = line;
                }
            }
        } catch (IOException e) {
            LOG.debug("Chromium's errors cannot be read", e);
        }
        lastError.complete(last);
    }
}
