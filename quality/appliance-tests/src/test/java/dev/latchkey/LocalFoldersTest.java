package dev.latchkey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.file.FileFetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elsewhere the temporary folder is not open to everyone, or has no POSIX permissions. */
@EnabledOnOs(OS.LINUX)
class LocalFoldersTest {
    private static final Identity VISITOR = Identity.anonymous();

    @TempDir
    Path outside;

    private Path root;
    private Appliance appliance;
    private Identity owner;
    private Identity member;

    @BeforeEach
    void open() throws IOException {
        chmod(outside, "rwxr-xr-x");
        root = folder(outside.resolve("R&D #1"));
        appliance = builder().build();
        PosixFileAttributes attributes = Files.readAttributes(root, PosixFileAttributes.class);
        owner = Identity.user(attributes.owner().getName());
        member = Identity.user("member").inGroups(attributes.group().getName(), "Everyone");
    }

    @AfterEach
    void close() {
        appliance.close();
    }

    @Test
    void anIndexAndAnIntakeWithinTheFolderAreNotRead() throws IOException {
        write(root.resolve("a.txt"), "apples");

        try (Appliance inside = Appliance.builder()
                        .index(LuceneIndex.open(root))
                        .startAt(root)
                        .build();
                FeedIntake ignored = FeedIntake.open(root.resolve("feeds"), inside.sources())) {
            CrawlReport report = inside.crawlOnce();

            assertThat(List.of(report.indexed(), report.folders(), report.failed()))
                    .containsExactly(1L, 1L, 0L);
            assertThat(inside.diagnostics().urls(root.toUri() + "crawl-state.db"))
                    .isNotEmpty()
                    .allMatch(status -> status.state() == UrlState.EXCLUDED);
        }
    }

    @Test
    void foldersThatLookLikeWebLoopsAreReadAndLockFilesAreNot() throws IOException {
        Path nested = root;
        for (String name : "old.html/a/b/a/b/a/b/1/1/1".split("/", -1)) {
            nested = folder(nested.resolve(name));
        }
        for (String name : List.of("a.txt", "~$a.txt", ".~lock.a.txt#", "._a.txt")) {
            write(nested.resolve(name), "apples");
        }

        CrawlReport report = appliance.crawlOnce();

        assertThat(List.of(report.indexed(), report.folders(), report.failed())).containsExactly(1L, 11L, 0L);
    }

    @Test
    void aDeletedFileIsReportedOnceAndReturnsIfItDoes() throws IOException {
        Path file = write(root.resolve("a.txt"), "apples");
        appliance.crawlOnce();
        Files.delete(file);

        assertThat(appliance.crawlOnce().removed()).isOne();
        assertThat(appliance.crawlOnce())
                .hasToString("0 indexed, 0 unchanged, 0 removed, 0 redirected, 0 excluded, 0 failed, 1 listed");

        write(file, "pears");
        assertThat(appliance.crawlOnce().indexed()).isOne();
    }

    @Test
    void everyNameIsItsOwnDocumentInAnyLocale() throws IOException {
        List<String> names = List.of(
                "a%20b",
                "a%2520b",
                "h%231",
                "100%25",
                "a+b&c;d=e",
                "a%3Fb",
                "%5Ba%5D",
                "a%5Cb",
                "a%0Ab",
                "%E6%97%A5%E6%9C%AC",
                "caf%E9",
                "-l",
                "$(x)'",
                "x".repeat(240));
        for (String name : names) {
            Path folder = folder(Path.of(URI.create(root.toUri() + name)));
            write(Path.of(URI.create(folder.toUri() + name + ".txt")), "file" + names.indexOf(name));
        }

        CrawlReport report = appliance.crawlOnce();

        assertThat(report.failures()).isEmpty();
        assertThat(report.indexed()).isEqualTo(names.size());
        assertThat(texts(VISITOR)).hasSameSizeAs(names).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "rwxr-xr-x, rw-r--r--, true, true, true, true",
        "rwx--x--x, rw-r--r--, true, true, true, true",
        "rwxr-xr-x, rw-r-----, false, true, true, false",
        "rwxr-xr-x, rw--w--w-, false, true, false, false",
        "rwxr-xr-x, rw----r--, false, true, false, true",
        "rwxr-x---, rw-r--r--, false, true, true, false",
        "rwxr--r--, rw-r--r--, false, true, false, false",
        "rwx------, rw-r-----, false, true, false, false"
    })
    void aChangeOfModeAloneShowsAfterOnePass(
            String folderMode, String fileMode, boolean toVisitor, boolean toOwner, boolean toMember, boolean toOther)
            throws IOException {
        Path file = write(folder(folder(root.resolve("a")).resolve("b")).resolve("pay.txt"), "pay");
        appliance.crawlOnce();
        chmod(root.resolve("a"), folderMode);
        chmod(file, fileMode);

        appliance.crawlOnce();

        assertThat(List.of(VISITOR, owner, member, Identity.user("other").inGroups("Everyone")))
                .map(who -> !texts(who).isEmpty())
                .containsExactly(toVisitor, toOwner, toMember, toOther);
    }

    @Test
    void foldersAboveTheStartCountToo() throws IOException {
        write(root.resolve("pay.txt"), "pay");
        chmod(outside, "rwx------");

        appliance.crawlOnce();

        assertThat(List.of(texts(VISITOR), texts(member), texts(owner)))
                .containsExactly(List.of(), List.of(), List.of("pay"));
    }

    @Test
    void theHostMayStateTheAccess() throws IOException {
        chmod(write(root.resolve("pay.txt"), "pay"), "rw-------");

        try (Appliance stated =
                builder().fetcher(FileFetcher.below(root).access(Access.PUBLIC)).build()) {
            stated.crawlOnce();

            assertThat(stated.search("pay", VISITOR)).hasSize(1);
        }
    }

    @Test
    void staysBelowItsStartWhateverLinksAndPatternsSay() throws IOException {
        Path secrets = folder(outside.resolve("secrets"));
        write(secrets.resolve("a.txt"), "secret");
        write(folder(root.resolve("real")).resolve("a.txt"), "inside");
        write(
                root.resolve("page.html"),
                "<a href=../secrets/a.txt></a><meta http-equiv=refresh content='0;../secrets/a.txt'>page");
        Files.createSymbolicLink(root.resolve("out"), secrets);
        Files.createSymbolicLink(root.resolve("out.txt"), secrets.resolve("a.txt"));
        Files.createSymbolicLink(root.resolve("real/loop"), root);
        Files.createSymbolicLink(root.resolve("again.txt"), root.resolve("real/a.txt"));
        Files.createSymbolicLink(root.resolve("broken"), root.resolve("nothing"));
        appliance.close();
        appliance = builder().follow("file://").build();

        assertThat(appliance.crawlOnce().failures()).isEmpty();
        assertThat(texts(VISITOR)).containsExactlyInAnyOrder("inside", "page");

        Files.move(root.resolve("real"), outside.resolve("moved"));
        Files.createSymbolicLink(root.resolve("real"), secrets);
        appliance.crawlOnce();
        assertThat(texts(VISITOR)).containsExactly("page");
    }

    @Test
    void aWebPageDoesNotLeadIntoFiles() throws IOException {
        Path file = write(root.resolve("unlisted.txt"), "secret");
        try (TestSite site = TestSite.start()
                        .page("/", TestSite.linksTo(file.toUri().toString(), "/moved"))
                        .redirect("/moved", 302, file.toUri().toString());
                Appliance web = Appliance.builder()
                        .index(LuceneIndex.inMemory())
                        .startAt(site.url("/"))
                        .follow(site.url("/"), "file://")
                        .fetcher(FileFetcher.below(root))
                        .build()) {
            assertThat(web.crawlOnce().indexed()).isOne();
            assertThat(web.search("secret", VISITOR)).isEmpty();
        }
    }

    @Test
    void followsChangesMovesAndRemovals() throws IOException {
        write(folder(folder(root.resolve("a")).resolve("b")).resolve("deep.txt"), "deep");
        Path swapped = write(root.resolve("swapped.txt"), "one");
        write(root.resolve("same.txt"), "same");
        appliance.crawlOnce();
        FileTime date = Files.getLastModifiedTime(swapped);
        Path twin = Files.setLastModifiedTime(write(outside.resolve("twin.txt"), "two"), date);
        Files.delete(swapped);
        Files.move(twin, swapped);
        Files.setLastModifiedTime(write(root.resolve("old.txt"), "old"), FileTime.fromMillis(0));
        PathUtils.deleteDirectory(root.resolve("a"));

        CrawlReport report = appliance.crawlOnce();

        assertThat(List.of(report.indexed(), report.unchanged(), report.removed()))
                .containsExactly(2L, 1L, 1L);
        assertThat(texts(VISITOR)).containsOnly("two", "same", "old");
    }

    @Test
    void aStartFolderThatIsMissingDeletesNothing() throws IOException {
        write(root.resolve("pay.txt"), "pay");
        appliance.crawlOnce();
        Files.move(root, outside.resolve("away"));

        assertThat(appliance.crawlOnce().failures())
                .allMatch(failure -> failure.cause().contains("unmounted"))
                .hasSize(2);
        assertThat(texts(VISITOR)).containsExactly("pay");
    }

    @Test
    void aStartFolderWithoutItsSlashIsNoWiderAndNoLessSafe() throws IOException {
        Path docs = folder(root.resolve("docs"));
        write(docs.resolve("a.txt"), "inside");
        Files.createSymbolicLink(docs.resolve("out.txt"), write(root.resolve("beside.txt"), "secret"));
        startAt(root.toUri() + "docs");

        appliance.crawlOnce();
        assertThat(texts(VISITOR)).containsExactly("inside");

        Files.move(docs, outside.resolve("away"));
        assertThat(appliance.crawlOnce().removed()).isZero();
    }

    @Test
    void aStartUrlMayNameOneFile() throws IOException {
        Path file = write(root.resolve("pay.txt"), "pay");
        startAt(file.toUri().toString());

        assertThat(appliance.crawlOnce().indexed()).isOne();
        Files.delete(file);
        assertThat(appliance.crawlOnce().removed()).isOne();
    }

    private void startAt(String url) {
        appliance.close();
        appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).startAt(url).build();
    }

    private ApplianceBuilder builder() {
        return Appliance.builder().index(LuceneIndex.inMemory()).startAt(root);
    }

    private List<String> texts(Identity who) {
        return appliance.search(SearchRequest.of(Query.allOf()).withDuplicates().limit(100), who).hits().stream()
                .map(Hit::snippet)
                .map(snippet -> snippet.text().strip())
                .toList();
    }

    private static Path folder(Path path) throws IOException {
        return chmod(Files.createDirectory(path), "rwxr-xr-x");
    }

    private static Path write(Path file, String text) throws IOException {
        return chmod(Files.writeString(file, text), "rw-r--r--");
    }

    private static Path chmod(Path path, String mode) throws IOException {
        return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }
}
