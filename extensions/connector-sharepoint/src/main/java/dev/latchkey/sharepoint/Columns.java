package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.document.Metadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns of a list that people fill in. Lookups are left out, since their values belong to lists with other readers. */
record Columns(List<Column> all) {
    private static final Set<String> LONG_TYPES = Set.of("Note", "HTML");
    private static final Set<String> SHORT_TYPES =
            Set.of("Text", "Choice", "MultiChoice", "Number", "Currency", "DateTime", "Boolean", "URL");

    /** ASP.NET refuses a query string of over 2,048 characters, and the other options need room too. */
    private static final int MAX_SELECTION_LENGTH = 1_700;

    /** A column, by the name of its property in a row. */
    record Column(String property, boolean isLong, boolean isHtml) {
        List<String> valuesIn(Row row) {
            JsonNode value = row.entity().json().path(property);
            List<JsonNode> parts = new ArrayList<>();
            // A choice of several has results, and a link a description and a URL.
            value.path("results").forEach(parts::add);
            parts.addAll(List.of(value, value.path("Description"), value.path("Url")));
            return parts.stream()
                    .filter(part -> part.isValueNode() && !part.isNull())
                    .map(JsonNode::asText)
                    .filter(text -> !text.isBlank())
                    .toList();
        }
    }

    static Columns read(Rest rest, SiteList list) throws IOException {
        List<Column> columns = new ArrayList<>();
        // Only some types of column have RichText, so it cannot be selected.
        for (Entity field : rest.all(new Query(list.resource() + "/fields").with("$filter", "Hidden eq false"))) {
            String type = field.text("TypeAsString");
            if (!field.flag("ReadOnlyField") && (LONG_TYPES.contains(type) || SHORT_TYPES.contains(type))) {
                boolean isHtml =
                        type.equals("HTML") || field.textOrEmpty("RichText").equals("true");
                columns.add(new Column(field.text("EntityPropertyName"), LONG_TYPES.contains(type), isHtml));
            }
        }
        return new Columns(columns);
    }

    /** The names of all, in as many lists for {@code $select} as it takes for each to fit in an address. */
    List<String> selections() {
        List<String> selections = new ArrayList<>();
        for (Column column : all) {
            int last = selections.size() - 1;
            String longer = last < 0 ? "" : selections.get(last) + ',' + column.property();
            if (last < 0 || SiteCollection.escape(longer).length() > MAX_SELECTION_LENGTH) {
                selections.add(column.property());
            } else {
                selections.set(last, longer);
            }
        }
        return selections;
    }

    Metadata metadataOf(Row row) {
        Metadata.Builder metadata = Metadata.builder();
        for (Column column : all) {
            if (!column.isLong()) {
                column.valuesIn(row).forEach(value -> metadata.add(column.property(), value));
            }
        }
        return metadata.build();
    }

    /** A page of all the values, from which the shared extraction takes the markup of rich text. */
    String htmlOf(Row row) {
        return all.stream()
                .flatMap(column -> column.valuesIn(row).stream().map(value -> column.isHtml() ? value : escape(value)))
                .collect(Collectors.joining("</div>\n<div>", "<html><body><div>", "</div></body></html>"));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
