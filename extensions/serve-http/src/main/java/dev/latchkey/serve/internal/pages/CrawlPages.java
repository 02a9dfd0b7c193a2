package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.crawl.CrawlActivity;
import dev.latchkey.diagnostics.Diagnostics;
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
import java.util.Optional;

/** Crawl diagnostics: from all hosts down to one URL. */
record CrawlPages(Appliance appliance, Pages pages, InstantSource clock) {
    private static final String OVERVIEW = "/admin/crawl";

    record Overview(
            Progress progress,
            boolean canPause,
            boolean canResume,
            boolean queued,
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
        Parameters page = call.query().without("queued");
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
        String url = Url.of(call.query().text("url")).toString();
        Optional<UrlStatus> status = appliance.diagnostics().status(url);
        // The crawl fetches what only the default list excludes if it knows it to be a document, such as an adaptor's.
        boolean wasFetched = status.map(UrlStatus::state)
                .filter(state -> state != UrlState.EXCLUDED && state != UrlState.WAITING && state != UrlState.REMOVED)
                .isPresent();
        ScopeDecision decision = wasFetched
                ? appliance.scope().testDocument(Url.of(url))
                : appliance.scope().test(url);
        History view = new History(
                url,
                call.query().get("queued").isPresent(),
                trailTo(url.split("\\?", 2)[0]),
                decision.reason(),
                Parameters.none().with("q", url).at("/admin/test"),
                status.map(this::known));
        return pages.show(call, "url", url, view);
    }

    private List<TotalsTable> tables(String under, Parameters page) {
        Diagnostics diagnostics = appliance.diagnostics();
        TotalsTable places = under.isEmpty()
                ? TotalsTable.of("Host", diagnostics.byHost(), host -> linkToFolder(host + '/'))
                : TotalsTable.of("Folder", diagnostics.byFolder(under), CrawlPages::linkToFolder);
        TotalsTable causes = TotalsTable.of(
                "Cause",
                diagnostics.byCause(under),
                cause -> page.with("cause", cause).at(OVERVIEW));
        return causes.rows().isEmpty() ? List.of(places) : List.of(places, causes);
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
