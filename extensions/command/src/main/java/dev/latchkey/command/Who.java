package dev.latchkey.command;

import dev.latchkey.access.Identity;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say who is asking. */
final class Who {
    @Option(names = "--user", paramLabel = "NAME", description = "Acts as this user.")
    @Nullable
    String user;

    @Option(names = "--group", paramLabel = "NAME", description = "A group that the user is in.")
    String[] groups = {};

    @Option(
            names = "--identity",
            paramLabel = "FILE",
            description =
                    "Reads the user from JSON: {\"name\", \"namespace\", \"groups\": [{\"name\", \"namespace\"}]}.")
    @Nullable
    Path file;

    Identity identity() {
        if (file != null && (user != null || groups.length > 0)) {
            throw new IllegalArgumentException("Give either --identity, or --user and --group");
        }
        if (file != null) {
            return IdentityFile.read(file);
        }
        if (user == null && groups.length > 0) {
            throw new IllegalArgumentException("--group needs --user");
        }
        return user == null ? Identity.anonymous() : Identity.user(user).inGroups(groups);
    }
}
