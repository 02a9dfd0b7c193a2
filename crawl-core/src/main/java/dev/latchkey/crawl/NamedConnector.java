package dev.latchkey.crawl;

import dev.latchkey.source.Connector;
import dev.latchkey.source.ConnectorSchedule;

/** A connector as it was set up. */
record NamedConnector(String name, Connector connector, ConnectorSchedule schedule) {
    static String sourceOf(String name) {
        return "connector " + name;
    }

    /** Its name in the ledger and in messages. */
    String source() {
        return sourceOf(name);
    }
}
