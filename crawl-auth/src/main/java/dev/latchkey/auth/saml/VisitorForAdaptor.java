package dev.latchkey.auth.saml;

import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.access.ResolvedIdentity;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one adaptor may be told of a visitor. */
record VisitorForAdaptor(Principal user, List<Principal> groups) {
    /** XML has no room for these, or an adaptor trims them off. Either would make one name of another. */
    private static final Pattern UNSENDABLE = Pattern.compile("[\\p{Cc}\\x{FFFE}\\x{FFFF}]");

    /** Refuses a visitor whom the adaptor could take for someone else, or who could escape one of its denies. */
    static VisitorForAdaptor of(ResolvedIdentity resolved, Adaptor adaptor) {
        Identity visitor = resolved.global();
        Principal user = visitor.principal().orElseThrow(() -> refusal(visitor, "nobody is logged in"));
        if (!adaptor.knowsNamespaceOf(user)) {
            throw refusal(visitor, adaptor + " is not known to use that namespace: call withNamespaces(...)");
        }
        Optional<String> obstacle = resolved.whyBarred().or(() -> doubtIn(resolved, adaptor));
        if (obstacle.isPresent()) {
            throw refusal(visitor, obstacle.get());
        }
        List<Principal> groups =
                visitor.groups().stream().filter(adaptor::knowsNamespaceOf).toList();
        if (Stream.concat(Stream.of(user), groups.stream()).map(Principal::name).anyMatch(UNSENDABLE.asPredicate())) {
            throw refusal(visitor, "the name or a group has a control character");
        }
        return new VisitorForAdaptor(user, groups);
    }

    /** SAML cannot say that something counts for denies alone. A connector's own groups are certain, and concern no adaptor. */
    private static Optional<String> doubtIn(ResolvedIdentity resolved, Adaptor adaptor) {
        Identity visitor = resolved.global();
        if (visitor.possiblePrincipals().stream().anyMatch(possible -> possible.scope() == Principal.Scope.USER)) {
            return Optional.of("the login does not say how the name is spelled");
        }
        return visitor.possibleGroups().stream()
                .filter(adaptor::knowsNamespaceOf)
                .filter(group -> Stream.concat(Stream.of(visitor), resolved.byConnector().values().stream())
                        .noneMatch(known -> known.groups().contains(group)))
                .findFirst()
                .map(group -> "it is not known whether the user is in the " + group);
    }

    private static IllegalArgumentException refusal(Identity visitor, String reason) {
        return new IllegalArgumentException(visitor + ": " + reason);
    }
}
