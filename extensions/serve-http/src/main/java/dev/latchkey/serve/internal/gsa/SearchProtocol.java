package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.authn.Authentication;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.serve.internal.login.Visitors;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.serve.internal.web.Resources;
import dev.latchkey.serve.internal.web.Routes;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code /search} and {@code /suggest}. */
public record SearchProtocol(
        Appliance appliance, Visitors visitors, Map<String, Stylesheet> frontEnds, InstantSource clock) {

    private interface Read {
        Reply as(Identity searcher) throws IOException;
    }

    public void addTo(Routes routes) {
        routes.get("/search", this::search)
                .post("/search", this::search)
                .get("/suggest", this::suggest)
                .post("/suggest", this::suggest)
                .get("/google.dtd", Resources.serve("google.dtd", "application/xml-dtd"));
    }

    private Reply search(Call call) throws IOException {
        Parameters parameters = GsaParameters.of(call);
        if (!parameters.get("output").orElse("xml_no_dtd").matches("xml|xml_no_dtd|json")) {
            throw Refusal.badRequest("output must be xml, xml_no_dtd or json");
        }
        String typed = AdvancedTerms.queryOf(parameters);
        List<String> cached = CacheTerm.urlsIn(typed);
        Optional<String> frontEnd = parameters.get("proxystylesheet");
        if (frontEnd.isPresent() && (!frontEnds.containsKey(frontEnd.get()) || !cached.isEmpty())) {
            return Reply.seeOther(cached.isEmpty() ? ownSearchPage(typed, parameters) : ownCachePage(cached));
        }
        return identified(
                call,
                parameters,
                searcher ->
                        cached.isEmpty() ? results(call, parameters, searcher) : copy(cached, parameters, searcher));
    }

    private Reply suggest(Call call) throws IOException {
        Parameters parameters = GsaParameters.of(call);
        Completions completions = new Completions(parameters);
        return identified(
                call,
                parameters,
                searcher -> Reply.json(completions.describe(appliance.complete(completions.typed(), searcher))));
    }

    private Reply identified(Call call, Parameters parameters, Read read) throws IOException {
        if (GsaParameters.access(parameters) == SearchRequest.Content.PUBLIC) {
            Reply reply = read.as(Identity.anonymous());
            return call.acceptsGzip() ? reply.gzipped() : reply;
        }
        if (!visitors.settings().offersLogin()) {
            return read.as(Identity.anonymous());
        }
        String link = parameters.at(call.path());
        Authentication visitor = visitors.identify(call, link);
        return visitor instanceof Authentication.Challenge challenge
                ? visitors.ask(call, challenge, link)
                : read.as(visitor.identity()).with(visitor.headers());
    }

    private Reply results(Call call, Parameters parameters, Identity searcher) throws IOException {
        GsaSearch search = new GsaSearch(parameters, appliance);
        Answer asked = answer(search, searcher);
        // As on the GSA, a search without a hit in the languages of lr shows those in all.
        Answer answer = search.inAnyLanguage()
                .filter(wider -> asked.results().hits().isEmpty())
                .map(wider -> answer(wider, searcher))
                .orElse(asked);
        return wantsJson(parameters)
                ? Reply.json(JsonResults.of(answer))
                : write(GspXml.of(answer, call.sender()), parameters);
    }

    /** A start past the last hit gets the last page. */
    private Answer answer(GsaSearch search, Identity searcher) {
        Instant began = clock.instant();
        SearchRequest request = search.request();
        SearchResults results = appliance.search(request, searcher);
        if (results.hits().isEmpty() && request.offset() > 0 && !results.partial()) {
            request = search.lastPageOf(count(request, searcher));
            results = appliance.search(request, searcher);
        }
        Optional<String> spelling =
                request.offset() == 0 ? appliance.didYouMean(search.typed(), searcher) : Optional.empty();
        boolean omitsCopies = omitsCopies(search, results, searcher);
        return new Answer(
                search, request.offset(), results, omitsCopies, spelling, Duration.between(began, clock.instant()));
    }

    /** Only a search with a total is counted again, since counting has every match authorized. */
    private boolean omitsCopies(GsaSearch search, SearchResults results, Identity searcher) {
        long listed = results.total().orElse(0);
        return listed > 0 && !search.keepsCopies() && count(search.request().withDuplicates(), searcher) > listed;
    }

    private long count(SearchRequest request, Identity searcher) {
        return appliance.search(request.limit(0).withTotal(), searcher).total().orElse(0);
    }

    private Reply copy(List<String> urls, Parameters parameters, Identity searcher) throws IOException {
        Optional<CachedCopy> copy = urls.stream()
                .flatMap(url -> appliance.cachedCopy(url, searcher).stream())
                .findFirst();
        return wantsJson(parameters)
                ? Reply.json(
                        JsonResults.of(copy.orElseThrow(() -> new Refusal(404, "There is no cached copy of this URL"))))
                : write(GspXml.of(copy), parameters);
    }

    private Reply write(Node gsp, Parameters parameters) throws IOException {
        Optional<Stylesheet> stylesheet = parameters.get("proxystylesheet").map(frontEnds::get);
        return stylesheet.isPresent()
                ? stylesheet.get().apply(gsp, GsaParameters.outputCharset(parameters))
                : Stylesheet.none(
                        gsp,
                        GsaParameters.outputCharset(parameters),
                        parameters.text("output").equals("xml"));
    }

    /** So that the search box of an existing site leads somewhere useful. */
    private String ownSearchPage(String typed, Parameters parameters) {
        String site = parameters.text("site");
        return Parameters.none()
                .with(
                        "q",
                        typed
                                + parameters
                                        .get("sitesearch")
                                        .map(folder -> " site:" + folder)
                                        .orElse(""))
                .with("site", appliance.collections().names().contains(site) ? site : "")
                .at("/");
    }

    private static String ownCachePage(List<String> urls) {
        return urls.stream()
                .map(url -> "url=" + URLEncoder.encode(url, UTF_8))
                .collect(Collectors.joining("&", "/cache?", ""));
    }

    private static boolean wantsJson(Parameters parameters) {
        return parameters.text("output").equals("json");
    }
}
