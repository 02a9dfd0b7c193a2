package dev.latchkey.source;

import dev.latchkey.extract.LocalFaultException;
import java.io.UncheckedIOException;

/**
 * Says that a feed has been applied, but for the content of some records, which a fault of this machine kept from being read. Other
 * feeds may be applied meanwhile. To add that content, give the feed to {@code Sources.resume} with the {@link #ticket()}.
 */
public final class ContentWaitsException extends UncheckedIOException {
    private final String ticket;
    private final transient PassReport report;

    /** For a pass that has met a fault. */
    public ContentWaitsException(String ticket, PassReport report, LocalFaultException fault) {
        super("Some of the feed's content waits, since " + fault.getMessage(), fault);
        this.ticket = ticket;
        this.report = report;
    }

    /** What the index knows the waiting records by. It lasts through restarts. */
    public String ticket() {
        return ticket;
    }

    /** What has come of the feed so far. The waiting records count as accepted. */
    public PassReport report() {
        return report;
    }
}
