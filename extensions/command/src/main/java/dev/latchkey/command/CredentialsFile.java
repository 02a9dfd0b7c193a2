package dev.latchkey.command;

import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads credential rules from JSON. */
final class CredentialsFile {
    private static final String FORM =
            "[{\"pattern\": \"https://intranet.example.com/\", \"user\": \"CORP\\\\crawler\", \"password\": \"...\"}]";

    record Rule(
            @Nullable String pattern,
            @Nullable String user,
            @Nullable String password,
            @Nullable String passwordEnv,
            boolean makePublic) {}

    private CredentialsFile() {}

    static CredentialRule[] read(Path file) {
        return JsonFile.read(file, Rule[].class, FORM, CredentialsFile::rules);
    }

    private static CredentialRule[] rules(Rule @Nullable [] given) {
        if (given == null) {
            throw new IllegalArgumentException("it holds no list");
        }
        CredentialRule[] rules = new CredentialRule[given.length];
        for (int index = 0; index < given.length; index++) {
            try {
                rules[index] = rule(given[index]);
            } catch (IllegalArgumentException | IOException e) {
                throw new IllegalArgumentException("rule " + (index + 1) + ": " + e.getMessage(), e);
            }
        }
        return rules;
    }

    private static CredentialRule rule(@Nullable Rule given) throws IOException {
        if (given == null || given.pattern() == null || given.user() == null) {
            throw new IllegalArgumentException("it needs a \"pattern\" and a \"user\"");
        }
        if (!Password.isUserName(given.user())) {
            throw new IllegalArgumentException("a user is written as in CORP/crawler, or with the backslash doubled");
        }
        CredentialRule rule = CredentialRule.password(given.pattern(), given.user(), Secret.of(passwordOf(given)));
        return given.makePublic() ? rule.makePublic() : rule;
    }

    private static String passwordOf(Rule given) throws IOException {
        if (given.password() != null && given.passwordEnv() == null) {
            return given.password();
        }
        if (given.password() == null && given.passwordEnv() != null) {
            return Secret.fromEnvironment(given.passwordEnv()).reveal();
        }
        throw new IllegalArgumentException("it needs either \"password\" or \"passwordEnv\"");
    }
}
