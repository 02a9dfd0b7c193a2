package dev.latchkey.file;

import dev.latchkey.access.Access;
import dev.latchkey.access.AclChain;
import dev.latchkey.access.Principal;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads {@code file:} URLs below some folders, and nothing else, wherever a symbolic link may lead. POSIX permissions become
 * ACLs, and what everyone can read is public. A crawl has one for its start folders by default.
 */
public final class FileFetcher implements Fetcher {
    private final List<Root> roots;
    private final Optional<Access> stated;
    private final String namespace;
    private final Set<String> trustedTypes;
    private final PosixPermissions permissions;

    private FileFetcher(List<Root> roots, Optional<Access> stated, String namespace, Set<String> trustedTypes) {
        this.roots = roots;
        this.stated = stated;
        this.namespace = namespace;
        this.trustedTypes = trustedTypes;
        this.permissions = new PosixPermissions(namespace, trustedTypes);
    }

    /** A fetcher for what lies below these folders. */
    public static FileFetcher below(Path... folders) {
        return below(Stream.of(folders)
                .map(folder -> LocalUrls.of(folder.toAbsolutePath().normalize(), true))
                .toList());
    }

    /** A fetcher for the files and folders that these URLs name. */
    public static FileFetcher below(Collection<Url> urls) {
        List<Root> roots = urls.stream()
                .map(url -> new Root(LocalUrls.pathOf(url)))
                .sorted(Comparator.comparingInt(root -> -root.path().getNameCount()))
                .toList();
        return new FileFetcher(roots, Optional.empty(), Principal.DEFAULT_NAMESPACE, Set.of());
    }

    /** Gives every file this access, and reads no permissions. It is needed where there are no POSIX ones, as on Windows. */
    public FileFetcher access(Access access) {
        return new FileFetcher(roots, Optional.of(access), namespace, trustedTypes);
    }

    /** Puts the files' owners and groups into a namespace. */
    public FileFetcher namespace(String namespace) {
        return new FileFetcher(roots, stated, namespace, trustedTypes);
    }

    /**
     * Believes the modes on these types of file system, such as {@code nfs4}, besides those of local disks and containers. The
     * caller vouches that they are real, and that {@code ls} shows every ACL there.
     */
    public FileFetcher trustModesOf(String... types) {
        return new FileFetcher(roots, stated, namespace, Set.copyOf(List.of(types)));
    }

    @Override
    public Set<String> schemes() {
        return Set.of("file");
    }

    @Override
    public FetchResult fetch(FetchRequest request) throws IOException {
        Url url = request.url();
        if (!LocalUrls.namesAPath(url)) {
            return new FetchResult.Excluded("it is not the URL of a file on this machine");
        }
        Path path = LocalUrls.pathOf(url);
        Optional<Root> root =
                roots.stream().filter(folder -> path.startsWith(folder.path())).findFirst();
        if (root.isEmpty()) {
            return new FetchResult.Excluded("it is not below a start folder");
        }
        try {
            return read(request, path, root.get());
        } catch (AccessDeniedException e) {
            return new FetchResult.Refused("this account may not read it", false);
        } catch (PosixPermissions.UnknownException e) {
            return new FetchResult.Refused(String.valueOf(e.getMessage()), false);
        }
    }

    @Override
    public void refresh() {
        permissions.forget();
    }

    private FetchResult read(FetchRequest request, Path path, Root root) throws IOException {
        boolean asFolder = request.url().path().endsWith("/");
        if (root.isMissing()) {
            boolean isStartFile = !asFolder && path.equals(root.path());
            return isStartFile && Files.exists(path.resolveSibling("."))
                    ? absent(request)
                    : new FetchResult.Failed("the start folder " + root.path() + " is missing, and may be unmounted");
        }
        Path place = root.place(path);
        Optional<BasicFileAttributes> found = root.lookUp(place);
        if (found.isEmpty()) {
            return absent(request);
        }
        BasicFileAttributes attributes = found.get();
        if (attributes.isSymbolicLink()) {
            return follow(place);
        }
        if (OwnFiles.include(place, attributes.isDirectory())) {
            return new FetchResult.Excluded("it belongs to a search index, a crawl state or a feed intake");
        }
        if (attributes.isDirectory()) {
            return asFolder ? list(path) : new FetchResult.Redirect(LocalUrls.of(path, true), true);
        }
        if (asFolder) {
            return new FetchResult.Gone("it is no folder");
        }
        return attributes.isRegularFile()
                ? content(request, root, place, attributes)
                : new FetchResult.Excluded("it is a device, pipe or socket");
    }

    private static FetchResult absent(FetchRequest request) {
        return request.lastVersion().filter(FileVersion::liesOnLostMount).isPresent()
                ? new FetchResult.Failed("the file system that it was on is not mounted")
                : new FetchResult.Gone("it does not exist");
    }

    /** A link's target is crawled under its own URL, so that there are no loops and no copies. */
    private FetchResult follow(Path link) throws IOException {
        if (!Files.exists(link)) {
            return new FetchResult.Excluded("it is a link that leads nowhere");
        }
        Path target = link.toRealPath();
        for (Root root : roots) {
            Optional<Path> known = root.isMissing() ? Optional.empty() : root.nameOf(target);
            if (known.isPresent()) {
                return new FetchResult.Redirect(LocalUrls.of(known.get(), Files.isDirectory(target)), true);
            }
        }
        return new FetchResult.Excluded("it is a link that leads out of the start folders");
    }

    @SuppressWarnings("StreamResourceLeak") // The crawler closes it.
    private static FetchResult list(Path folder) throws IOException {
        return new FetchResult.Folder(Files.list(folder)
                .map(child -> LocalUrls.of(child, Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))));
    }

    private FetchResult content(FetchRequest request, Root root, Path file, BasicFileAttributes attributes)
            throws IOException {
        Optional<Access> fixed = request.madePublic() ? Optional.of(Access.PUBLIC) : stated;
        AclChain.Result access = fixed.isPresent() ? AclChain.Result.of(fixed.get()) : permissions.of(file);
        if (!Files.isReadable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        String version = FileVersion.of(file, attributes);
        return Content.builder(Content.lazily(() -> root.open(file, attributes)), access)
                .length(attributes.size())
                .lastModified(attributes.lastModifiedTime().toInstant())
                .version(version)
                .sameBytes(request.version().equals(Optional.of(version)))
                .build();
    }
}
