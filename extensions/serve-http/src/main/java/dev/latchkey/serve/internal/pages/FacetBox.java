package dev.latchkey.serve.internal.pages;

import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One facet beside the results. A click on a value narrows the search to it, and a second one undoes that. */
record FacetBox(String heading, List<Value> values) {
    private static final int MOST_VALUES = 10;

    record Value(Choice choice, long documents) {}

    static FacetBox of(Facet facet, List<Facet.Count> counts, Parameters page) {
        String parameter = parameterOf(facet);
        Optional<String> chosen = page.get(parameter);
        // A chosen value stays, even with no match, so that it can be undone.
        List<Facet.Count> shown = chosen.map(value -> List.of(counts.stream()
                        .filter(count -> count.value().equalsIgnoreCase(value))
                        .findFirst()
                        .orElse(new Facet.Count(value, 0))))
                .orElse(counts);
        List<Value> values = shown.stream()
                .filter(count -> !count.value().isEmpty() && (count.documents() > 0 || chosen.isPresent()))
                .limit(Math.max(MOST_VALUES, facet.buckets().size()))
                .map(count -> new Value(
                        new Choice(
                                labelOf(facet, count.value()),
                                page.with(parameter, chosen.isPresent() ? "" : count.value())
                                        .at("/"),
                                chosen.isPresent()),
                        count.documents()))
                .toList();
        return new FacetBox(
                facet.label().orElse(facet.kind() == Facet.Kind.METADATA ? facet.name() : parameter), values);
    }

    static Optional<Query> chosen(Facet facet, Parameters page) {
        return page.get(parameterOf(facet)).map(value -> switch (facet.kind()) {
            case TYPE -> Query.fileType(value);
            // A site takes in its subdomains, and the count beside a host does not.
            case HOST ->
                Query.site(value).and(Query.matching(url -> Url.of(url).host().equals(value)));
            case LANGUAGE -> Query.language(value);
            case METADATA ->
                bucketOf(facet, value)
                        .map(Facet.Bucket::documents)
                        .orElseGet(() -> Query.metadataEquals(facet.name(), value));
        });
    }

    private static String labelOf(Facet facet, String value) {
        return switch (facet.kind()) {
            case TYPE -> TypeNames.of(value);
            case LANGUAGE -> Locale.forLanguageTag(value).getDisplayLanguage(Locale.ENGLISH);
            case HOST -> value;
            case METADATA -> bucketOf(facet, value).map(FacetBox::labelOf).orElse(value);
        };
    }

    private static String labelOf(Facet.Bucket range) {
        if (range.from().isEmpty()) {
            return range.to().isEmpty() ? "Any" : "Up to " + range.to();
        }
        return range.to().isEmpty() ? "From " + range.from() : range.from() + " to " + range.to();
    }

    private static Optional<Facet.Bucket> bucketOf(Facet facet, String value) {
        return facet.buckets().stream()
                .filter(bucket -> bucket.value().equals(value))
                .findFirst();
    }

    static String parameterOf(Facet facet) {
        return facet.kind() == Facet.Kind.METADATA
                ? "meta." + facet.name()
                : facet.kind().name().toLowerCase(Locale.ROOT);
    }
}
