package dev.latchkey.sharepoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.pattern.UrlPattern;
import java.util.List;
import java.util.UUID;

/**
 * A list or library as a pass found it.
 *
 * @param path that of its top folder, from the server's root
 */
record SiteList(UUID id, Key key, Web web, String path, String title, Kind kind, boolean moderated, Audience audience) {
    enum Kind {
        LIST,
        /** Its topics are folders that have a text. */
        DISCUSSION,
        LIBRARY
    }

    /** Reads what {@link #toJson} wrote. */
    static SiteList fromJson(SiteCollection site, UUID id, JsonNode saved) {
        Web web = Web.of(
                site,
                UUID.fromString(saved.path("web").asText()),
                saved.path("webPath").asText(),
                saved.path("webTitle").asText());
        return new SiteList(
                id,
                site.key().list(id),
                web,
                saved.path("path").asText(),
                saved.path("title").asText(),
                Kind.valueOf(saved.path("kind").asText()),
                saved.path("moderated").asBoolean(),
                Audience.valueOf(saved.path("audience").asText()));
    }

    ObjectNode toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("web", web.id().toString())
                .put("webPath", web.path())
                .put("webTitle", web.title())
                .put("path", path)
                .put("title", title)
                .put("kind", kind.name())
                .put("moderated", moderated)
                .put("audience", audience.name());
    }

    static String resourceOf(Web web, UUID id) {
        return web.resource() + "/lists(guid'" + id + "')";
    }

    String resource() {
        return resourceOf(web, id);
    }

    String resourceOf(int item) {
        return resource() + "/items(" + item + ')';
    }

    /** Differs when something has changed that each of its documents depends on. */
    String fingerprint(List<UrlPattern> excluded) {
        String facts = List.of(web.key(), web.path(), web.title(), path, title, moderated, audience, excluded)
                .toString();
        return UUID.nameUUIDFromBytes(facts.getBytes(UTF_8)).toString();
    }
}
