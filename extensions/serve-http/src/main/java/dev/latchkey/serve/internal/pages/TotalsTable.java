package dev.latchkey.serve.internal.pages;

import dev.latchkey.diagnostics.Total;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The URLs of hosts, folders or causes by state, each with a bar and a link to more.
 *
 * @param summary what is shown in its place until it is unfolded, if it is folded
 */
record TotalsTable(String heading, List<Row> rows, Optional<String> summary) {
    record Row(String key, String href, long indexed, long excluded, long failed, long all, List<Segment> bar) {}

    /** In per cent of the bar. */
    record Segment(String tone, double left, double width) {}

    static TotalsTable of(String heading, List<Total> totals, UnaryOperator<String> linkForKey) {
        return new TotalsTable(
                heading,
                totals.stream()
                        .map(total -> row(total, linkForKey.apply(total.key())))
                        .toList(),
                Optional.empty());
    }

    TotalsTable foldedUnder(String text) {
        return new TotalsTable(heading, rows, Optional.of(text));
    }

    private static Row row(Total total, String href) {
        long all = total.urls().values().stream().mapToLong(Long::longValue).sum();
        List<Segment> bar = new ArrayList<>();
        double left = 0;
        for (String tone : List.of("good", "warn", "bad")) {
            double width = 100.0 * count(total, tone) / all;
            bar.add(new Segment(tone, left, width));
            left += width;
        }
        String key = total.key().isEmpty() ? "This machine's files" : total.key();
        return new Row(key, href, count(total, "good"), count(total, "warn"), count(total, "bad"), all, bar);
    }

    private static long count(Total total, String tone) {
        return total.urls().entrySet().stream()
                .filter(urls -> Status.of(urls.getKey()).tone().equals(tone))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }
}
