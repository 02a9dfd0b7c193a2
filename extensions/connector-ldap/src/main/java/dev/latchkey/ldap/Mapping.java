package dev.latchkey.ldap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.LDAPException;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.spi.DirectorySetup;
import dev.latchkey.document.Metadata;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.net.URLEncoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * How an entry becomes a document.
 *
 * @param base starts every URL, and is itself that of the ACL that they inherit from
 * @param attributes the first that has a value gives the title
 */
record Mapping(Url base, List<String> attributes, boolean isPublic, Optional<String> readerAttribute) {
    private static final String GUID = "objectGUID";
    private static final String UUID = "entryUUID";

    /** What tells an entry from others through renames, and in a tombstone. */
    static final List<String> KEYS = List.of(GUID, UUID);

    List<String> requested() {
        return Stream.of(KEYS.stream(), attributes.stream(), readerAttribute.stream(), Stream.of(Values.VERSION))
                .flatMap(names -> names)
                .toList();
    }

    String urlOf(Entry entry) throws LDAPException {
        Optional<String> key = Optional.ofNullable(entry.getAttributeValueBytes(GUID))
                .map(HexFormat.of()::formatHex)
                .or(() -> Optional.ofNullable(entry.getAttributeValue(UUID)));
        return key.isPresent()
                ? base + "?id=" + URLEncoder.encode(key.get(), UTF_8)
                : base + "?dn=" + URLEncoder.encode(entry.getParsedDN().toNormalizedString(), UTF_8);
    }

    Item itemOf(Entry entry, Session session, DirectorySetup directory) throws LDAPException, IncompleteException {
        Optional<String> title = Optional.empty();
        StringJoiner text = new StringJoiner("\n");
        Metadata.Builder metadata = Metadata.builder();
        for (String attribute : attributes) {
            for (String value : new Values(session, attribute).of(entry)) {
                title = title.or(() -> Optional.of(value));
                text.add(value);
                metadata.add(attribute, value);
            }
        }
        return Item.builder(urlOf(entry), isPublic ? Access.PUBLIC : aclOf(entry, session, directory))
                .title(title.orElse(""))
                .text(text.toString())
                .metadata(metadata.build())
                .build();
    }

    private Acl aclOf(Entry entry, Session session, DirectorySetup directory)
            throws LDAPException, IncompleteException {
        Acl.Builder acl = Acl.builder().inheritFrom(base.toString());
        if (readerAttribute.isPresent()) {
            String prefix =
                    directory.domain().map(domain -> domain.name() + '\\').orElse("");
            for (String name : new Values(session, readerAttribute.get()).of(entry)) {
                acl.permit(Principal.user(prefix + name)
                        .inNamespace(directory.namespace())
                        .ignoringCase());
            }
        }
        return acl.build();
    }
}
