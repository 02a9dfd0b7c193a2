package dev.latchkey.crawl;

import dev.latchkey.access.Principal;
import dev.latchkey.state.Ledger;

/** A group as a key of the ledger. Its namespace has its length before it, so that no name can pass for a part of that. */
final class GroupKeys {
    private GroupKeys() {}

    static Ledger.Key of(Principal group) {
        String flags = (group.caseSensitive() ? "c" : "i") + (group.qualified() ? "q" : "u");
        return new Ledger.Key(
                Ledger.Kind.GROUP, flags + group.namespace().length() + ':' + group.namespace() + group.name());
    }

    static Principal read(Ledger.Key key) {
        String text = key.name();
        int colon = text.indexOf(':');
        int end = colon + 1 + Integer.parseInt(text.substring(2, colon));
        return new Principal(
                Principal.Scope.GROUP,
                text.substring(end),
                text.substring(colon + 1, end),
                text.charAt(0) == 'c',
                text.charAt(1) == 'q');
    }
}
