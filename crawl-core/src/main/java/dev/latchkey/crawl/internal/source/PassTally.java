package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.MassRemoval;
import dev.latchkey.crawl.internal.write.WriteSession;
import dev.latchkey.event.EventListener;
import dev.latchkey.event.PassEvent;
import dev.latchkey.event.internal.Events;
import dev.latchkey.internal.OneLine;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what comes of a feed or a connector's pass, logs the first rejections, and tells the listeners of its end. */
final class PassTally {
    private static final Logger LOG = LoggerFactory.getLogger("dev.latchkey.crawl.Sources");

    private final Source source;
    private final Events events;
    private final Events.Stopwatch stopwatch;
    private final List<PassReport.Rejection> rejections = new ArrayList<>();
    private long accepted;
    private long rejected;
    private long indexed;
    private long unchanged;
    private long removed;
    private long truncated;
    private boolean sweeping;
    private long line;

    PassTally(Source source, Events events) {
        this.source = source;
        this.events = events;
        this.stopwatch = events.startStopwatch();
    }

    /** Says on which line of a feed the record starts that is written next. */
    void setLine(long line) {
        this.line = line;
    }

    void accepted() {
        accepted++;
    }

    /** A record that an earlier pass has counted as accepted is tried again, and counted anew. */
    void retried() {
        accepted--;
    }

    void add(ItemWriter.Outcome outcome) {
        indexed += outcome == ItemWriter.Outcome.INDEXED || outcome == ItemWriter.Outcome.TRUNCATED ? 1 : 0;
        truncated += outcome == ItemWriter.Outcome.TRUNCATED ? 1 : 0;
        unchanged += outcome == ItemWriter.Outcome.UNCHANGED ? 1 : 0;
    }

    /** Says whether the writes from now on are for what the source has left out. */
    void setSweeping(boolean sweeping) {
        this.sweeping = sweeping;
    }

    void removedIf(boolean existed) {
        removed += existed ? 1 : 0;
    }

    void rejected(String what, String cause) {
        reject(line, what, cause);
    }

    /** Turns a change that was counted as accepted into a rejection. It waited in a batch, so its line is no longer known. */
    void refusedByIndex(WriteSession.Refusal refusal) {
        if (sweeping) {
            removed = Math.max(0, removed - 1);
        } else {
            accepted--;
        }
        reject(0, refusal.subject(), refusal.cause());
    }

    private void reject(long at, String what, String cause) {
        if (rejected++ < PassReport.REJECTIONS_KEPT) {
            PassReport.Rejection rejection = new PassReport.Rejection(at, OneLine.of(what), OneLine.of(cause));
            rejections.add(rejection);
            LOG.warn("The {} has a faulty record: {}", source, rejection);
        }
    }

    void warnOf(MassRemoval removal) {
        LOG.warn("The {} is losing its documents: {}", source, removal);
    }

    PassReport end(PassEvent.Outcome outcome, Optional<String> failure) {
        events.tell(
                EventListener::onPass,
                new PassEvent(source, stopwatch.elapsed(), outcome, indexed, unchanged, removed, rejected));
        Optional<String> cause = failure.map(OneLine::of);
        cause.ifPresent(text -> LOG.warn("The {} did not reach its end: {}", source, text));
        return new PassReport(accepted, rejected, indexed, unchanged, removed, truncated, rejections, cause);
    }
}
