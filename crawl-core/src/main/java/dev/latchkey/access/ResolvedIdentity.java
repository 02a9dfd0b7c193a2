package dev.latchkey.access;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A searcher whose groups are all known. A connector's own groups grant only on that connector's documents, so the groups that
 * count depend on the document.
 *
 * @param global the searcher with the groups that grant everywhere. All other groups are among its {@linkplain
 *     Identity#possibleGroups() possible ones}, so that their denies count everywhere
 * @param byConnector for each connector that puts the searcher into further groups, the searcher with those too
 */
public record ResolvedIdentity(Identity global, Map<String, Identity> byConnector) {
    /** Copies the map. */
    public ResolvedIdentity {
        byConnector = Map.copyOf(byConnector);
    }

    /** A searcher who is in the same groups for every document. */
    public static ResolvedIdentity of(Identity identity) {
        return new ResolvedIdentity(identity, Map.of());
    }

    /** The identity that applies to the documents of a connector, or to those of none. */
    public Identity forConnector(Optional<String> connector) {
        return connector.map(byConnector::get).orElse(global);
    }

    /** Why the searcher sees no secure document of any source, if that is so: see {@link Identity#whyBarred()}. */
    public Optional<String> whyBarred() {
        return Stream.concat(Stream.of(global), byConnector.values().stream())
                .flatMap(identity -> identity.whyBarred().stream())
                .findFirst();
    }

    /** An equal value that holds no secret. */
    ResolvedIdentity withoutCredential() {
        Map<String, Identity> stripped = new HashMap<>(byConnector);
        stripped.replaceAll((connector, identity) -> identity.withoutCredential());
        return new ResolvedIdentity(global.withoutCredential(), stripped);
    }
}
