package dev.latchkey.servers;

import static dev.latchkey.servers.Searches.inMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.file.FileFetcher;
import dev.latchkey.rig.Shell;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.search.Hit;
import dev.latchkey.url.Url;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Local folders, where it takes root or more programs. */
@Timeout(60)
class LocalSystemIT {
    @TempDir
    Path home;

    @BeforeEach
    void openToAll() throws Exception {
        shell("chmod 755 . && mkdir -m 755 folder");
    }

    @Test
    void anExtendedAclLeavesAFileToItsOwner() throws Exception {
        shell("for name in open masked denied folder/below; do echo pay $name >$name.txt; done; mkfifo pipe.txt");
        try (Appliance appliance = inMemory().startAt(home.toUri().toString()).build()) {
            assertThat(appliance.crawlOnce().indexed()).isEqualTo(4);
            shell(
                    "chmod 600 masked.txt && setfacl -m u:nobody:r masked.txt && setfacl -m u:nobody:- denied.txt folder");

            appliance.crawlOnce();

            assertThat(appliance.search("pay", Identity.user("nobody").inGroups("root", "Everyone")))
                    .map(Hit::title)
                    .containsExactly("open.txt");
            assertThat(appliance.search("pay", Identity.user("root"))).hasSize(4);
        }
    }

    @Test
    void anUnmountedFolderDeletesNothing() throws Exception {
        try (Appliance appliance = inMemory()
                .startAt(home.resolve("folder").toUri().toString())
                .freshness(Freshness.defaults().alwaysRefetch("contains:kept"))
                .build()) {
            shell("mount -t tmpfs -o mode=755 tmpfs folder");
            try {
                Files.writeString(home.resolve("folder/kept.txt"), "pay");
                Path deleted = Files.writeString(home.resolve("folder/deleted.txt"), "pay");
                appliance.crawlOnce();
                Files.delete(deleted);
                assertThat(appliance.crawlOnce().removed()).isOne();
            } finally {
                shell("umount folder");
            }

            assertThat(appliance.crawlOnce().removed()).isZero();
            assertThat(appliance.search("pay", Identity.anonymous())).hasSize(1);
        }
    }

    /** The type ramfs stands for any that is not on the list, since every kernel has it. */
    @Test
    void aMountOfAnotherTypeIsNotTakenForTheOneThatItCovers() throws Exception {
        FetchRequest request = FetchRequest.of(Url.of(home.toUri() + "folder/a.txt"));
        shell("mount -t tmpfs -o mode=755 tmpfs folder; mount -t ramfs -o mode=755 ramfs folder");
        try {
            shell("echo pay >folder/a.txt");

            assertThat(FileFetcher.below(home).fetch(request))
                    .isInstanceOfSatisfying(
                            FetchResult.Refused.class,
                            refused -> assertThat(refused.cause()).contains("ramfs", "trustModesOf"));
            assertThat(((Content) FileFetcher.below(home).trustModesOf("ramfs").fetch(request)).access())
                    .isEqualTo(Access.PUBLIC);
            assertThat(crawl("--trust-modes-of=ramfs")).contains("1 indexed");
        } finally {
            shell("umount folder; umount folder");
        }
    }

    @Test
    void aFolderThatTakesAnothersPlaceMidPassHasItsOwnAcls() throws Exception {
        shell("mkdir next; echo a >folder/a.txt; echo b >next/a.txt; setfacl -m u:nobody:- next/a.txt; sleep 0.1");
        FileFetcher fetcher = FileFetcher.below(home);
        FetchRequest request = FetchRequest.of(Url.of(home.toUri() + "folder/a.txt"));
        assertThat(((Content) fetcher.fetch(request)).access()).isEqualTo(Access.PUBLIC);

        shell("mv folder old; mv next folder");

        assertThat(((Content) fetcher.fetch(request)).access()).isInstanceOf(Acl.class);
    }

    @Test
    void aTreeOfManyFoldersTakesAboutOneProcessForEach() throws Exception {
        for (int folder = 0; folder < 200; folder++) {
            Path path = Files.createDirectory(home.resolve("folder/" + folder));
            for (int file = 0; file < 3; file++) {
                Files.writeString(path.resolve(file + ".txt"), "pay");
            }
        }

        assertThat(crawlWithLs("echo >>" + home + "/calls; exec /bin/ls \"$@\""))
                .contains("600 indexed");
        assertThat(Files.size(home.resolve("calls"))).isLessThan(300);
    }

    @Test
    void aNeighbourThatVanishesWhileLsRunsCostsNoFile() throws Exception {
        shell("echo pay >folder/a.txt");

        assertThat(crawlWithLs("/bin/ls \"$@\"; case $2 in -d) ;; *) exit 1;; esac"))
                .contains("1 indexed");
    }

    private String crawlWithLs(String script) throws Exception {
        Files.writeString(home.resolve("ls"), "#!/bin/sh\n" + script);
        shell("chmod +x ls");
        return crawl("--host-load=4");
    }

    private String crawl(String option) throws Exception {
        return new Shell(home, Map.of("PATH", home + ":" + System.getenv("PATH")))
                .run(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        System.getProperty("latchkey.jar"),
                        "crawl",
                        home.resolve("folder").toUri().toString(),
                        "--data=data",
                        option);
    }

    private void shell(String script) throws Exception {
        new Shell(home).run("sh", "-ec", "umask 022; " + script);
    }
}
