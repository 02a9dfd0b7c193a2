package dev.latchkey.state.spi;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/** What differs between a state that one process owns and one that several share. What throws SQL's exception runs within a transaction. */
public interface Sharing extends Closeable {
    Optional<Leases> leases();

    /** Declares this process's index, or throws if other processes have another. */
    void agreeOnIndex(String indexId) throws SQLException;

    /** Declares the settings that this process crawls with, or throws if other processes crawl with others. */
    void agreeOnConfig(String configFingerprint) throws SQLException;

    /** Whether this process has a lease. If so, it keeps it until the transaction ends. */
    boolean pin(Lease lease) throws SQLException;

    /** See {@link CrawlState#purge}. */
    void purge() throws IOException;

    /** See {@link CrawlState#backUp}. */
    void backUp(Path folder, CrawlState.Action first) throws IOException;
}
