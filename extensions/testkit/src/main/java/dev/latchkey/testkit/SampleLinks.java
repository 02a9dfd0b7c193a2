package dev.latchkey.testkit;

import static java.time.Instant.EPOCH;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.state.AccessOverride;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Checksums;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.IndexedCopy;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.state.KnownUrl.PastVisit;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Link;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The links and visits that the contracts of a {@link CrawlState} work with. All are on example.com. */
final class SampleLinks {
    private SampleLinks() {}

    static void crawl(CrawlState state, String... paths) throws IOException {
        state.add(links(paths));
        state.record(take(state, EPOCH, paths.length).stream()
                .map(taken -> visit(taken, "INDEXED", ""))
                .toList());
    }

    static List<KnownUrl> take(CrawlState state, Instant dueBy, int most) throws IOException {
        if (state.leases().isPresent()) {
            assertTrue(state.leases().get().acquire(Lease.onSite("example.com")).isPresent());
        }
        return state.take("example.com", dueBy, most);
    }

    static CrawlState.Quota quota(String name, int limit) {
        return new CrawlState.Quota("purpose", name, limit);
    }

    static KnownUrl visit(KnownUrl taken, String outcome, String cause) {
        return visit(taken, outcome, CauseCode.OTHER, cause);
    }

    static KnownUrl visit(KnownUrl taken, String outcome, CauseCode code, String cause) {
        return new KnownUrl(
                taken.link(),
                Optional.of(new IndexedCopy(
                        Optional.of("v1"), Checksums.of("body", "access"), AccessOverride.SECURE, EPOCH, 5)),
                List.of(new PastVisit(second(100), outcome, cause)),
                code,
                Optional.of(Duration.ofSeconds(100)),
                Optional.of(second(200)),
                taken.fencingToken());
    }

    static KnownUrl visitAt(long second, KnownUrl taken) {
        return new KnownUrl(
                taken.link(),
                Optional.empty(),
                List.of(new PastVisit(second(second), "LISTED", "")),
                CauseCode.NONE,
                Optional.empty(),
                Optional.of(second(1_000)),
                taken.fencingToken());
    }

    static List<Link> links(String... paths) {
        return Stream.of(paths)
                .map(path -> new Link(url(path), Link.Kind.PAGE, Optional.of(url("")), List.of(url("old"), url("")), 3))
                .toList();
    }

    static List<Link> linksOf(List<KnownUrl> known) {
        return known.stream().map(KnownUrl::link).toList();
    }

    static Url url(String path) {
        return Url.of("http://example.com/" + path);
    }

    static Instant second(long second) {
        return Instant.ofEpochSecond(second);
    }
}
