package dev.latchkey.source;

import java.util.Set;

/**
 * A connector that stores the groups which other sources' ACLs name. Its groups grant on all documents, whereas those of a plain
 * connector grant only on that connector's.
 *
 * <p>A group that it has yet to store would deny nobody. So from the moment that it is set up until a full pass has ended, the users of its directories see no secure document.
 */
public interface DirectoryConnector extends Connector {
    /**
     * A directory whose groups a full pass emits.
     *
     * @param name tells it from the connector's others, and is shown by {@code explain}. Under a new name, it is waited for anew
     * @param namespace that of its users and groups
     */
    record Directory(String name, String namespace) {}

    /** The directories, which must not change. */
    Set<Directory> directories();
}
