package dev.latchkey.jdbc;

import dev.latchkey.access.Access;
import dev.latchkey.url.Url;
import java.util.Optional;

/**
 * Notices the rows that a join with a table of grants makes of one document. Each holds a part of its ACL, and the last alone may
 * lack a deny. Only neighbours are compared, since to remember every key would take memory by the size of the table.
 */
final class RepeatedKeys {
    private record First(Url url, Access access) {}

    private Optional<First> first = Optional.empty();
    private boolean disagree;

    /** Whether the run of rows that this one belongs to has named different readers. */
    boolean disagreeWith(Url url, Access access) {
        if (first.filter(row -> row.url().equals(url)).isEmpty()) {
            first = Optional.of(new First(url, access));
            disagree = false;
        }
        disagree |= !first.orElseThrow().access().equals(access);
        return disagree;
    }
}
