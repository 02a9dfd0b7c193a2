package dev.latchkey.search;

import dev.latchkey.access.Identity;
import java.time.Instant;
import java.util.List;

/**
 * One read of the index.
 *
 * @param time when it was answered
 * @param identity who asked, as the host gave it
 * @param kind what was asked for
 * @param request the query or URL, as typed. Escape it before you write it anywhere
 * @param shown the URLs of the documents shown or clicked, or the texts suggested
 * @param newQuery whether it is a search that a person has typed, and no further page, count or repetition of one
 */
public record AuditEvent(
        Instant time, Identity identity, Kind kind, String request, List<String> shown, boolean newQuery) {
    /** The ways to read. */
    public enum Kind {
        SEARCH,
        PASSAGES,
        CACHED_COPY,
        FILE,
        CURRENT,
        COMPLETION,
        SPELLING,
        /** A click on a hit, as a browser told of it. */
        CLICK
    }

    /** Copies the list. */
    public AuditEvent {
        shown = List.copyOf(shown);
    }

    /** One line that is safe to log. */
    @Override
    public String toString() {
        String line = time + " " + identity + ": " + kind + " \""
                + request.replace("\\", "\\\\").replace("\"", "\\\"") + "\" showed " + shown;
        return line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
}
