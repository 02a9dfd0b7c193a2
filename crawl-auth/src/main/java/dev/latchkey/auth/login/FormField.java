package dev.latchkey.auth.login;

import dev.latchkey.credential.Secret;
import java.util.Optional;

/** A field of a {@link LoginForm}, by its {@code name} attribute, and what goes into it. */
public final class FormField {
    enum Kind {
        USER,
        PASSWORD,
        OTHER
    }

    private final String name;
    private final Kind kind;
    private final Optional<Secret> value;

    private FormField(String name, Kind kind, Optional<Secret> value) {
        this.name = name;
        this.kind = kind;
        this.value = value;
    }

    /** Takes the user's name. */
    public static FormField user(String name) {
        return new FormField(name, Kind.USER, Optional.empty());
    }

    /** Takes the password. */
    public static FormField password(String name) {
        return new FormField(name, Kind.PASSWORD, Optional.empty());
    }

    /** Takes a fixed value, whether or not the form has such a field. */
    public static FormField of(String name, String value) {
        return of(name, Secret.of(value));
    }

    /** Takes a value that is asked for at each login, such as a one-time code. */
    public static FormField of(String name, Secret value) {
        return new FormField(name, Kind.OTHER, Optional.of(value));
    }

    @Override
    public String toString() {
        return name;
    }

    String name() {
        return name;
    }

    Kind kind() {
        return kind;
    }

    Secret valueFor(String user, String password) {
        return value.orElseGet(() -> Secret.of(kind == Kind.USER ? user : password));
    }
}
