package dev.latchkey.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.latchkey.access.Access;
import dev.latchkey.access.AclChain;
import dev.latchkey.access.OrderedAcl;
import dev.latchkey.access.Principal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Who may read a file: those who may read it by its mode, and may pass through every folder above it. Thread-safe. */
final class PosixPermissions {
    private static final int READ = 4;
    private static final int PASS = 1;
    private static final int OWNER_SHIFT = 6;
    private static final int GROUP_SHIFT = 3;

    /** The permissions cannot be told. */
    static final class UnknownException extends IOException {
        UnknownException(String cause) {
            super("its permissions cannot be read, as " + cause + ". State them with FileFetcher.access(...)");
        }
    }

    private final String namespace;
    private final ExtendedAcls extendedAcls = new ExtendedAcls();
    private final Mounts mounts;

    PosixPermissions(String namespace, Set<String> trustedTypes) {
        this.namespace = namespace;
        this.mounts = new Mounts(MountTable.OF_THIS_PROCESS, trustedTypes);
    }

    void forget() {
        extendedAcls.forget();
        mounts.forget();
    }

    AclChain.Result of(Path file) throws IOException {
        if (!file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            throw new UnknownException("this system has no POSIX permissions");
        }
        mounts.checkHasRealModes(file);
        List<OrderedAcl> downwards = new ArrayList<>(List.of(permissionsOf(file, READ)));
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            downwards.add(0, permissionsOf(folder, PASS));
        }
        List<OrderedAcl> restrictions =
                downwards.stream().filter(step -> !step.isOpen()).distinct().toList();
        if (restrictions.isEmpty()) {
            return AclChain.Result.of(Access.PUBLIC);
        }
        AclChain chain = AclChain.empty();
        for (OrderedAcl gate : restrictions.subList(0, restrictions.size() - 1)) {
            chain = chain.behind(gate);
        }
        return chain.endingIn(restrictions.get(restrictions.size() - 1));
    }

    private OrderedAcl permissionsOf(Path path, int right) throws IOException {
        Map<String, Object> facts = Files.readAttributes(path, "unix:mode,ino,ctime,owner,group", NOFOLLOW_LINKS);
        int mode = (Integer) Objects.requireNonNull(facts.get("mode"));
        OrderedAcl.Entry owner =
                entry(mode >> OWNER_SHIFT & right, Principal.user(String.valueOf(facts.get("owner"))), false);
        long inode = (Long) Objects.requireNonNull(facts.get("ino"));
        FileTime changed = (FileTime) Objects.requireNonNull(facts.get("ctime"));
        // With an extended ACL, only the owner's bits still mean what they say.
        if (extendedAcls.isOn(path, inode, changed, right == PASS)) {
            return new OrderedAcl(List.of(owner));
        }
        return new OrderedAcl(List.of(
                owner,
                entry(mode >> GROUP_SHIFT & right, Principal.group(String.valueOf(facts.get("group"))), false),
                entry(mode & right, Principal.group("Everyone"), true)));
    }

    private OrderedAcl.Entry entry(int right, Principal principal, boolean matchesAll) {
        return new OrderedAcl.Entry(right != 0, List.of(principal.inNamespace(namespace)), matchesAll);
    }
}
