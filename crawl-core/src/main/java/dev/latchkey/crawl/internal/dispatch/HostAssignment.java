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

    /** Hears that a site which it does not include may have got work since the last review. */
    default void expectWork() {}

    /** Whether any crawler had work left at the last review, or may have got some since. */
    default boolean mayGrow() {
        return false;
    }

    /** Gives up all sites, at the end of the crawl. It does not throw. */
    default void leave() {}
}
