package dev.latchkey.serve.internal.gsa;

import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.serve.internal.tuning.FrontEnds;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Refusal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the parameters of one search. */
final class GsaSearch {
    static final int WINDOW = 1_000;
    private static final int MOST_FACETS = 20;
    private static final Pattern SITE_TERM = Pattern.compile("(^|[\\s(|])site:\\S");

    private final Parameters parameters;
    private final FrontEnds frontEnds;
    private final String typed;
    private final Restrictions restrictions;

    GsaSearch(Parameters parameters, FrontEnds frontEnds) {
        this.parameters = parameters;
        this.frontEnds = frontEnds;
        this.typed = AdvancedTerms.queryOf(parameters);
        this.restrictions = new Restrictions(parameters, frontEnds.appliance().collections(), typed);
    }

    Parameters parameters() {
        return parameters;
    }

    /** The query as the reply repeats it. */
    String typed() {
        return typed;
    }

    Restrictions restrictions() {
        return restrictions;
    }

    /** The number of hits before the page that was asked for, which may lie past the last. */
    int start() {
        int start = parameters.number("start", 0);
        return start < WINDOW ? start : lastStart(WINDOW);
    }

    int lastStart(long hits) {
        return (int) Math.max(0, Math.min(hits, WINDOW) - 1) / pageSize() * pageSize();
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

    /** The GSA's directory filter. It is the default only where {@code client} is given, as it must be for a GSA. */
    boolean limitsFolders() {
        String filter = parameters.get("filter").orElse(parameters.has("client") ? "1" : "p");
        return !filter.matches("[0p]")
                && !SITE_TERM.matcher(typed).find()
                && parameters.get("sitesearch").isEmpty()
                && !GsaParameters.wantsJson(parameters)
                && order().key() == Order.Key.RELEVANCE;
    }

    /** Whether {@code getfields} asks for the metadata of a name. */
    boolean asksFor(String name) {
        return listed("getfields").anyMatch(asked -> asked.equals("*") || asked.equalsIgnoreCase(name));
    }

    /** The search in any language, without a page, a total or facets. */
    SearchRequest request() {
        SearchRequest words = typed.isEmpty() && restrictions.namesFields()
                ? SearchRequest.of(Query.allOf())
                : SearchRequest.of(typed).requireAllWords();
        SearchRequest request = frontEnds
                .applyTo(words, parameters)
                .narrowedTo(restrictions.documents())
                .over(GsaParameters.access(parameters))
                .sortedBy(order());
        request = parameters.get("dnavs").isPresent() ? request.unreported() : request;
        request = isExpanded() ? request : request.withoutSynonyms();
        request = limitsFolders() ? request.twoPerFolder() : request;
        return keepsCopies() ? request.withDuplicates() : request;
    }

    /** One page of a {@link #request()}, with all that the reply shows beside its hits. */
    SearchRequest page(SearchRequest request, int start) {
        SearchRequest page = request.offset(start)
                .limit(Math.min(pageSize(), WINDOW - start))
                .withFacets(facets().toArray(Facet[]::new));
        return givesTotal() ? page.withTotal() : page;
    }

    /** 0 asks for no expansion, and 1 for the GSA's own lists alone. */
    private boolean isExpanded() {
        return !parameters.text("entqr").matches("[01]");
    }

    private Order order() {
        List<String> sort = List.of(parameters.text("sort").strip().split(":", -1));
        String second = sort.size() > 1 ? sort.get(1) : "";
        String third = sort.size() > 2 ? sort.get(2) : "";
        if (sort.get(0).equals("meta") && !second.isEmpty()) {
            String name = GsaParameters.unescapeAgain(parameters, second);
            return third.equals("D") ? Order.descending(name) : Order.ascending(name);
        }
        if (sort.get(0).equals("date") && !third.equals("L")) {
            return second.equals("A") ? Order.oldestFirst() : Order.newestFirst();
        }
        return Order.relevance();
    }

    /** The JSON has those that it asks for. The XML has the front end's, but can name only those of metadata. */
    private List<Facet> facets() {
        if (!GsaParameters.wantsJson(parameters)) {
            return frontEnds.facetsFor(parameters).stream()
                    .filter(facet -> facet.kind() == Facet.Kind.METADATA)
                    .toList();
        }
        List<Facet> facets = listed("facets").map(GsaSearch::facet).toList();
        if (facets.size() > MOST_FACETS) {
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
                .flatMap(names -> Stream.of(names.split("[.|]", -1)))
                .map(text -> GsaParameters.unescapeAgain(parameters, text));
    }
}
