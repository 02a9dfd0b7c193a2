package dev.latchkey.testkit;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.opentest4j.AssertionFailedError;

/** Assertions on what one person finds. A failure has the appliance's explanation of the first document that is wrong. */
public final class Sight {
    private static final int MOST_DOCUMENTS = 1_000;

    private final Appliance appliance;
    private final Identity identity;
    private final SearchRequest request;

    private Sight(Appliance appliance, Identity identity, SearchRequest request) {
        this.appliance = appliance;
        this.identity = identity;
        this.request = request;
    }

    /** What a person finds among all documents. */
    public static Sight of(Appliance appliance, Identity identity) {
        return new Sight(appliance, identity, SearchRequest.of(Query.allOf()));
    }

    /** What they find with a query, none of whose words is corrected or left out. */
    public Sight searching(String query) {
        return new Sight(appliance, identity, SearchRequest.of(query).requireAllWords());
    }

    /** Asserts that they find these documents, and perhaps others. */
    public Sight sees(String... urls) {
        Set<String> found = urls();
        return failOn(normal(urls).stream().filter(url -> !found.contains(url)).findFirst(), "does not see");
    }

    /** Asserts that they find none of these, whether the index holds them or not. */
    public Sight doesNotSee(String... urls) {
        if (urls.length == 0) {
            throw new IllegalArgumentException("Name at least one URL, or call seesNothing()");
        }
        return failOn(normal(urls).stream().filter(urls()::contains).findFirst(), "sees");
    }

    /** Asserts that the index holds these documents and hides them, so that a misspelt URL proves nothing. */
    public Sight isDenied(String... urls) {
        return doesNotSee(urls)
                .failOn(normal(urls).stream().filter(url -> !isHidden(url)).findFirst(), "is not denied");
    }

    /** Asserts that they find these and no others. */
    public Sight seesOnly(String... urls) {
        Set<String> expected = normal(urls);
        return sees(urls)
                .failOn(urls().stream().filter(url -> !expected.contains(url)).findFirst(), "also sees");
    }

    /** Asserts that they find nothing. */
    public Sight seesNothing() {
        return seesOnly();
    }

    /** The URLs that they find, duplicates too. It fails if the results are partial or more than 1,000, as then nothing is proven. */
    public Set<String> urls() {
        SearchResults results =
                appliance.search(request.withDuplicates().withTotal().limit(MOST_DOCUMENTS), identity);
        if (results.partial() || results.total().orElse(0) > MOST_DOCUMENTS) {
            throw new AssertionFailedError(
                    "The results of " + identity + " are partial, or more than " + MOST_DOCUMENTS);
        }
        return results.hits().stream().map(hit -> hit.url()).collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean isHidden(String url) {
        return !appliance.hiddenMatches("info:" + url, identity).isEmpty();
    }

    private Sight failOn(Optional<String> url, String verb) {
        if (url.isPresent()) {
            throw new AssertionFailedError(
                    identity + " " + verb + " " + url.get() + "\n" + appliance.explain(url.get(), identity));
        }
        return this;
    }

    private static Set<String> normal(String... urls) {
        return Stream.of(urls).map(url -> Url.of(url).toString()).collect(Collectors.toCollection(TreeSet::new));
    }
}
