package dev.latchkey.serve.internal.pages;

import static java.util.stream.Collectors.partitioningBy;

import dev.latchkey.Appliance;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.diagnostics.Diagnostics;
import dev.latchkey.diagnostics.Total;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.scope.ScopeDecision;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Crawl diagnostics: from all hosts down to one URL. */
record CrawlPages(Appliance appliance, Pages pages, InstantSource clock) {
    private static final String OVERVIEW = "/admin/crawl";
    private static final String SECONDS_TO_REFRESH = "2";

    record Overview(
            Progress progress,
            boolean canPause,
            boolean canResume,
            boolean queued,
            String lookedUp,
            String under,
            String cause,
            List<Choice> trail,
            List<TotalsTable> tables,
            List<UrlRow> urls,
            Optional<String> more) {}

    record UrlRow(String url, String href, Status status, String cause) {}

    record History(
            String url, boolean queued, List<Choice> trail, String scope, String testLink, Optional<Known> known) {}

    record Known(
            Status status,
            Optional<Choice> referrer,
            int depth,
            boolean due,
            Optional<Instant> next,
            List<Visit> visits) {}

    record Visit(Instant time, Status status, String cause) {}

    static String linkToUrl(String url) {
        return Parameters.none().with("url", url).at(OVERVIEW + "/url");
    }

    static String linkToFolder(String under) {
        return Parameters.none().with("under", under).at(OVERVIEW);
    }

    Reply overview(Call call) {
        return overview(call, "");
    }

    /** With a text that was looked up and is no URL, the page says so. */
    private Reply overview(Call call, String lookedUp) {
        Parameters page = call.query().without("queued").without("url");
        String under = page.text("under");
        Optional<String> cause = Optional.of(page.text("cause")).filter(text -> !text.isEmpty());
        List<UrlStatus> urls = under.isEmpty() && cause.isEmpty()
                ? List.of()
                : appliance.diagnostics().urls(under, cause, page.text("after"));
        Optional<String> more = urls.size() < Diagnostics.MOST_ROWS
                ? Optional.empty()
                : Optional.of(
                        page.with("after", urls.get(urls.size() - 1).url()).at(OVERVIEW));
        Overview view = new Overview(
                Progress.of(appliance),
                appliance.activity() == CrawlActivity.STARTED,
                appliance.activity() == CrawlActivity.PAUSED,
                call.query().get("queued").isPresent(),
                lookedUp,
                under,
                cause.orElse(""),
                trailTo(under),
                cause.isPresent() || page.get("after").isPresent() ? List.of() : tables(under, page),
                urls.stream()
                        .map(url -> new UrlRow(url.url(), linkToUrl(url.url()), Status.of(url.state()), url.cause()))
                        .toList(),
                more);
        return pages.show(call, "crawl", "Crawl", view);
    }

    Reply progress(Call call) {
        return pages.show(call, "progress", "Crawl", Progress.of(appliance));
    }

    Reply history(Call call) {
        if (Url.parse(call.query().text("url")).isEmpty()) {
            return overview(call, call.query().text("url")).withStatus(400);
        }
        String url = Url.of(call.query().text("url")).toString();
        Optional<UrlStatus> status = appliance.diagnostics().status(url);
        // The crawl fetches what only the default list excludes if it knows it to be a document, such as an adaptor's.
        boolean wasFetched = status.map(UrlStatus::state)
                .filter(state -> state != UrlState.EXCLUDED && state != UrlState.WAITING && state != UrlState.REMOVED)
                .isPresent();
        ScopeDecision decision = wasFetched
                ? appliance.scope().testDocument(Url.of(url))
                : appliance.scope().test(url);
        boolean awaitsVisit =
                status.filter(known -> awaitsVisit(known, call.query())).isPresent();
        History view = new History(
                url,
                awaitsVisit,
                trailTo(url.split("\\?", 2)[0]),
                decision.reason(),
                Parameters.none().with("q", url).at("/admin/test"),
                status.map(this::known));
        Reply reply = pages.show(call, "url", url, view);
        return awaitsVisit && appliance.activity() == CrawlActivity.STARTED
                ? reply.with("Refresh", SECONDS_TO_REFRESH)
                : reply;
    }

    /** A link to a URL's page, which shows it as queued until it has had another visit than its latest. */
    static String linkAwaitingVisit(UrlStatus status) {
        return linkToUrl(status.url()) + "&queued=" + latestVisitOf(status);
    }

    private static boolean awaitsVisit(UrlStatus status, Parameters page) {
        return page.text("queued").equals(latestVisitOf(status));
    }

    private static String latestVisitOf(UrlStatus status) {
        return status.visits().stream()
                .findFirst()
                .map(visit -> String.valueOf(visit.time().toEpochMilli()))
                .orElse("none");
    }

    private List<TotalsTable> tables(String under, Parameters page) {
        Diagnostics diagnostics = appliance.diagnostics();
        List<TotalsTable> places = under.isEmpty()
                ? hostTables(diagnostics.byHost())
                : List.of(TotalsTable.of("Folder", diagnostics.byFolder(under), CrawlPages::linkToFolder));
        TotalsTable causes = TotalsTable.of(
                "Cause",
                diagnostics.byCause(under),
                cause -> page.with("cause", cause).at(OVERVIEW));
        return Stream.concat(
                        places.stream(),
                        Stream.of(causes).filter(table -> !table.rows().isEmpty()))
                .toList();
    }

    /** A site links to many hosts that are never crawled, and they would bury those that are. */
    private static List<TotalsTable> hostTables(List<Total> hosts) {
        Map<Boolean, List<Total>> byExclusion = hosts.stream()
                .collect(partitioningBy(host -> host.urls().keySet().equals(Set.of(UrlState.EXCLUDED))));
        Function<Boolean, TotalsTable> table = excluded ->
                TotalsTable.of("Host", byExclusion.getOrDefault(excluded, List.of()), host -> linkToFolder(host + '/'));
        TotalsTable crawled = table.apply(false);
        TotalsTable linked = table.apply(true);
        return linked.rows().isEmpty()
                ? List.of(crawled)
                : List.of(
                        crawled,
                        linked.foldedUnder("Hosts that were only linked to: "
                                + linked.rows().size()));
    }

    /** The host and each folder on the way to a URL. */
    private static List<Choice> trailTo(String url) {
        String path = url.replaceFirst("^[a-z][a-z0-9+.-]*://", "");
        List<Choice> trail = new ArrayList<>(List.of(new Choice("All hosts", OVERVIEW, path.isEmpty())));
        for (int from = 0, slash = path.indexOf('/'); slash >= 0; from = slash + 1, slash = path.indexOf('/', from)) {
            String name = slash == from ? "/" : path.substring(from, slash);
            trail.add(new Choice(name, linkToFolder(path.substring(0, slash + 1)), slash == path.length() - 1));
        }
        return trail;
    }

    private Known known(UrlStatus status) {
        return new Known(
                Status.of(status.state()),
                status.referrer().map(url -> new Choice(url, linkToUrl(url), false)),
                status.depth(),
                status.next().filter(next -> !next.isAfter(clock.instant())).isPresent(),
                status.next(),
                status.visits().stream()
                        .map(visit -> new Visit(visit.time(), Status.of(visit.state()), visit.cause()))
                        .toList());
    }
}
