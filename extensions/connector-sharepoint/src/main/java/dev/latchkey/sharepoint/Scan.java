package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.OptionalInt;

/** A walk through a list in the order of its IDs, which may be due, under way, or both. */
final class Scan {
    private final String dueProperty;
    private final String positionProperty;
    private boolean due;
    private OptionalInt position;

    Scan(JsonNode saved, String dueProperty, String positionProperty) {
        this.dueProperty = dueProperty;
        this.positionProperty = positionProperty;
        this.due = saved.path(dueProperty).asBoolean();
        this.position = saved.has(positionProperty)
                ? OptionalInt.of(saved.path(positionProperty).asInt())
                : OptionalInt.empty();
    }

    void writeTo(ObjectNode json) {
        json.put(dueProperty, due);
        position.ifPresent(id -> json.put(positionProperty, id));
    }

    /** Asks for a walk from the start. One that is under way ends first, or a large, busy list would never be finished. */
    void request() {
        due = true;
    }

    boolean isDue() {
        return due;
    }

    void beginIfDue() {
        if (due) {
            due = false;
            position = OptionalInt.of(0);
        }
    }

    /** With no ID, the walk has ended. */
    void goOnAfter(OptionalInt id) {
        position = id;
    }

    /** The last ID that a walk under way has dealt with. */
    OptionalInt position() {
        return position;
    }
}
