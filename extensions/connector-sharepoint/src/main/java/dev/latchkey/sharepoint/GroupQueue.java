package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The site groups that are still to be read. Each sharing link is one, so there may be more than one attempt can read. */
final class GroupQueue {
    private final Set<Integer> waiting = new LinkedHashSet<>();
    private final Set<Integer> unreadable = new LinkedHashSet<>();
    private boolean wantsAll;

    /** Reads what {@link #writeTo} wrote. From an empty object it makes a queue that wants all groups. */
    GroupQueue(JsonNode saved) {
        wantsAll = saved.path("groupsOutdated").asBoolean(true);
        saved.path("waitingGroups").forEach(id -> waiting.add(id.asInt()));
        saved.path("unreadableGroups").forEach(id -> unreadable.add(id.asInt()));
    }

    void writeTo(ObjectNode json) {
        json.put("groupsOutdated", wantsAll);
        waiting.forEach(json.putArray("waitingGroups")::add);
        unreadable.forEach(json.putArray("unreadableGroups")::add);
    }

    void askForAll() {
        wantsAll = true;
    }

    boolean wantsAll() {
        return wantsAll;
    }

    /** Takes the IDs of all the groups that there are. */
    void addAll(Collection<Integer> ids) {
        add(ids);
        wantsAll = false;
    }

    /** Those that wait already keep their turn. */
    void add(Collection<Integer> ids) {
        waiting.addAll(ids);
    }

    List<Integer> waiting() {
        return List.copyOf(waiting);
    }

    void remove(int id) {
        waiting.remove(id);
        unreadable.remove(id);
    }

    void retryLater(int id) {
        unreadable.add(id);
    }

    /** Lets the unreadable ones wait again once all others have had their turn, so that they cannot keep those from it. */
    void retryIfIdle() {
        if (waiting.isEmpty()) {
            waiting.addAll(unreadable);
        }
    }
}
