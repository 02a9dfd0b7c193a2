package dev.latchkey.feed;

import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.PassReport;
import java.time.Instant;
import java.util.Optional;

/**
 * Where one accepted feed, or the removal of a source, stands.
 *
 * @param id rises in the order of acceptance
 * @param header its source and type
 * @param isRemoval whether it removes its source
 * @param received when it was accepted
 * @param state how far it has come
 * @param report what came of it, once it has ended
 */
public record FeedStatus(
        long id, FeedHeader header, boolean isRemoval, Instant received, State state, Optional<PassReport> report) {
    /** The GSA's states of a feed. */
    public enum State {
        ACCEPTED,
        IN_PROGRESS,
        COMPLETED,
        /** Some records were rejected. */
        COMPLETED_WITH_ERROR,
        /** It is damaged, or all of its records were rejected. */
        FAILED_IN_ERROR
    }

    FeedStatus inProgress() {
        return new FeedStatus(id, header, isRemoval, received, State.IN_PROGRESS, report);
    }

    FeedStatus ended(PassReport result) {
        State end = State.COMPLETED;
        if (result.failure().isPresent() || (result.rejected() > 0 && result.accepted() == 0)) {
            end = State.FAILED_IN_ERROR;
        } else if (result.rejected() > 0) {
            end = State.COMPLETED_WITH_ERROR;
        }
        return new FeedStatus(id, header, isRemoval, received, end, Optional.of(result));
    }
}
