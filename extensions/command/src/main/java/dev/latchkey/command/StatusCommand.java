package dev.latchkey.command;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.diagnostics.CrawlMetrics;
import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.diagnostics.Total;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.state.CrawlRecords;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Shows what the crawler knows, in all or of one URL.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class StatusCommand extends ReportingCommand {
    private static final int TOTALS_SHOWN = 10;

    record Overview(CrawlMetrics metrics, List<Total> hosts, List<Total> folders, List<Total> causes) {}

    record JsonVisit(String time, UrlState state, String cause) {}

    record JsonUrl(
            String url,
            String state,
            String cause,
            @Nullable String referrer,
            List<JsonVisit> visits,
            @Nullable String next) {}

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Option(names = "--url", paramLabel = "URL", description = "Shows this URL's state, cause and history.")
    @Nullable
    String url;

    @Option(names = "--json", description = "Prints the diagnostics as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        if (!SqliteState.existsIn(data)) {
            throw new IllegalArgumentException("There is no crawl state in " + data + " that this account may read");
        }
        try (CrawlRecords records = SqliteState.openReadOnly(data)) {
            Diagnostics diagnostics = new Diagnostics(records, InstantSource.system());
            if (url == null) {
                show(
                        new Overview(
                                diagnostics.metrics(),
                                diagnostics.byHost(),
                                diagnostics.byFolder(""),
                                diagnostics.byCause("")),
                        output);
            } else {
                JsonUrl unknown =
                        new JsonUrl(url, "UNKNOWN", "no start URL or link has led to it", null, List.of(), null);
                show(diagnostics.status(url).map(StatusCommand::describe).orElse(unknown), output);
            }
        }
    }

    private void show(Overview overview, Output output) throws IOException {
        if (json) {
            output.json(overview);
            return;
        }
        CrawlMetrics metrics = overview.metrics();
        output.line(metrics.known() + " URLs known, " + metrics.queued() + " queued; " + metrics.visitedLastMinute()
                + " visited in the last minute, " + metrics.visitedLastHour() + " in the last hour");
        show("Hosts", overview.hosts(), output);
        show("Folders", overview.folders(), output);
        show("Causes", overview.causes(), output);
    }

    private void show(JsonUrl status, Output output) throws IOException {
        if (json) {
            output.json(status);
            return;
        }
        output.heading(status.url());
        output.line("  " + withCause(status.state(), status.cause()));
        if (status.referrer() != null) {
            output.line("  linked from " + status.referrer());
        }
        output.line("  next visit of a continuous crawl: " + (status.next() == null ? "none" : status.next()));
        status.visits()
                .forEach(visit -> output.line(
                        "  " + visit.time() + " " + withCause(visit.state().name(), visit.cause())));
    }

    private static void show(String heading, List<Total> totals, Output output) {
        output.line("");
        output.heading(heading + (totals.size() > TOTALS_SHOWN ? " (the " + TOTALS_SHOWN + " largest)" : ""));
        totals.stream().limit(TOTALS_SHOWN).forEach(total -> output.line("  " + total.key() + ": " + counts(total)));
    }

    private static String counts(Total total) {
        return total.urls().entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey().name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    private static String withCause(String state, String cause) {
        return state.toLowerCase(Locale.ROOT) + (cause.isEmpty() ? "" : ": " + cause);
    }

    private static JsonUrl describe(UrlStatus status) {
        Instant now = Instant.now();
        return new JsonUrl(
                status.url(),
                status.state().name(),
                status.cause(),
                status.referrer().orElse(null),
                status.visits().stream()
                        .map(visit -> new JsonVisit(visit.time().toString(), visit.state(), visit.cause()))
                        .toList(),
                status.next()
                        .map(next -> next.isBefore(now) ? now : next)
                        .map(Instant::toString)
                        .orElse(null));
    }
}
