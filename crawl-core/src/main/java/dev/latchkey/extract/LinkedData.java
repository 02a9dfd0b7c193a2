package dev.latchkey.extract;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Set;

/** Reads the dates that a page states of itself in JSON-LD, and not those of its comments, images or site. */
final class LinkedData {
    private static final int LONGEST = 256 * 1024;
    private static final List<String> DATES = List.of("dateModified", "datePublished", "dateCreated");
    private static final List<String> PARTS = List.of("@graph", "mainEntity");
    private static final Set<String> OTHER_THINGS =
            Set.of("Comment", "Review", "Answer", "ImageObject", "WebSite", "Person", "Organization");

    /** Templates write line breaks into strings, and leave comments and commas behind. */
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private LinkedData() {}

    /** Offers its dates. Text that is no JSON has none. */
    static void offerDates(String json, PageDate date) {
        if (json.length() > LONGEST || !json.contains("\"date")) {
            return;
        }
        try {
            offerDates(JSON.readTree(json), date);
        } catch (JsonProcessingException ignored) {
            // The page is read without it, as a browser would.
        }
    }

    private static void offerDates(JsonNode thing, PageDate date) {
        if (thing.isArray()) {
            thing.forEach(item -> offerDates(item, date));
        } else if (thing.isObject()
                && !OTHER_THINGS.contains(thing.path("@type").asText())) {
            DATES.forEach(name -> date.consider(name, thing.path(name).asText()));
            PARTS.forEach(name -> offerDates(thing.path(name), date));
        }
    }
}
