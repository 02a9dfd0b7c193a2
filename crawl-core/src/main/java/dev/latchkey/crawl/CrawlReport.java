package dev.latchkey.crawl;

import dev.latchkey.crawl.internal.MassRemoval;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.state.CauseCode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The figures of one pass. Each URL counts once, under its {@link UrlOutcome.Kind}. A file that an earlier pass found gone does not count.
 *
 * @param indexed new and changed documents
 * @param unchanged documents that were already current
 * @param folders folders that were listed
 * @param removed documents that left the index
 * @param redirected URLs that lead to another
 * @param excluded URLs that were kept out, links to other sites among them
 * @param failed URLs that could not be read, and connectors that did not reach their end
 * @param truncated the documents whose text is cut: of the crawl's, those indexed or unchanged, and of connectors', those indexed
 * @param waiting URLs not yet visited: 0 unless the pass is under way or was stopped
 * @param elapsed how long it took
 * @param failures the first hundred failures; a {@link CrawlListener} hears all of them
 * @param infiniteSpaces the first hundred URLs at which links seemed to have no end, and were left
 * @param sitesDown the first hundred hosts that could not be reached or have stopped serving their pages, each with the cause
 * @param massRemovals the first hundred sites and connectors that have lost many of their documents, each with how many
 */
public record CrawlReport(
        long indexed,
        long unchanged,
        long folders,
        long removed,
        long redirected,
        long excluded,
        long failed,
        long truncated,
        long waiting,
        Duration elapsed,
        List<UrlOutcome> failures,
        List<UrlOutcome> infiniteSpaces,
        Map<String, String> sitesDown,
        Map<String, String> massRemovals) {

    /** Copies the lists and the maps. */
    public CrawlReport {
        failures = List.copyOf(failures);
        infiniteSpaces = List.copyOf(infiniteSpaces);
        sitesDown = Map.copyOf(sitesDown);
        massRemovals = Map.copyOf(massRemovals);
    }

    /**
     * With the figures of the connectors' passes. One that failed is a failure, and a site that is down.
     *
     * @param documents how many each connector has left
     */
    CrawlReport including(Map<String, PassReport> passes, ToLongFunction<String> documents) {
        CrawlReport sum = this;
        for (Map.Entry<String, PassReport> pass : passes.entrySet()) {
            long removed = pass.getValue().removed();
            Optional<MassRemoval> removal = MassRemoval.of(removed, removed + documents.applyAsLong(pass.getKey()));
            sum = sum.including(Source.connector(pass.getKey()).toString(), pass.getValue(), removal);
        }
        return sum;
    }

    private CrawlReport including(String source, PassReport pass, Optional<MassRemoval> removal) {
        Map<String, String> down = new HashMap<>(sitesDown);
        pass.failure().ifPresent(cause -> down.put(source, cause));
        Stream<UrlOutcome> rejections = Stream.concat(
                pass.failure().map(cause -> failureOf(source, cause)).stream(),
                pass.rejections().stream().map(error -> failureOf(error.url(), error.cause())));
        return new CrawlReport(
                indexed + pass.indexed(),
                unchanged + pass.unchanged(),
                folders,
                removed + pass.removed(),
                redirected,
                excluded,
                failed + pass.rejected() + (pass.failure().isPresent() ? 1 : 0),
                truncated + pass.truncated(),
                waiting,
                elapsed,
                Stream.concat(failures.stream(), rejections)
                        .limit(Tally.EXAMPLES_KEPT)
                        .toList(),
                infiniteSpaces,
                down,
                Tally.with(massRemovals, source, removal.map(MassRemoval::toString)));
    }

    private static UrlOutcome failureOf(String what, String cause) {
        return new UrlOutcome(what, UrlOutcome.Kind.FAILED, cause, Optional.empty(), CauseCode.OTHER);
    }

    @Override
    public String toString() {
        return indexed + " indexed, " + unchanged + " unchanged, " + removed + " removed, " + redirected
                + " redirected, " + excluded + " excluded, " + failed + " failed"
                + (folders > 0 ? ", " + folders + " listed" : "")
                + (truncated > 0 ? ", " + truncated + " truncated" : "")
                + (waiting > 0 ? ", " + waiting + " waiting" : "")
                + (sitesDown.isEmpty() ? "" : "; down: " + String.join(", ", new TreeSet<>(sitesDown.keySet())))
                + (massRemovals.isEmpty()
                        ? ""
                        : "; mass removal at " + String.join(", ", new TreeSet<>(massRemovals.keySet())))
                + (infiniteSpaces.isEmpty()
                        ? ""
                        : "; an infinite space at " + infiniteSpaces.get(0).url());
    }
}
