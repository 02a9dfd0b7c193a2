package dev.latchkey.serve.internal.pages;

import dev.latchkey.report.SearchReport;
import dev.latchkey.report.SearchReports;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What people have searched for, not found, and clicked. */
record ReportsPage(SearchReports reports, Pages pages) {
    private static final int ROWS_SHOWN = 50;
    private static final int USUAL_DAYS = 7;

    private enum Part {
        WITHOUT_HIT("Queries with no hit", SearchReport::queriesWithoutHit),
        QUERIES("Top queries", SearchReport::queries),
        CLICKS("Clicks", SearchReport::clicks);

        private final String heading;

        @SuppressWarnings("ImmutableEnumChecker") // It is an accessor of a record.
        private final Function<SearchReport, SearchReport.Table> table;

        Part(String heading, Function<SearchReport, SearchReport.Table> table) {
            this.heading = heading;
            this.table = table;
        }

        String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    record View(List<Choice> periods, List<Section> tables) {}

    record Section(String id, String heading, long total, String csv, List<Line> lines) {}

    record Line(String query, Optional<String> link, long count, String users, Optional<String> pin) {}

    Reply show(Call call) {
        int days = daysIn(call);
        SearchReport report = reports.ofLastDays(days);
        List<Choice> periods = IntStream.of(1, USUAL_DAYS, reports.days())
                .filter(count -> count <= reports.days())
                .distinct()
                .mapToObj(count -> new Choice(
                        count == 1 ? "Today" : count + " days", "/admin/reports?days=" + count, count == days))
                .toList();
        List<Section> sections = Stream.of(Part.values())
                .map(part -> sectionOf(part, report, days))
                .toList();
        return pages.show(call, "reports", "Search reports", new View(periods, sections));
    }

    Reply download(Call call) throws IOException {
        Part part = Stream.of(Part.values())
                .filter(known -> known.id().equals(call.query().text("table")))
                .findFirst()
                .orElseThrow(() -> Refusal.badRequest("table must be without-hit, queries or clicks"));
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        part.table.apply(reports.ofLastDays(daysIn(call))).writeCsv(csv);
        return Reply.of("text/csv; charset=UTF-8", csv.toByteArray())
                .with("Content-Disposition", "attachment; filename=" + part.id() + ".csv");
    }

    private int daysIn(Call call) {
        return Math.max(1, Math.min(reports.days(), call.query().number("days", USUAL_DAYS)));
    }

    private static Section sectionOf(Part part, SearchReport report, int days) {
        SearchReport.Table table = part.table.apply(report);
        List<Line> lines = table.rows().stream()
                .limit(ROWS_SHOWN)
                .map(row -> new Line(
                        row.query(),
                        row.link(),
                        row.count(),
                        String.join(", ", row.users()),
                        part == Part.CLICKS ? Optional.empty() : PinsPage.linkFor(row.query())))
                .toList();
        return new Section(
                part.id(),
                part.heading,
                table.total(),
                "/admin/reports/csv?table=" + part.id() + "&days=" + days,
                lines);
    }
}
