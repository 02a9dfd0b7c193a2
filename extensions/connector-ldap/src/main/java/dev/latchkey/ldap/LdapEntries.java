package dev.latchkey.ldap;

import com.unboundid.ldap.sdk.Filter;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Makes a document of each entry of a directory, from the listed attributes alone. The directory's own access rules are not
 * read: the host says who may see the documents. Thread-safe.
 */
public final class LdapEntries implements Connector {
    private static final String PEOPLE = "(objectClass=person)";
    private static final String ENABLED_USERS =
            "(&(objectCategory=person)(objectClass=user)(!(userAccountControl:1.2.840.113556.1.4.803:=2)))";

    private final DirectorySetup directory;
    private final Reading reading;
    private final Filter filter;
    private final Mapping mapping;
    private final Optional<Acl> readers;

    /** Under another set-up, unchanged entries must be read again too. The readers are no part of it: they are one write. */
    private final String setup;

    private LdapEntries(Builder builder, Mapping mapping) {
        this.directory = builder.directory;
        this.reading = builder.reading;
        this.filter = builder.filter;
        this.mapping = mapping;
        this.readers = builder.readers;
        this.setup = List.of(directory.base(), directory.domain(), directory.namespace(), filter, mapping)
                .toString();
    }

    /**
     * Starts a connector to the entries below the directory's base.
     *
     * @param baseUrl what its documents' URLs start with, such as {@code ldap://corp.example.com/people/}. No other connector
     *     may have the same
     */
    public static Builder builder(LdapDirectory directory, String baseUrl) {
        return new Builder(DirectorySetup.of(directory), Url.of(baseUrl));
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        // First, so that a revocation does not wait for a server that is down.
        if (readers.isPresent()) {
            out.putAcl(mapping.base().toString(), readers.get());
        }
        Session.run(directory, reading, session -> {
            EntryWriter writer = new EntryWriter(session, directory, mapping, out);
            if (directory.domain().isPresent()) {
                new PassByNumber(writer, directory.domain().get().root(), filter).run(setup, checkpoint);
            } else {
                new PassByTime(writer, filter).run(setup, checkpoint);
            }
        });
    }

    /** Sets up a connector. It needs the attributes, and who may read the documents. */
    public static final class Builder {
        private final DirectorySetup directory;
        private final Url base;
        private Filter filter;
        private List<String> attributes = List.of();
        private Optional<Acl> readers = Optional.empty();
        private Optional<String> readerAttribute = Optional.empty();
        private boolean isPublic;
        private Reading reading = Reading.DEFAULTS;

        private Builder(DirectorySetup directory, Url base) {
            if (base.toString().contains("?")) {
                throw new IllegalArgumentException("The base URL cannot have a query, which is where the key goes");
            }
            this.directory = directory;
            this.base = base;
            this.filter = parse(directory.domain().isPresent() ? ENABLED_USERS : PEOPLE);
        }

        /** Chooses the entries, as in {@code (objectClass=room)}. By default they are the people, and in Active Directory the enabled users. */
        public Builder filter(String filter) {
            this.filter = parse(filter);
            return this;
        }

        /**
         * Lists the attributes that become text and metadata, by the names that the server gives them. The first that an entry
         * has is its title.
         *
         * @throws IllegalArgumentException for one that may hold a password or key, and for anything but a plain name
         */
        public Builder attributes(String first, String... more) {
            this.attributes = Stream.concat(Stream.of(first), Stream.of(more))
                    .map(AttributeNames::checked)
                    .toList();
            return this;
        }

        /** Sets who may read every document. It is stored once, at the base URL. Its inheritance type is not used. */
        public Builder readers(Acl acl) {
            Acl.Builder parent =
                    Acl.builder().permit(acl.permits()).deny(acl.denies()).inheritance(Inheritance.PARENT_OVERRIDES);
            acl.inheritFrom().ifPresent(url -> parent.inheritFrom(url.toString()));
            this.readers = Optional.of(parent.build());
            return this;
        }

        /**
         * Also lets each entry be read by the users that an attribute of it names, unless {@link #readers} denies them. With
         * {@code uid} or {@code sAMAccountName}, people find their own entries. The names have no domain.
         */
        public Builder readerAttribute(String attribute) {
            this.readerAttribute = Optional.of(AttributeNames.checked(attribute));
            return this;
        }

        /** Lets everyone read the documents, anonymous visitors included. */
        public Builder makePublic() {
            this.isPublic = true;
            return this;
        }

        /** Sets how many entries are asked for at once; 500 by default. */
        public Builder pageSize(int size) {
            this.reading = reading.withPageSize(size);
            return this;
        }

        /** Sets how long the server may take over a page; 90 seconds by default. Connecting has the directory's time-out. */
        public Builder timeout(Duration timeout) {
            this.reading = reading.withTimeout(timeout);
            return this;
        }

        /** Leaves out the parts of the tree that lie on other servers, which otherwise fail the pass. */
        public Builder ignoreReferrals() {
            this.reading = reading.ignoringReferrals();
            return this;
        }

        /** The connector. It does not connect yet. */
        public LdapEntries build() {
            if (attributes.isEmpty()) {
                throw new IllegalStateException("Say what is indexed, with attributes(...)");
            }
            if (isPublic == readers.isPresent()) {
                throw new IllegalStateException(
                        "Say who may read the entries, with one of readers(...) and makePublic()");
            }
            if (isPublic && readerAttribute.isPresent()) {
                throw new IllegalStateException(
                        "readerAttribute(...) restricts nothing after makePublic(): call readers(...)");
            }
            return new LdapEntries(this, new Mapping(base, attributes, isPublic, readerAttribute));
        }

        private static Filter parse(String filter) {
            try {
                return Filter.create(filter);
            } catch (LDAPException e) {
                throw new IllegalArgumentException("A filter is written as in " + PEOPLE + ": " + e.getMessage(), e);
            }
        }
    }
}
