package dev.latchkey.auth.identify;

import dev.latchkey.access.Principal;
import dev.latchkey.credential.Password;
import java.util.List;
import java.util.Optional;

/**
 * A user's name, split as a principal's is.
 *
 * @param domain empty if there is none
 * @param domainFirst whether it is written {@code domain\account} and not {@code account@domain}
 */
record TypedName(String domain, String account, boolean domainFirst) {
    static TypedName of(String text) {
        Principal name = Principal.user(text);
        return new TypedName(
                name.domain().strip(),
                name.account().strip(),
                !name.name().equals(name.account() + '@' + name.domain()));
    }

    /** The name with its domain spelled as it is listed; empty if it is no name, or its domain is not listed. */
    static Optional<TypedName> within(List<String> domains, String text) {
        if (!Password.isUserName(text)) {
            return Optional.empty();
        }
        TypedName name = of(text);
        if (name.account.isBlank() || name.account.contains("@")) {
            return Optional.empty();
        }
        if (domains.isEmpty()) {
            return name.domain.isEmpty() ? Optional.of(name) : Optional.empty();
        }
        return domains.stream()
                .filter(listed -> name.domain.isEmpty() || name.domain.equalsIgnoreCase(listed))
                .findFirst()
                .map(listed -> new TypedName(
                        listed, name.account, name.domain.isEmpty() ? !listed.contains(".") : name.domainFirst));
    }

    @Override
    public String toString() {
        if (domain.isEmpty()) {
            return account;
        }
        return domainFirst ? domain + '\\' + account : account + '@' + domain;
    }
}
