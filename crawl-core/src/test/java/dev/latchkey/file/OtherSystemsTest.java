package dev.latchkey.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Systems on which a mode could pass for all there is to a file's permissions. Scripts stand in for their {@code ls}. */
@DisabledOnOs(OS.WINDOWS)
class OtherSystemsTest {
    @TempDir
    Path folder;

    @Test
    void findsAnAclOfMacOsBehindTheSignForExtendedAttributes() throws IOException {
        Ls ls = printing("""
                total 8
                 11 -rw-r--r--@ 1 501 20 5 May  5 09:18 downloaded
                 12 -rw-r--r--@ 1 501 20 5 May  5 09:18 downloaded and closed
                 0: user:pat deny read
                 13 -rw-r--r--  1 501 20 5 May  5 09:18 plain
                 14 -rw-r--r--+ 1 501 20 5 May  5 09:18 closed
                """);

        assertThat(ls.inodesWithAcl("-a", folder)).contains(Set.of(12L, 14L));
    }

    @Test
    void doesNotTakeTheSilenceOfBusyBoxForNoAcl() throws IOException {
        Ls ls = printing("BusyBox v1.37.0 multi-call binary.\n");

        assertThatThrownBy(() -> ls.inodesWithAcl("-a", folder))
                .isInstanceOf(PosixPermissions.UnknownException.class)
                .hasMessageContaining("coreutils");
    }

    private Ls printing(String output) throws IOException {
        Path script = Files.writeString(folder.resolve("ls"), "#!/bin/sh\ncat <<END\n" + output + "END\n");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        return new Ls(script.toString(), "-linqe");
    }
}
