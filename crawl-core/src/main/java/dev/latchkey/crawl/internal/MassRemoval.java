package dev.latchkey.crawl.internal;

import java.util.Optional;

/**
 * The loss of so many of a site's or a source's documents that someone should look at it.
 *
 * @param before how many it had
 */
public record MassRemoval(long lost, long before) {

    /** Empty unless it is most of them and at least three, or a tenth and at least ten. */
    public static Optional<MassRemoval> of(long lost, long before) {
        boolean isMass = (lost >= 3 && 2 * lost > before) || (lost >= 10 && 10 * lost >= before);
        return isMass ? Optional.of(new MassRemoval(lost, before)) : Optional.empty();
    }

    @Override
    public String toString() {
        return lost + " of its " + before + " documents have left the index";
    }
}
