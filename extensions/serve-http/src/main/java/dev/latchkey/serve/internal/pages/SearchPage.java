package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.internal.login.Visitors;
import dev.latchkey.serve.internal.tuning.FrontEnds;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Reply;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The page on which everyone searches.
 *
 * @param hasReports whether searches are counted. Its script then tells {@code /click} of each hit that is opened
 */
record SearchPage(Appliance appliance, Visitors visitors, Pages pages, FrontEnds frontEnds, boolean hasReports) {
    private static final int PAGE_SIZE = 10;

    /** Marks the links that show the same query in another way, which search reports do not count again. */
    private static final String AGAIN = "again";

    record View(
            String query,
            List<Filter> filters,
            String access,
            boolean reportsClicks,
            String failure,
            Optional<Found> found) {}

    /** A parameter that the next query keeps. */
    record Filter(String name, String value) {}

    record Found(
            List<Choice> collections,
            List<Choice> scopes,
            List<Choice> orders,
            String summary,
            boolean partial,
            Optional<String> corrected,
            boolean relaxed,
            Optional<Choice> spelling,
            List<Choice> related,
            List<KeyMatch> keyMatches,
            List<FacetBox> boxes,
            List<HitView> hits,
            Optional<String> pastTheEnd,
            Optional<String> previous,
            Optional<String> next) {}

    Reply show(Call call) {
        Parameters page = call.query();
        Optional<Identity> user = visitors.inSession(call);
        boolean secure = user.isPresent() && !page.text("access").equals("p");
        Identity searcher = secure ? user.orElseThrow() : Identity.anonymous();
        Optional<String> query = page.get("q");
        Optional<Found> found = Optional.empty();
        String failure = "";
        try {
            found = query.map(typed -> find(typed, page, searcher, user.isPresent()));
        } catch (IllegalArgumentException e) {
            failure = String.valueOf(e.getMessage());
        }
        View view = new View(query.orElse(""), filtersIn(page), secure ? "a" : "p", hasReports, failure, found);
        Reply reply = pages.show(call, "search", query.orElse("Search"), view);
        return failure.isEmpty() ? reply : reply.withStatus(400);
    }

    private List<Filter> filtersIn(Parameters page) {
        Stream<String> facets = frontEnds.facetsFor(page).stream().map(FacetBox::parameterOf);
        return Stream.concat(Stream.of("site", "client", "access", "sort"), facets)
                .distinct()
                .flatMap(name -> page.get(name).map(value -> new Filter(name, value)).stream())
                .filter(filter -> !filter.name().equals("site")
                        || appliance.collections().names().contains(filter.value()))
                .toList();
    }

    private Found find(String query, Parameters page, Identity searcher, boolean loggedIn) {
        int start = page.number("start", 0);
        SearchResults results = appliance.search(request(query, page).offset(start), searcher);
        Parameters first = page.without("start").with(AGAIN, hasReports ? "1" : "");
        boolean isPastTheEnd = start > 0 && results.hits().isEmpty();
        return new Found(
                collections(first),
                loggedIn ? either(first, "access", "All that I may read", "p", "Public only") : List.of(),
                either(first, "sort", "Best match", "date", "Newest"),
                summary(start, results),
                results.partial(),
                results.correctedQuery(),
                results.relaxed(),
                (results.correctedQuery().isPresent()
                                ? Optional.<String>empty()
                                : appliance.didYouMean(query, searcher))
                        .map(better -> searchFor(better, first)),
                frontEnds.relatedQueries(query, page).stream()
                        .map(other -> searchFor(other, first))
                        .toList(),
                frontEnds.keyMatches(query, page, searcher, start == 0 ? FrontEnds.USUAL_KEY_MATCHES : 0),
                results.facets().entrySet().stream()
                        .map(facet -> FacetBox.of(facet.getKey(), facet.getValue(), first))
                        .filter(box -> !box.values().isEmpty())
                        .toList(),
                results.hits().stream().map(HitView::of).toList(),
                Optional.of(first.at("/")).filter(link -> isPastTheEnd),
                start == 0 || isPastTheEnd
                        ? Optional.empty()
                        : Optional.of(pageFrom(page, Math.max(0, start - PAGE_SIZE))),
                results.nextPage().map(next -> pageFrom(page, next.offset())));
    }

    /** Facets have every match judged, and a total then costs nothing more. */
    private SearchRequest request(String query, Parameters page) {
        List<Facet> facets = frontEnds.facetsFor(page);
        SearchRequest request = frontEnds
                .applyTo(SearchRequest.of(query), page)
                .limit(PAGE_SIZE)
                .narrowedTo(facets.stream()
                        .flatMap(facet -> FacetBox.chosen(facet, page).stream())
                        .toArray(Query[]::new))
                .sortedBy(page.text("sort").equals("date") ? Order.newestFirst() : Order.relevance())
                .withFacets(facets.toArray(Facet[]::new));
        SearchRequest within = page.get("site").map(request::inCollections).orElse(request);

        SearchRequest counted = facets.isEmpty() ? within : within.withTotal();
        return page.has(AGAIN) ? counted.unreported() : counted;
    }

    private List<Choice> collections(Parameters page) {
        List<String> names = appliance.collections().names().stream().sorted().toList();
        return names.isEmpty()
                ? List.of()
                : Stream.concat(Stream.of(""), names.stream())
                        .map(name -> choice(page, "site", name, name.isEmpty() ? "Everything" : name))
                        .toList();
    }

    private static Choice searchFor(String query, Parameters page) {
        return new Choice(query, page.without(AGAIN).with("q", query).at("/"), false);
    }

    private static List<Choice> either(Parameters page, String name, String usual, String value, String other) {
        return List.of(choice(page, name, "", usual), choice(page, name, value, other));
    }

    private static Choice choice(Parameters page, String name, String value, String label) {
        return new Choice(label, page.with(name, value).at("/"), page.text(name).equals(value));
    }

    private static String summary(int start, SearchResults results) {
        if (results.hits().isEmpty()) {
            return start == 0 ? "No results" : "No more results";
        }
        String range = "Results " + (start + 1) + '–' + (start + results.hits().size());
        return results.total().isEmpty()
                ? range
                : String.format(Locale.ROOT, "%s of %,d", range, results.total().getAsLong());
    }

    private static String pageFrom(Parameters page, int start) {
        return page.with("start", start == 0 ? "" : String.valueOf(start)).at("/");
    }
}
