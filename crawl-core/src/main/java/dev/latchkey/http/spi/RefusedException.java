package dev.latchkey.http.spi;

import java.io.IOException;

/** The login works, but the server still asks for one at this URL. */
public final class RefusedException extends IOException {
    /** A refusal of the named credential. */
    public RefusedException(Object credential) {
        super("the server asks for a login even with " + credential);
    }
}
