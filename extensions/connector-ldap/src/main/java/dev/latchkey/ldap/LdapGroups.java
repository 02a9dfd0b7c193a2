package dev.latchkey.ldap;

import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Stores a directory's groups in the index, spelt as {@link LdapDirectory} spells them, so that a search need not ask it.
 *
 * <p>Every pass is a full one. No attribute of a group changes when a member is renamed, disabled, deleted or given another
 * primary group, and most servers do not tell of a deleted group, so a pass over changes alone would keep granting. Thread-safe.
 */
public final class LdapGroups implements DirectoryConnector {
    private final List<DirectorySetup> directories;
    private final Reading reading;

    private LdapGroups(List<DirectorySetup> directories, Reading reading) {
        this.directories = directories;
        this.reading = reading;
    }

    /**
     * Starts a connector.
     *
     * @param more the other directories of the same namespace. Connectors of their own would replace each other's {@code
     *     Everyone}, and any other group whose name they share
     */
    public static Builder builder(LdapDirectory directory, LdapDirectory... more) {
        return new Builder(Stream.concat(Stream.of(directory), Stream.of(more))
                .map(DirectorySetup::of)
                .toList());
    }

    @Override
    public Set<Directory> directories() {
        return directories.stream()
                .map(directory -> new Directory(directory.base().toNormalizedString(), directory.namespace()))
                .collect(Collectors.toUnmodifiableSet());
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        GroupWriter groups = new GroupWriter(out);
        SidHistory history = readSidHistory();
        for (DirectorySetup directory : directories) {
            Session.run(directory, reading, session -> {
                if (directory.domain().isPresent()) {
                    new DomainGroups(session, directory, directory.domain().get(), history, groups).write();
                } else {
                    new PlainGroups(session, directory, groups).write();
                }
            });
        }
        history.writeTo(groups);
        groups.finish();
    }

    /** That of all domains comes first, since one domain's history decides how another's groups are stored. */
    private SidHistory readSidHistory() throws IOException {
        SidHistory history = new SidHistory();
        for (DirectorySetup directory : directories) {
            if (directory.domain().isPresent()) {
                Session.run(
                        directory,
                        reading,
                        session -> history.read(session, directory.domain().get(), directory.namespace()));
            }
        }
        return history;
    }

    /** Sets up a connector. */
    public static final class Builder {
        private final List<DirectorySetup> directories;
        private Reading reading = Reading.DEFAULTS;

        private Builder(List<DirectorySetup> directories) {
            this.directories = directories;
        }

        /** Sets how many entries, or members of one group, are asked for at once; 500 by default. */
        public Builder pageSize(int size) {
            this.reading = reading.withPageSize(size);
            return this;
        }

        /** Sets how long the server may take over a page; 90 seconds by default. Connecting has the directory's time-out. */
        public Builder timeout(Duration timeout) {
            this.reading = reading.withTimeout(timeout);
            return this;
        }

        /** Leaves out the parts of the tree that lie on other servers, which otherwise fail the pass. Their groups deny nobody. */
        public Builder ignoreReferrals() {
            this.reading = reading.ignoringReferrals();
            return this;
        }

        /** The connector. It does not connect yet. */
        public LdapGroups build() {
            return new LdapGroups(directories, reading);
        }
    }
}
