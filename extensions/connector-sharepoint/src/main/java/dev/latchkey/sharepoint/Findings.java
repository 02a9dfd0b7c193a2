package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.UUID;

/**
 * What a survey has found so far, kept until its pass ends.
 *
 * <p>A throttled pass takes many attempts. If each began with a survey, the rest might never get a request, and if none did, a
 * list's permissions would grow stale. So a survey is made anew once the rest of the pass has had as many requests as it took. It
 * is also repeated at once if the log shows it to be outdated, but not twice in a row.
 */
final class Findings {
    private final ChangeToken start;
    private final boolean isRepeat;
    private final Set<UUID> visited = new HashSet<>();
    private final Set<UUID> lists = new LinkedHashSet<>();
    private final Gaps gaps;
    private boolean complete;
    private boolean outdated;

    /** The requests of the survey, less those that were made after it. */
    private int lead;

    /** Reads what {@link #toJson} wrote. */
    Findings(JsonNode saved) {
        start = new ChangeToken(saved.path("start").asText());
        isRepeat = saved.path("isRepeat").asBoolean();
        saved.path("visited").forEach(id -> visited.add(UUID.fromString(id.asText())));
        saved.path("lists").forEach(id -> lists.add(UUID.fromString(id.asText())));
        gaps = new Gaps(saved.path("gaps"));
        complete = saved.path("complete").asBoolean();
        outdated = saved.path("outdated").asBoolean();
        lead = saved.path("lead").asInt();
    }

    /** Those of a survey that begins at this place in the log. */
    static Findings none(ChangeToken start, boolean isRepeat) {
        return new Findings(header(start, isRepeat));
    }

    ObjectNode toJson() {
        ObjectNode json = header(start, isRepeat)
                .put("complete", complete)
                .put("outdated", outdated)
                .put("lead", lead);
        visited.stream().map(UUID::toString).forEach(json.putArray("visited")::add);
        lists.stream().map(UUID::toString).forEach(json.putArray("lists")::add);
        return json.set("gaps", gaps.toJson());
    }

    /** Notes that the survey is done with a list, or with a site and all below it. */
    void noteVisit(UUID siteOrList) {
        visited.add(siteOrList);
    }

    boolean hasVisited(UUID siteOrList) {
        return visited.contains(siteOrList);
    }

    void add(UUID list) {
        lists.add(list);
    }

    void remove(UUID list) {
        lists.remove(list);
    }

    /** The lists to be read, in the order in which they were found. */
    Set<UUID> lists() {
        return Collections.unmodifiableSet(lists);
    }

    Gaps gaps() {
        return gaps;
    }

    void complete() {
        complete = true;
        visited.clear();
    }

    boolean isComplete() {
        return complete;
    }

    void countRequests(int requests) {
        lead += complete ? -requests : requests;
    }

    boolean isDueAgain() {
        return complete && lead <= 0;
    }

    void outdateIfBefore(ChangeToken change) {
        outdated |= change.isAfter(start);
    }

    boolean needsRepeat() {
        return outdated && !isRepeat;
    }

    private static ObjectNode header(ChangeToken start, boolean isRepeat) {
        return JsonNodeFactory.instance.objectNode().put("start", start.text()).put("isRepeat", isRepeat);
    }
}
