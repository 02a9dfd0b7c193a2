package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.OneLine;
import dev.latchkey.state.CauseCode;

/** Why a visit ended as it did: a code to decide by, and the same in words, on one line. */
public record Cause(CauseCode code, String text) {
    static final Cause NONE = new Cause(CauseCode.NONE, "");
    static final Cause NO_INDEX = new Cause(CauseCode.NO_INDEX, "it asks robots not to index it");
    static final Cause TRUNCATED = new Cause(
            CauseCode.TRUNCATED,
            "its text is truncated: it is past a limit such as textBytes, or a part cannot be read");
    static final Cause HOOK = new Cause(CauseCode.HOOK, "the hook dropped it");

    /** Keeps the text on one line. */
    public Cause {
        text = OneLine.of(text);
    }

    /** This cause and then another, whose code counts. */
    Cause and(Cause later) {
        return new Cause(later.code, text.isEmpty() ? later.text : text + "; " + later.text);
    }
}
