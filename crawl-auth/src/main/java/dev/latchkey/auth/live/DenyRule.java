package dev.latchkey.auth.live;

import dev.latchkey.auth.internal.Page;
import java.util.Locale;
import java.util.function.Predicate;

/** Recognises a refusal from a site that does not refuse with 401 or 403. It is tested on redirects too. */
public final class DenyRule {
    private final Predicate<Page> test;
    private final boolean readsBody;

    private DenyRule(Predicate<Page> test, boolean readsBody) {
        this.test = test;
        this.readsBody = readsBody;
    }

    /** Denies on a status, such as 404. */
    public static DenyRule status(int status) {
        return new DenyRule(page -> page.status() == status, false);
    }

    /** Denies if a header contains a text, in any case. */
    public static DenyRule header(String name, String text) {
        String wanted = text.toLowerCase(Locale.ROOT);
        return new DenyRule(
                page -> page.headers().values(name).stream()
                        .anyMatch(value -> value.toLowerCase(Locale.ROOT).contains(wanted)),
                false);
    }

    /** Denies if the first 2 MB of a textual body contain a text, in this case. Documents are then asked for with GET. */
    public static DenyRule body(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("Every body contains the empty text");
        }
        return new DenyRule(page -> page.text().contains(text), true);
    }

    boolean matches(Page page) {
        return test.test(page);
    }

    boolean readsBody() {
        return readsBody;
    }
}
