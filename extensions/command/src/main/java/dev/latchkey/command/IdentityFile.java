package dev.latchkey.command;

import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an identity from JSON. */
final class IdentityFile {
    private static final String FORM = "{\"name\": \"ann\", \"groups\": [{\"name\": \"hr\"}]}";

    record User(
            @Nullable String name,
            @Nullable String namespace,
            @Nullable List<@Nullable Group> groups) {}

    record Group(@Nullable String name, @Nullable String namespace) {}

    private IdentityFile() {}

    static Identity read(Path file) {
        return JsonFile.read(file, User.class, FORM, IdentityFile::identity);
    }

    private static Identity identity(@Nullable User user) {
        if (user == null || user.name() == null) {
            throw new IllegalArgumentException("the user has no \"name\"");
        }
        String namespace = Objects.requireNonNullElse(user.namespace(), Principal.DEFAULT_NAMESPACE);
        Identity identity = Identity.of(Principal.user(user.name()).inNamespace(namespace));
        return user.groups() == null
                ? identity
                : identity.inGroups(user.groups().stream()
                        .map(group -> group(group, namespace))
                        .toList());
    }

    private static Principal group(@Nullable Group group, String usersNamespace) {
        if (group == null || group.name() == null) {
            throw new IllegalArgumentException("a group has no \"name\"");
        }
        return Principal.group(group.name()).inNamespace(Objects.requireNonNullElse(group.namespace(), usersNamespace));
    }
}
