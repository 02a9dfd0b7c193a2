package dev.latchkey.serve.internal.gsa;

import dev.latchkey.Appliance;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.DocumentCollections;
import dev.latchkey.search.RankingProfiles;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the parameters of one search. */
final class GsaSearch {
    static final int WINDOW = 1_000;
    private static final int MOST_FACETS = 20;
    private static final Pattern SITE_TERM = Pattern.compile("(^|\\s)site:\\S");

    private final Parameters parameters;
    private final Appliance appliance;
    private final Optional<Query> languages;
    private final String typed;
    private final List<String> comments = new ArrayList<>();
    private final SearchRequest request;

    GsaSearch(Parameters parameters, Appliance appliance) {
        this(
                parameters,
                appliance,
                parameters.get("lr").map(text -> FilterExpression.parse("lr", text, GsaSearch::language)));
    }

    private GsaSearch(Parameters parameters, Appliance appliance, Optional<Query> languages) {
        this.parameters = parameters;
        this.appliance = appliance;
        this.languages = languages;
        this.typed = AdvancedTerms.queryOf(parameters);
        this.request = read();
    }

    Parameters parameters() {
        return parameters;
    }

    /** The query as the reply repeats it. */
    String typed() {
        return typed;
    }

    /** The same without {@code lr}, if it has that. */
    Optional<GsaSearch> inAnyLanguage() {
        return languages.map(dropped -> new GsaSearch(parameters, appliance, Optional.empty()));
    }

    /** Why it can find nothing, if so. */
    Optional<String> comment() {
        return comments.stream().findFirst();
    }

    int pageSize() {
        return Math.max(1, Math.min(WINDOW, parameters.number("num", 10)));
    }

    boolean givesTotal() {
        return GsaParameters.access(parameters) == SearchRequest.Content.PUBLIC
                || parameters.text("secure_estimates").equals("1");
    }

    boolean keepsCopies() {
        return parameters.text("filter").matches("[0s]")
                || SITE_TERM.matcher(typed).find();
    }

    /** The page that was asked for or, past the result window, the last one within it. */
    SearchRequest request() {
        int start = parameters.number("start", 0);
        return from(start < WINDOW ? start : lastStart(WINDOW));
    }

    SearchRequest lastPageOf(long total) {
        return from(lastStart((int) Math.min(total, WINDOW)));
    }

    /** Whether {@code getfields} asks for the metadata of a name. */
    boolean asksFor(String name) {
        return listed("getfields").anyMatch(asked -> asked.equals("*") || asked.equalsIgnoreCase(name));
    }

    private int lastStart(int total) {
        return Math.max(0, total - 1) / pageSize() * pageSize();
    }

    private SearchRequest from(int start) {
        return request.offset(start).limit(Math.min(pageSize(), WINDOW - start));
    }

    private SearchRequest read() {
        List<Query> filters = new ArrayList<>();
        fields("requiredfields", Query::metadataEquals).ifPresent(filters::add);
        fields("partialfields", Query::metadataContains).ifPresent(filters::add);
        SearchRequest search = typed.isEmpty() && !filters.isEmpty()
                ? SearchRequest.of(Query.allOf())
                : SearchRequest.of(typed).requireAllWords();
        if (!typed.startsWith("info:")) {
            parameters.get("site").ifPresent(site -> filters.add(FilterExpression.parse("site", site, this::named)));
        }
        languages.ifPresent(filters::add);
        parameters.get("sitesearch").map(Query::site).ifPresent(filters::add);
        if (typed.startsWith("link:")) {
            comments.add("link: is not supported");
        }
        search = search.narrowedTo(comments.isEmpty() ? new Query.AllOf(filters) : Query.anyOf())
                .over(GsaParameters.access(parameters))
                .sortedBy(order())
                .rankedBy(profile())
                .withFacets(facets());
        search = givesTotal() ? search.withTotal() : search;
        return keepsCopies() ? search.withDuplicates() : search;
    }

    private String profile() {
        return parameters
                .get("client")
                .filter(appliance.profiles().names()::contains)
                .orElse(RankingProfiles.DEFAULT);
    }

    private static Query language(String operand) {
        return LanguageTags.languageOf(operand.replaceFirst("(?i)^lang_", ""))
                .map(Query::language)
                .orElseGet(Query::anyOf);
    }

    private Query named(String collection) {
        DocumentCollections collections = appliance.collections();
        if (collections.names().contains(collection)) {
            return collections.query(collection);
        }
        if (!collection.equals("default_collection")) {
            comments.add("site names a collection that does not exist");
        }
        return Query.allOf();
    }

    private Optional<Query> fields(String name, BiFunction<String, String, Query> test) {
        return parameters
                .get(name)
                .map(text -> FilterExpression.parse(name, text, operand -> {
                    String[] pair = operand.split(":", 2);
                    return pair.length == 1
                            ? Query.hasMetadata(unescapeAgain(operand))
                            : test.apply(unescapeAgain(pair[0]), unescapeAgain(pair[1]));
                }));
    }

    private Order order() {
        List<String> sort = List.of(parameters.get("sort").orElse("date:D:L").split(":", -1));
        if (sort.get(0).equals("meta") && sort.size() >= 2) {
            String name = unescapeAgain(sort.get(1));
            return sort.size() > 2 && sort.get(2).equals("D") ? Order.descending(name) : Order.ascending(name);
        }
        if (!sort.get(0).equals("date") || sort.size() < 3) {
            throw Refusal.badRequest("sort is written as in date:D:S:d1 or meta:author:A");
        }
        Order byDate = sort.get(1).equals("A") ? Order.oldestFirst() : Order.newestFirst();
        return sort.get(2).equals("L") ? Order.relevance() : byDate;
    }

    /** Each is counted over all matches. */
    private Facet[] facets() {
        Facet[] facets = listed("facets").map(GsaSearch::facet).toArray(Facet[]::new);
        if (facets.length > MOST_FACETS) {
            throw Refusal.badRequest("facets names more than the limit of " + MOST_FACETS);
        }
        return facets;
    }

    private static Facet facet(String name) {
        return switch (name) {
            case "type" -> Facet.type();
            case "host" -> Facet.host();
            case "language" -> Facet.language();
            default -> Facet.metadata(name.replaceFirst("^meta:", ""));
        };
    }

    private Stream<String> listed(String name) {
        return parameters.get(name).stream()
                .flatMap(names -> Stream.of(names.split("\\.", -1)))
                .map(this::unescapeAgain);
    }

    /** Names and values are escaped twice, so that they can hold the operators. */
    private String unescapeAgain(String text) {
        return parameters.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"));
    }
}
