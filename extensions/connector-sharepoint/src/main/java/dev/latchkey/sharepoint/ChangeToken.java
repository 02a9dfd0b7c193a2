package dev.latchkey.sharepoint;

import java.time.Duration;

/** A place in the change log. Its text is a version, a scope, that scope's ID, a time and the number of a change. */
record ChangeToken(String text) {
    private static final int TIME = 3;
    private static final int NUMBER = 4;
    private static final long TICKS_PER_SECOND = 10_000_000;

    /** The log keeps 60 days. The margin is for the pass that reads it. */
    private static final Duration MAX_AGE = Duration.ofDays(50);

    static ChangeToken of(Entity token) throws UnreadableException {
        return new ChangeToken(token.text("StringValue"));
    }

    /** SharePoint Online answers an expired token as if nothing had changed, so its age has to tell. */
    boolean mayHaveExpiredBy(ChangeToken now) {
        return (now.field(TIME) - field(TIME)) / TICKS_PER_SECOND > MAX_AGE.toSeconds();
    }

    boolean isAfter(ChangeToken other) {
        return field(NUMBER) > other.field(NUMBER);
    }

    /** Zero if the text has another form. */
    private long field(int index) {
        String[] fields = text.split(";", -1);
        return index < fields.length && fields[index].matches("\\d{1,18}") ? Long.parseLong(fields[index]) : 0;
    }
}
