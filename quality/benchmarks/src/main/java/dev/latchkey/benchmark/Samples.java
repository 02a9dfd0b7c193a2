package dev.latchkey.benchmark;

import java.util.List;
import java.util.Locale;

/** Times, in seconds. */
record Samples(List<Double> seconds) {
    Samples {
        seconds = seconds.stream().sorted().toList();
    }

    static String format(double seconds) {
        return seconds < 1
                ? String.format(Locale.ROOT, "%.2f ms", seconds * 1_000)
                : String.format(Locale.ROOT, "%.2f s", seconds);
    }

    double median() {
        return (seconds.get((seconds.size() - 1) / 2) + seconds.get(seconds.size() / 2)) / 2;
    }

    double percentile(int rank) {
        return seconds.get((seconds.size() * rank + 99) / 100 - 1);
    }

    @Override
    public String toString() {
        return format(median());
    }
}
