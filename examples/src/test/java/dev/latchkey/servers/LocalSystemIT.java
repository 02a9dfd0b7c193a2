package dev.latchkey.servers;

import static dev.latchkey.servers.Searches.inMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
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
        try (Appliance appliance =
                inMemory().startAt(home.resolve("folder").toUri().toString()).build()) {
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

    private void shell(String script) throws Exception {
        Server.run(home, Map.of(), "sh", "-ec", "umask 022; " + script);
    }
}
