package dev.latchkey.auth.login;

import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Secret;

/** A field of a {@link LoginForm}, by its {@code name} attribute, and what goes into it. */
public final class FormField {
    enum Kind {
        USER,
        PASSWORD,
        OTHER
    }

    private interface Value {
        String of(Login login, String user, String password) throws LoginFailedException;
    }

    private final String name;
    private final Kind kind;
    private final Value value;

    private FormField(String name, Kind kind, Value value) {
        this.name = name;
        this.kind = kind;
        this.value = value;
    }

    /** Takes the user's name. */
    public static FormField user(String name) {
        return new FormField(name, Kind.USER, (login, user, password) -> user);
    }

    /** Takes the password. */
    public static FormField password(String name) {
        return new FormField(name, Kind.PASSWORD, (login, user, password) -> password);
    }

    /** Takes a fixed value, whether or not the form has such a field. */
    public static FormField of(String name, String value) {
        return new FormField(name, Kind.OTHER, (login, user, password) -> value);
    }

    /** Takes a value that is asked for at each login, such as a one-time code. */
    public static FormField of(String name, Secret value) {
        return new FormField(name, Kind.OTHER, (login, user, password) -> login.reveal(value));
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

    String valueFor(Login login, String user, String password) throws LoginFailedException {
        return value.of(login, user, password);
    }
}
