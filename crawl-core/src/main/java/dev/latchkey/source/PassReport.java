package dev.latchkey.source;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of one feed, or one pass of a connector.
 *
 * @param accepted the changes that were applied, or found to be so already
 * @param rejected those that were not
 * @param indexed new and changed documents
 * @param unchanged documents that were already current
 * @param removed documents that were deleted, or left out of a full pass
 * @param truncated of those indexed, the documents whose text was cut
 * @param rejections the first hundred of those rejected
 * @param failure why it did not reach its end. What came before is applied, and nothing was deleted by absence, except
 *     outside the gap of a {@link PartialListingException}. After a fault of this machine, all is applied but the bodies
 *     that wait for the next pass
 */
public record PassReport(
        long accepted,
        long rejected,
        long indexed,
        long unchanged,
        long removed,
        long truncated,
        List<Rejection> rejections,
        Optional<String> failure) {
    /** The most {@link #rejections()} that a report has. */
    public static final int REJECTIONS_KEPT = 100;

    /**
     * One change that was not applied.
     *
     * @param line where it starts in its feed; 0 for a connector
     * @param url its URL or group; empty if unknown
     * @param cause why, on one line
     */
    public record Rejection(long line, String url, String cause) {
        @Override
        public String toString() {
            return (line > 0 ? "line " + line + ": " : "") + (url.isEmpty() ? "" : url + ": ") + cause;
        }
    }

    /** Copies the list. */
    public PassReport {
        rejections = List.copyOf(rejections);
    }

    /** This and a later attempt that went on where it stopped, as one. A repeated rejection counts once. */
    public PassReport followedBy(PassReport later) {
        List<Rejection> fresh = later.rejections.stream()
                .filter(rejection -> !rejections.contains(rejection))
                .toList();
        long repeated = (long) later.rejections.size() - fresh.size();
        return new PassReport(
                accepted + later.accepted,
                rejected + later.rejected - repeated,
                indexed + later.indexed,
                unchanged + later.unchanged,
                removed + later.removed,
                truncated + later.truncated,
                Stream.concat(rejections.stream(), fresh.stream())
                        .limit(REJECTIONS_KEPT)
                        .toList(),
                later.failure);
    }

    /** Of a feed that could not even be begun. */
    public static PassReport failed(String cause) {
        return new PassReport(0, 0, 0, 0, 0, 0, List.of(), Optional.of(cause));
    }
}
