package dev.latchkey.search;

import dev.latchkey.query.Signal;
import java.util.List;
import java.util.Locale;

/**
 * Why a hit ranks where it does.
 *
 * @param signals those of the hit's best copy
 */
public record RankExplanation(Hit hit, List<Signal> signals) {
    /** Copies the list. */
    public RankExplanation {
        signals = List.copyOf(signals);
    }

    /** What the signals come to. It can be compared only with the scores of the same search. */
    public double score() {
        double points = 0;
        double factor = 1;
        for (Signal signal : signals) {
            if (signal.kind().isFactor()) {
                factor *= signal.value();
            } else {
                points += signal.value();
            }
        }
        return points * factor;
    }

    /** The score and the URL, and then a line for each signal. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                String.format(Locale.ROOT, "%.2f %s%s", score(), hit.url(), hit.pinned() ? " (pinned)" : ""));
        signals.forEach(signal -> text.append("\n  ").append(signal));
        return text.toString();
    }
}
