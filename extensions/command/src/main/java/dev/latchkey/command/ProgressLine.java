package dev.latchkey.command;

import dev.latchkey.crawl.CrawlListener;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.crawl.UrlOutcome;
import java.io.PrintWriter;
import java.time.Duration;
import picocli.CommandLine;

/** On a terminal, keeps one line up to date during a crawl. Elsewhere it writes nothing. */
final class ProgressLine implements CrawlListener, AutoCloseable {
    private static final Duration INTERVAL = Duration.ofMillis(100);
    private static final String ERASE_LINE = "\u001B[K";

    private final PrintWriter err;
    private final boolean onTerminal;
    private Duration nextUpdate = Duration.ZERO;

    ProgressLine(CommandLine command) {
        this.err = command.getErr();
        this.onTerminal = command.getColorScheme().ansi().enabled();
    }

    @Override
    public void onOutcome(UrlOutcome outcome) {}

    @Override
    public void onProgress(CrawlReport soFar) {
        if (soFar.elapsed().compareTo(nextUpdate) >= 0) {
            nextUpdate = soFar.elapsed().plus(INTERVAL);
            show(soFar.indexed() + " indexed, " + soFar.unchanged() + " unchanged, " + soFar.failed() + " failed, "
                    + soFar.waiting() + " waiting");
        }
    }

    @Override
    public void close() {
        show("");
    }

    /** Leaves the cursor at the start of the line, so that a log message writes over it. */
    private void show(String text) {
        if (onTerminal) {
            err.print(ERASE_LINE + text + '\r');
            err.flush();
        }
    }
}
