package dev.latchkey.state;

import java.io.IOException;

/** A write was refused because this process does not have the lease that it needs. */
public final class LeaseLostException extends IOException {
    /** For the lease that the write needed. */
    public LeaseLostException(Lease lease) {
        super("this process has lost its lease on the " + lease.name() + ", and another may have taken over");
    }
}
