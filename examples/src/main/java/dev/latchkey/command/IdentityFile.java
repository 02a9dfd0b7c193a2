package dev.latchkey.command;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads an identity from JSON. An unknown key is refused, since a group that is lost could be a denied one. */
final class IdentityFile {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    record User(
            @Nullable String name,
            @Nullable String namespace,
            @Nullable List<@Nullable Group> groups) {}

    record Group(@Nullable String name, @Nullable String namespace) {}

    private IdentityFile() {}

    static Identity read(Path file) {
        try {
            return identity(JSON.readValue(file.toFile(), User.class));
        } catch (JacksonException e) {
            throw new IllegalArgumentException(file + lineOf(e.getLocation()) + ": " + inWords(e), e);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot read an identity from " + file + ": " + e.getMessage(), e);
        }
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

    private static String lineOf(@Nullable JsonLocation location) {
        return location == null ? "" : ", line " + location.getLineNr();
    }

    private static String inWords(JacksonException failure) {
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return "unknown key \"" + unknown.getPropertyName() + "\"";
        }
        return "not UTF-8 JSON of the form {\"name\": \"ann\", \"groups\": [{\"name\": \"hr\"}]} ("
                + failure.getOriginalMessage() + ")";
    }
}
