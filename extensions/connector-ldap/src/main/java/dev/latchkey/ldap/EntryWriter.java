package dev.latchkey.ldap;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import dev.latchkey.source.Change;
import dev.latchkey.source.Change.Rejected.Restriction;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;

/** Emits one pass's documents. */
record EntryWriter(Session session, DirectorySetup directory, Mapping mapping, Emitter out) {
    void put(Entry entry) throws LDAPException, IOException {
        try {
            out.emit(mapping.itemOf(entry, session, directory));
        } catch (IncompleteException e) {
            reject(mapping.urlOf(entry), String.valueOf(e.getMessage()));
        }
    }

    /** The earlier version stays, but not for readers who may have lost it. */
    private void reject(String url, String cause) throws IOException {
        if (mapping.readerAttribute().isPresent()) {
            out.emit(Item.builder(url, Acl.nobody()).build());
        }
        Restriction restriction = mapping.isPublic() ? Restriction.NONE : Restriction.OWN;
        out.emit(new Change.Rejected(
                Url.parse(url),
                Optional.empty(),
                restriction,
                Optional.of(Access.SECURE),
                "it cannot be read whole: " + cause));
    }

    void delete(Entry entry) throws LDAPException, IOException {
        out.delete(mapping.urlOf(entry));
    }
}
