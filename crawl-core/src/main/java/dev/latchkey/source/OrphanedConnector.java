package dev.latchkey.source;

import java.time.Duration;
import java.util.Optional;

/**
 * A connector that is no longer set up, though the index still holds what it gave. Its documents are still found, under
 * permissions that nothing refreshes.
 *
 * @param name the name that it was set up under
 * @param documents how many documents it has in the index
 * @param permissionsAge the time since its last pass ended; empty if the crawl state knows of none
 */
public record OrphanedConnector(String name, long documents, Optional<Duration> permissionsAge) {
    @Override
    public String toString() {
        String age = permissionsAge
                .map(time -> time.toDays() + " d " + time.toHoursPart() + " h " + time.toMinutesPart() + " min old")
                .orElse("of unknown age");
        return name + " (documents: " + documents + "; permissions " + age + ")";
    }
}
