package dev.latchkey.serve.internal.gsa;

import dev.latchkey.query.Facet;
import dev.latchkey.query.MetadataTest;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchResults;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes facets as the GSA's dynamic navigation, {@code PARM}. */
final class NavigationXml {
    // The GSA's codes for the type of an attribute.
    private static final int TEXT = 0;
    private static final int WHOLE_NUMBER = 1;
    private static final int FRACTION = 2;
    private static final int DATE = 4;

    private NavigationXml() {}

    /** A facet of which no match has a value is left out, and so is the element if all are. */
    static void addTo(Node parent, SearchResults results) {
        Map<Facet, List<Facet.Count>> facets = new LinkedHashMap<>(results.facets());
        facets.values()
                .removeIf(counts -> counts.stream()
                        .noneMatch(
                                count -> count.documents() > 0 && !count.value().isEmpty()));
        if (!facets.isEmpty()) {
            Node navigation = parent.add("PARM");
            navigation.add("PC", results.partial() ? 1 : 0);
            facets.forEach((facet, counts) -> describe(facet, counts, nameOf(facet, results), navigation.add("PMT")));
        }
    }

    private static void describe(Facet facet, List<Facet.Count> counts, String name, Node attribute) {
        List<Facet.Bucket> ranges = facet.buckets();
        attribute
                .set("NM", name)
                .set("DN", facet.label().orElse(name))
                .set("IR", ranges.isEmpty() ? 0 : 1)
                .set("T", typeOf(ranges));
        for (int index = 0; index < counts.size(); index++) {
            Facet.Count count = counts.get(index);
            if (!ranges.isEmpty()) {
                addValue(
                        attribute,
                        "",
                        ranges.get(index).from(),
                        ranges.get(index).to(),
                        count);
            } else if (!count.value().isEmpty()) {
                addValue(attribute, count.value(), "", "", count);
            }
        }
    }

    private static void addValue(Node attribute, String value, String low, String high, Facet.Count count) {
        attribute.add("PV").set("V", value).set("L", low).set("H", high).set("C", count.documents());
    }

    /** Clients look a facet up by the name that they fed, so it is spelt as a hit spells it. */
    private static String nameOf(Facet facet, SearchResults results) {
        return results.hits().stream()
                .map(Hit::metadata)
                .filter(metadata -> metadata.first(facet.name()).isPresent())
                .map(metadata -> metadata.spellingOf(facet.name()))
                .findFirst()
                .orElse(facet.name());
    }

    private static int typeOf(List<Facet.Bucket> ranges) {
        if (ranges.isEmpty()) {
            return TEXT;
        }
        if (ranges.get(0).documents() instanceof Query.WithMetadata asked
                && asked.test() instanceof MetadataTest.DateIn) {
            return DATE;
        }
        return ranges.stream()
                        .anyMatch(range ->
                                range.from().contains(".") || range.to().contains("."))
                ? FRACTION
                : WHOLE_NUMBER;
    }
}
