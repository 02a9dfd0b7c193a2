package dev.latchkey.serve.internal.tuning;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.query.Facet;
import dev.latchkey.search.RankingProfiles;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.serve.frontend.FrontEnd;
import dev.latchkey.serve.frontend.KeyMatch;
import dev.latchkey.serve.internal.web.Parameters;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies the front end that a request's {@code client} names.
 *
 * @param facets the server's own, for a front end that has none
 */
public record FrontEnds(Appliance appliance, Map<String, FrontEnd> byName, List<Facet> facets) {
    public static final int USUAL_KEY_MATCHES = 3;

    /** The GSA's name for it. It stands in for any that is not known, so a mistyped name brings back no removed URL. */
    private static final String DEFAULT = "default_frontend";

    private static final int MAX_KEY_MATCHES = 50;
    private static final FrontEnd PLAIN = FrontEnd.builder().build();

    public boolean isKnown(String client) {
        return byName.containsKey(client) || appliance.profiles().names().contains(client);
    }

    public SearchRequest applyTo(SearchRequest request, Parameters parameters) {
        String profile = parameters
                .get("client")
                .filter(appliance.profiles().names()::contains)
                .orElse(RankingProfiles.DEFAULT);
        return of(parameters).applyTo(request.rankedBy(profile));
    }

    public List<Facet> facetsFor(Parameters parameters) {
        List<Facet> own = of(parameters).facets();
        return own.isEmpty() ? facets : own;
    }

    /** A KeyMatch gives away a title and an address, so one that leads to a hidden document is left out. */
    public List<KeyMatch> keyMatches(String query, Parameters parameters, Identity searcher, int limit) {
        List<KeyMatch> matches = of(parameters).keyMatchesFor(query).stream()
                .limit(limit == 0 ? 0 : MAX_KEY_MATCHES)
                .toList();
        Set<String> hidden =
                appliance.hiddenAmong(matches.stream().map(KeyMatch::url).toList(), searcher);
        return matches.stream()
                .filter(match -> !hidden.contains(match.url()))
                .limit(limit)
                .toList();
    }

    public List<String> relatedQueries(String query, Parameters parameters) {
        return of(parameters).queriesRelatedTo(query);
    }

    private FrontEnd of(Parameters parameters) {
        return parameters.get("client").map(byName::get).orElseGet(() -> byName.getOrDefault(DEFAULT, PLAIN));
    }
}
