package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.source.PartialListingException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The sites and lists that a pass could not read. They are hidden, and the pass goes on, so that they delay no other change. */
final class Gaps {
    private final Map<Key, String> causes = new LinkedHashMap<>();

    /** Reads what {@link #toJson} wrote. */
    Gaps(JsonNode saved) {
        saved.properties()
                .forEach(gap -> causes.put(new Key(gap.getKey()), gap.getValue().asText()));
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        causes.forEach((key, cause) -> json.put(key.url(), cause));
        return json;
    }

    void hide(AclNodes nodes, Key siteOrList, String path, UnreadableException cause) throws IOException {
        nodes.putClosedPlace(siteOrList);
        causes.put(siteOrList, path + "/ is hidden until it can be read: " + cause.getMessage());
    }

    boolean contains(Key siteOrList) {
        return causes.containsKey(siteOrList);
    }

    /** For a list that was not found, and so may be in any unreadable site. */
    boolean mayHold(Key list) {
        return contains(list) || hasSite();
    }

    private boolean hasSite() {
        return !causes.keySet().stream().allMatch(Key::isList);
    }

    Set<Key> keys() {
        return Set.copyOf(causes.keySet());
    }

    /** To return from a full pass would delete what lies in the gaps. Any list that was not found may be in an unreadable site. */
    void failIfAny(Collection<SiteList> found) throws PartialListingException {
        if (causes.isEmpty()) {
            return;
        }
        Set<Key> gaps = keys();
        boolean hasSite = hasSite();
        Set<Key> listed = new HashSet<>(found.stream().map(SiteList::key).toList());
        listed.removeAll(gaps);
        List<String> all = List.copyOf(causes.values());
        throw new PartialListingException(
                all.get(0) + (all.size() > 1 ? "; so are " + (all.size() - 1) + " more" : ""),
                url -> hasSite ? !listed.contains(Key.listOf(url)) : gaps.contains(Key.listOf(url)));
    }
}
