package dev.latchkey.crawl.internal.source;

import dev.latchkey.source.Connector;
import dev.latchkey.source.ConnectorSchedule;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Source;
import java.util.Set;

/** A connector as it was set up. */
public record NamedConnector(String name, Connector connector, ConnectorSchedule schedule) {
    public Source source() {
        return Source.connector(name);
    }

    /** Whether its groups are a directory's, and grant everywhere. */
    public boolean isDirectory() {
        return connector instanceof DirectoryConnector;
    }

    Set<DirectoryConnector.Directory> directories() {
        return connector instanceof DirectoryConnector own ? Set.copyOf(own.directories()) : Set.of();
    }
}
