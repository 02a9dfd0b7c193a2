package dev.latchkey.lucene.spi;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.util.BytesRef;

/** The stored form of an ACL or a principal. Equal ACLs have equal bytes. */
public final class AclBytes {
    private static final int GROUP = 1;
    private static final int CASE_SENSITIVE = 2;
    private static final int QUALIFIED = 4;
    private static final Comparator<Principal> ORDER = Comparator.comparing(Principal::name)
            .thenComparing(Principal::namespace)
            .thenComparingInt(AclBytes::flags);

    private AclBytes() {}

    public static byte[] encode(Acl acl) throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        out.writeString(acl.inheritance().name());
        out.writeString(acl.inheritFrom().map(Url::toString).orElse(""));
        writeAll(acl.permits(), out);
        writeAll(acl.denies(), out);
        return out.toArrayCopy();
    }

    public static Acl decode(BytesRef bytes) throws IOException {
        DataInput in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        Inheritance inheritance = Inheritance.valueOf(in.readString());
        String parent = in.readString();
        Acl.Builder acl =
                Acl.builder().inheritance(inheritance).permit(readAll(in)).deny(readAll(in));
        return (parent.isEmpty() ? acl : acl.inheritFrom(parent)).build();
    }

    public static BytesRef encode(Principal principal) throws IOException {
        ByteBuffersDataOutput out = new ByteBuffersDataOutput();
        write(principal, out);
        return new BytesRef(out.toArrayCopy());
    }

    public static Principal decodePrincipal(BytesRef bytes) throws IOException {
        return read(new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length));
    }

    private static void writeAll(Set<Principal> principals, ByteBuffersDataOutput out) throws IOException {
        out.writeVInt(principals.size());
        for (Principal principal : principals.stream().sorted(ORDER).toList()) {
            write(principal, out);
        }
    }

    private static void write(Principal principal, ByteBuffersDataOutput out) throws IOException {
        out.writeVInt(flags(principal));
        out.writeString(principal.name());
        out.writeString(principal.namespace());
    }

    private static List<Principal> readAll(DataInput in) throws IOException {
        List<Principal> principals = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            principals.add(read(in));
        }
        return principals;
    }

    private static Principal read(DataInput in) throws IOException {
        int flags = in.readVInt();
        return new Principal(
                (flags & GROUP) != 0 ? Principal.Scope.GROUP : Principal.Scope.USER,
                in.readString(),
                in.readString(),
                (flags & CASE_SENSITIVE) != 0,
                (flags & QUALIFIED) != 0);
    }

    private static int flags(Principal principal) {
        return (principal.scope() == Principal.Scope.GROUP ? GROUP : 0)
                | (principal.caseSensitive() ? CASE_SENSITIVE : 0)
                | (principal.qualified() ? QUALIFIED : 0);
    }
}
