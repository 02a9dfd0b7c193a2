package dev.latchkey.crawl.internal.frontier;

import dev.latchkey.url.Url;
import dev.latchkey.url.internal.QueryString;
import dev.latchkey.url.internal.Tracking;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes session ids out of URLs. A site that gets no cookie back makes a new id for each request, and so a new URL for each of its
 * pages. A name that is not {@linkplain Tracking well known} counts only once a crawl has seen a site use it so. Thread-safe.
 */
public final class SessionIds {
    private static final int MAX_NAMES_PER_SITE = 8;
    private static final Pattern LOOKS_RANDOM = Pattern.compile("[^=]++=(?=[a-zA-Z._-]*+\\d)[\\w.-]{16,}+");

    /** For each site, whether each name that was tried is that of its session id. */
    private final Map<String, Map<String, Boolean>> tried = new ConcurrentHashMap<>();

    /**
     * A parameter that may be a session id.
     *
     * @param pair its name and value
     * @param link one of the links that have it
     */
    public record Candidate(String pair, Url link) {

        public Url linkWithoutIt() {
            return QueryString.of(link).without(pair::equals).toUrl();
        }

        /** Whether some links have another value under its name, and none has this one. */
        public boolean hasOtherValueIn(Stream<Url> links) {
            String name = QueryString.nameOf(pair);
            Set<String> pairs = links.flatMap(url -> QueryString.of(url).pairs().stream())
                    .filter(other -> QueryString.nameOf(other).equals(name))
                    .collect(Collectors.toSet());
            return !pairs.isEmpty() && !pairs.contains(pair);
        }
    }

    /** A URL without the session id that this crawl has found its site to use. */
    Url stripLearnt(Url url) {
        Map<String, Boolean> names = tried.get(url.authority());
        if (names == null) {
            return url;
        }
        QueryString query = QueryString.of(url);
        QueryString stripped = query.without(pair -> names.getOrDefault(QueryString.nameOf(pair), false)
                && LOOKS_RANDOM.matcher(pair).matches());
        return stripped.equals(query) ? url : stripped.toUrl();
    }

    /** Whether a redirect leads to the same page, at most with tracking parameters or what may be a session id. */
    public boolean isSamePage(Url page, Url target) {
        QueryString own = QueryString.of(Tracking.strip(page));
        return QueryString.of(Tracking.strip(target))
                .without(pair -> !own.pairs().contains(pair)
                        && LOOKS_RANDOM.matcher(pair).matches())
                .equals(own);
    }

    /** A value that looks random, that several of a page's links to its own site share, and whose name has not been tried. */
    public Optional<Candidate> candidateIn(Url page, List<Url> links) {
        Map<String, Boolean> names = tried.getOrDefault(page.authority(), Map.of());
        List<String> own = QueryString.of(page).pairs();
        Set<String> seen = new HashSet<>();
        return links.stream()
                .filter(link ->
                        names.size() < MAX_NAMES_PER_SITE && link.origin().equals(page.origin()))
                .flatMap(link -> QueryString.of(stripLearnt(Tracking.strip(link))).pairs().stream()
                        .filter(pair -> LOOKS_RANDOM.matcher(pair).matches() && !own.contains(pair))
                        .filter(pair -> !names.containsKey(QueryString.nameOf(pair)) && !seen.add(pair))
                        .map(pair -> new Candidate(pair, link)))
                .findFirst();
    }

    /** Notes what a candidate has turned out to be, for the rest of this crawl. */
    public void learn(Candidate candidate, boolean isSessionId) {
        tried.computeIfAbsent(candidate.link().authority(), site -> new ConcurrentHashMap<>())
                .merge(QueryString.nameOf(candidate.pair()), isSessionId, Boolean::logicalOr);
    }
}
