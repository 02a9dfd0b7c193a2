package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Facets;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.crawl.internal.frontier.InfiniteSpaces;
import dev.latchkey.crawl.internal.frontier.PathFilters;
import dev.latchkey.crawl.internal.frontier.SessionIds;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.fetch.Content;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.Outlinks;
import dev.latchkey.url.Url;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queues the links of a page that has been read, as far as they lead to other pages and not to endless variants of the same. */
record LinkFollower(Settings settings, Frontier frontier) {

    /** A parameter of the page's links that may be a session id, under a name that says nothing of it. */
    Optional<SessionIds.Candidate> candidateIn(Job job, ExtractedPage page) {
        return frontier.sessionIds()
                .candidateIn(job.url(), List.copyOf(page.linksWithQuery().values()));
    }

    /** It is one if the page has another value for it when asked again, and a link leads to the same page without it. */
    void tryOut(SessionIds.Candidate candidate, Job job, FollowUps followUps) throws InterruptedException {
        FollowUps.Answer again = followUps.read(job.url());
        boolean isSessionId = again instanceof FollowUps.Page second
                && candidate.hasOtherValueIn(second.page().linksWithQuery().values().stream())
                && followUps.read(candidate.link()) instanceof FollowUps.Page with
                && followUps.read(candidate.linkWithoutIt()) instanceof FollowUps.Page without
                && Wording.of(with.page()).isSameAs(Wording.of(without.page()), candidate.link());
        if (again != FollowUps.NoPage.UNKNOWN) {
            frontier.sessionIds().learn(candidate, isSessionId);
        }
    }

    /** Returns why some of them are left, if they seem to have no end. */
    Optional<Cause> follow(Job job, Content content, ExtractedPage page) {
        boolean detects = settings.reach().detectsInfiniteSpaces()
                && !page.extraction().links().targets().isEmpty();
        InfiniteSpaces spaces = new InfiniteSpaces(frontier);
        Optional<String> trap =
                detects ? spaces.lookalikesOf(job.link(), page.extraction().text()) : Optional.empty();
        if (page.robots().noFollow() || trap.isPresent()) {
            // An adaptor's folder keeps its list, or all that it lists would later count as new, and undo deletes.
            if (!content.fromAdaptor()) {
                frontier.setOutlinks(job.url(), Outlinks.of(IntStream.empty()));
            }
            return trap.map(cause -> new Cause(CauseCode.INFINITE_SPACE, cause + ", so its links are not followed"));
        }
        Map<String, Url> canonical = new LinkedHashMap<>();
        if (detects) {
            page.linksWithQuery().forEach((link, target) -> canonical.put(link, frontier.canonical(target)));
        }
        Facets inQuery = Facets.on(job.url(), List.copyOf(canonical.values()));
        Facets facets = detects && inQuery.links().isEmpty() && PathFilters.mayBeIn(job.url())
                ? facetsInPath(job, page, canonical).orElse(inQuery)
                : inQuery;
        queue(job, content, page, canonical, facets.links());
        Optional<String> combinations = spaces.combinationsOf(job.link(), facets);
        if (combinations.isEmpty()) {
            frontier.addLast(facets.links().stream(), job.url(), job.link().depth() + 1);
        }
        return combinations.map(cause -> new Cause(CauseCode.INFINITE_SPACE, cause + ", so its own are not followed"));
    }

    /** It adds the page's other links to the map, so that none is resolved twice. */
    private Optional<Facets> facetsInPath(Job job, ExtractedPage page, Map<String, Url> canonical) {
        for (String link : page.extraction().links().targets()) {
            if (!canonical.containsKey(link)) {
                page.resolve(link).ifPresent(target -> canonical.put(link, frontier.canonical(target)));
            }
        }
        return PathFilters.of(job.url()).facetsIn(canonical.values());
    }

    /** The map has those of the page's links whose canonical targets are known already. */
    private void queue(Job job, Content content, ExtractedPage page, Map<String, Url> canonical, Set<Url> except) {
        IntStream.Builder hashes = IntStream.builder();
        Stream<Url> targets = Stream.concat(
                        page.extraction().links().targets().stream().<Optional<Url>>mapMulti((link, unknown) -> {
                            if (frontier.surelyKnows(link)) {
                                hashes.add(Outlinks.hashOf(link));
                            } else {
                                unknown.accept(Optional.ofNullable(canonical.get(link))
                                        .or(() -> page.resolve(link).map(frontier::canonical)));
                            }
                        }),
                        Stream.concat(
                                        content.links().stream().map(job.url()::resolve),
                                        Stream.of(page.canonicalUrl().filter(target -> !target.equals(job.url()))))
                                .map(target -> target.map(frontier::canonical)))
                .flatMap(Optional::stream)
                // Listings name every file, and a page's own links to files would only add dead ones.
                .filter(target -> !(target.isFile() && job.url().isFile()))
                .<Url>mapMulti((target, wanted) -> {
                    hashes.add(Outlinks.hashOf(target.toString()));
                    if (!except.contains(target)) {
                        wanted.accept(target);
                    }
                });
        frontier.addCanonical(targets, job.url(), job.link().depth() + 1);
        Outlinks outlinks = Outlinks.of(hashes.build());
        if (!outlinks.text().isEmpty() || !job.known().visits().isEmpty() || content.fromAdaptor()) {
            frontier.setOutlinks(job.url(), outlinks);
        }
    }
}
