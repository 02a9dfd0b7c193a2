package dev.latchkey.auth.identify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Identity;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import java.net.URLDecoder;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import okhttp3.Headers;

/** What a sample page says of its reader in {@code X-Username} and {@code X-Groups}. */
record StatedUser(Optional<String> name, List<String> groups) {
    static StatedUser in(Headers headers) {
        return new StatedUser(
                Optional.ofNullable(headers.get("X-Username"))
                        .map(StatedUser::decode)
                        .filter(name -> !name.isBlank()),
                headers.values("X-Groups").stream()
                        .flatMap(value -> Stream.of(value.split(",", -1)))
                        .map(StatedUser::decode)
                        .filter(group -> !group.isBlank())
                        .toList());
    }

    /** The owner of some cookies. No deny by name could match an unnamed one, so their groups permit nothing. */
    Identity identity() {
        return name.map(stated -> as(Principal.user(stated)))
                .orElseGet(() -> Identity.user("unnamed " + UUID.randomUUID()).possiblyInGroups(groupPrincipals()));
    }

    /** The user who typed a name, in the server's spelling if it gives one; empty if the server names someone else. */
    Optional<Identity> confirming(TypedName typed) {
        TypedName stated = name.map(TypedName::of).orElse(typed);
        Principal user = Principal.user((stated.domain().isEmpty()
                        ? new TypedName(typed.domain(), stated.account(), typed.domainFirst())
                        : stated)
                .toString());
        boolean agrees = typed.domain().isEmpty()
                ? typed.account().equalsIgnoreCase(stated.account())
                : !Collections.disjoint(
                        MatchKeys.ofEntry(Principal.user(typed.toString()).ignoringCase()), MatchKeys.ofHolder(user));
        Identity identity = name.isPresent() ? as(user) : as(user).inUnknownCase();
        return agrees ? Optional.of(identity) : Optional.empty();
    }

    private Identity as(Principal user) {
        return Identity.of(user).inGroups(groupPrincipals());
    }

    private List<Principal> groupPrincipals() {
        return groups.stream().map(Principal::group).toList();
    }

    /** Quoted-printable UTF-8. An equals sign that starts no such character stands for itself. */
    private static String decode(String value) {
        String escaped = value.replace("%", "%25").replace("+", "%2B").replaceAll("=(?=[0-9A-F]{2})", "%");
        String decoded = URLDecoder.decode(escaped, UTF_8);
        return (decoded.indexOf('\uFFFD') < 0 ? decoded : value).strip();
    }
}
