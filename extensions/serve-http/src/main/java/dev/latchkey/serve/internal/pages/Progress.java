package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.diagnostics.CrawlMetrics;
import dev.latchkey.embed.EmbeddingStatus;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The part of the crawl page that keeps itself current. Its chart is 100 high and {@value #STEPS} wide. */
record Progress(
        Status activity,
        CrawlMetrics metrics,
        Optional<String> stalest,
        Optional<EmbeddingStatus> embedding,
        long peak,
        List<Bar> bars) {
    private static final int STEPS = 60;
    private static final Duration STEP = Duration.ofSeconds(10);
    private static final int LEAST_HEIGHT = 2;

    record Bar(int left, int top, int height, long visits) {}

    static Progress of(Appliance appliance) {
        List<Long> visits = appliance.diagnostics().recentVisits(STEP, STEPS);
        long peak = Collections.max(visits);
        List<Bar> bars = IntStream.range(0, STEPS)
                .filter(step -> visits.get(step) > 0)
                .mapToObj(step -> {
                    int height = (int) Math.max(LEAST_HEIGHT, 100 * visits.get(step) / peak);
                    return new Bar(step, 100 - height, height, visits.get(step));
                })
                .toList();
        Optional<String> stalest = appliance.diagnostics().permissionAges().values().stream()
                .max(Comparator.naturalOrder())
                .map(age -> age.toHours() < 2 ? age.toMinutes() + " min" : age.toHours() + " h");
        return new Progress(
                statusOf(appliance.activity()),
                appliance.diagnostics().metrics(),
                stalest,
                appliance.embeddingStatus(),
                peak,
                bars);
    }

    private static Status statusOf(CrawlActivity activity) {
        return switch (activity) {
            case NOTHING_TO_CRAWL, IDLE -> new Status("Not running", "plain");
            case IN_ONE_PASS -> new Status("Making one pass", "good");
            case STARTED -> new Status("Running", "good");
            case PAUSED -> new Status("Paused", "warn");
        };
    }
}
