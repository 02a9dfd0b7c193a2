package dev.latchkey.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.search.AuditEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchReportsTest {
    private static final Identity ANN = Identity.user("ann");

    private Instant now = Instant.parse("2026-05-01T23:00:00Z");
    private final SearchReports.Builder builder = SearchReports.builder().clock(() -> now);

    @Test
    void countsAQueryInAnySpellingOfCaseAndSpacesWithoutItsUser() {
        SearchReports reports = builder.build();
        search(reports, "pay", "https://example.com/");
        search(reports, " Sick\tLeave ", "https://example.com/");
        search(reports, "sick  leave");

        SearchReport report = reports.ofLastDays(1);

        assertThat(report.queries()).isEqualTo(new SearchReport.Table(3, List.of(row("sick leave", 2), row("pay", 1))));
        assertThat(report.queriesWithoutHit()).isEqualTo(new SearchReport.Table(1, List.of(row("sick leave", 1))));
    }

    @Test
    void namesUsersOnRequest() {
        SearchReports reports = builder.keepUserNames().build();
        search(reports, "pay");
        search(reports, "pay");

        assertThat(reports.ofLastDays(1).queries().rows().get(0).users()).containsExactly("ann");
    }

    @Test
    void addsUpDaysAndForgetsOldOnesEvenIfNothingIsSearched() {
        SearchReports reports = builder.days(2).build();
        search(reports, "pay");
        now = now.plus(Duration.ofHours(2));
        search(reports, "pay");

        assertThat(reports.ofLastDays(1).queries().total()).isEqualTo(1);
        assertThat(reports.ofLastDays(9).queries().rows()).containsExactly(row("pay", 2));
        now = now.plus(Duration.ofDays(1));
        assertThat(reports.ofLastDays(9).queries().rows()).containsExactly(row("pay", 1));
    }

    @Test
    void aFloodOfRareQueriesDisplacesNoCommonOneEvenIfThatComesLate() {
        SearchReports reports = builder.rows(10).build();
        for (int number = 0; number < 10_000; number++) {
            search(reports, number >= 5_000 && number % 4 == 0 ? "common" : "rare " + number + "x".repeat(500));
        }

        SearchReport.Table queries = reports.ofLastDays(1).queries();

        assertThat(queries.total()).isEqualTo(10_000);
        assertThat(queries.rows()).hasSize(10).allMatch(row -> row.query().length() <= 200);
        assertThat(queries.rows().get(0).query()).isEqualTo("common");
        assertThat(queries.rows().get(0).count()).isBetween(1_245L, 1_250L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '`', textBlock = """
        =cmd|' /c calc'!a0 ^ "'=cmd|' /c calc'!a0"
        -minus ^ "'-minus"
        @home ^ "'@home"
        007 ^ "'007"
        a;=1+1;b ^ "a;'=1+1;b"
        café, "x" ^ "café, ""x""\"
        """)
    void writesAQueryAsTextForASpreadsheet(String query, String cell) throws IOException {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();

        new SearchReport.Table(1, List.of(row(query, 1))).writeCsv(csv);

        assertThat(csv.toString(UTF_8))
                .isEqualTo("\uFEFF\"query\",\"link\",\"count\",\"users\"\r\n" + cell + ",\"\",1,\"\"\r\n");
    }

    private void search(SearchReports reports, String query, String... shown) {
        reports.onRead(new AuditEvent(now, ANN, AuditEvent.Kind.SEARCH, query, List.of(shown), true));
    }

    private static SearchReport.Row row(String query, long count) {
        return new SearchReport.Row(query, Optional.empty(), count, List.of());
    }
}
