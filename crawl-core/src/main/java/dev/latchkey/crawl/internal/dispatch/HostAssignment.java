package dev.latchkey.crawl.internal.dispatch;

import java.time.Instant;
import java.util.Optional;

/** The sites that one crawl may work on. Only the dispatcher's thread uses it. */
interface HostAssignment {
    /** For a crawl that shares its state with no other. */
    HostAssignment ALL = new HostAssignment() {};

    default boolean includes(String site) {
        return true;
    }

    /** Takes on sites and gives them up, if it is time to. With no instant by which work is due, it gives up all. */
    default void review(Optional<Instant> dueBy) {}

    /** Whether any crawler had work left at the last review. */
    default boolean mayGrow() {
        return false;
    }

    /** Gives up all sites, at the end of the crawl. It does not throw. */
    default void leave() {}
}
