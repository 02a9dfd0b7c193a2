package dev.latchkey.lucene;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.BytesRef;

/** The stored form of an ACL. Equal ACLs have equal bytes. */
final class AclBytes {
    private static final int GROUP = 1;
    private static final int CASE_SENSITIVE = 2;
    private static final int QUALIFIED = 4;
    private static final Comparator<Principal> ORDER = Comparator.comparing(Principal::name)
            .thenComparing(Principal::namespace)
            .thenComparingInt(AclBytes::flags);

    private AclBytes() {}

    static byte[] encode(Acl acl) throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeString(acl.inheritance().name());
        out.writeString(acl.inheritFrom().map(Url::toString).orElse(""));
        write(acl.permits(), out);
        write(acl.denies(), out);
        return out.toArrayCopy();
    }

    static Acl decode(BytesRef bytes) throws IOException {
        DataInput in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        Inheritance inheritance = Inheritance.valueOf(in.readString());
        Optional<Url> parent = Url.parse(in.readString());
        return new Acl(read(in), read(in), parent, inheritance);
    }

    private static void write(Set<Principal> principals, ByteBuffersDataOutput out) throws IOException {
        out.writeVInt(principals.size());
        for (Principal principal : principals.stream().sorted(ORDER).toList()) {
            out.writeVInt(flags(principal));
            out.writeString(principal.name());
            out.writeString(principal.namespace());
        }
    }

    private static Set<Principal> read(DataInput in) throws IOException {
        Set<Principal> principals = new LinkedHashSet<>();
        for (int left = in.readVInt(); left > 0; left--) {
            int flags = in.readVInt();
            principals.add(new Principal(
                    (flags & GROUP) != 0 ? Principal.Scope.GROUP : Principal.Scope.USER,
                    in.readString(),
                    in.readString(),
                    (flags & CASE_SENSITIVE) != 0,
                    (flags & QUALIFIED) != 0));
        }
        return principals;
    }

    private static int flags(Principal principal) {
        return (principal.scope() == Principal.Scope.GROUP ? GROUP : 0)
                | (principal.caseSensitive() ? CASE_SENSITIVE : 0)
                | (principal.qualified() ? QUALIFIED : 0);
    }
}
