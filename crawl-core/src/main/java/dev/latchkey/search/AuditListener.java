package dev.latchkey.search;

/** Is told who read what. */
@FunctionalInterface
public interface AuditListener {
    /**
     * Called on the reading thread, before the answer is returned. If it throws, so does the read: nothing is shown that
     * was not recorded.
     */
    void onRead(AuditEvent event);

    /** A listener that tells this one, and then another. */
    default AuditListener andThen(AuditListener next) {
        return event -> {
            onRead(event);
            next.onRead(event);
        };
    }
}
