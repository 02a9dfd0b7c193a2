package dev.latchkey.file;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The files of an index, a crawl state or a feed intake, be they this appliance's or another's. They hold what secure documents say,
 * and with POSIX, to close one after reading it would release this process's lock on it.
 */
final class OwnFiles {
    private static final String LOCK = "write.lock";
    private static final String STATE = "crawl-state.db";

    private OwnFiles() {}

    static boolean include(Path path, boolean isFolder) {
        return isFolder
                ? Files.exists(path.resolve(LOCK))
                : String.valueOf(path.getFileName()).startsWith(STATE) || Files.exists(path.resolveSibling(LOCK));
    }
}
