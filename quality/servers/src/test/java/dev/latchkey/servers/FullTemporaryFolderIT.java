package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A temporary folder on a small file system of its own, which takes root to mount. */
class FullTemporaryFolderIT {
    @Test
    @Timeout(300)
    void noBodyIsLostWhereverTheRoomRunsOut(@TempDir Path home) throws Exception {
        Shell shell = new Shell(home);
        Path small = Files.createDirectory(home.resolve("small"));
        shell.run("mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", "small");
        try (Program host = Program.java(
                home,
                "256m",
                System.getProperty("java.class.path"),
                "-Djava.io.tmpdir=" + small,
                Host.class.getName())) {
            host.output();
        } finally {
            shell.run("umount", "small");
        }
    }

    static final class Host {
        private static final List<Item> LOG = new ArrayList<>();

        private Host() {}

        public static void main(String[] arguments) throws IOException {
            Connector replay = (checkpoint, out) -> {
                for (int next = checkpoint.map(Integer::parseInt).orElse(0); next < LOG.size(); next++) {
                    out.emit(LOG.get(next));
                    out.checkpoint(String.valueOf(next + 1));
                }
            };
            byte[] word = "contract".getBytes(UTF_8);
            byte[] longText = "contract ".repeat(200_000).getBytes(UTF_8);
            try (Appliance appliance =
                    Searches.inMemory().connector("it", replay).retries(0).build()) {
                waitsForRoom(appliance, "start-of-child.zip", zip(word), 0);
                waitsForRoom(appliance, "request.zip", zip(word), 0);
                waitsForRoom(appliance, "download.txt", longText, 500_000);
                waitsForRoom(appliance, "reply.zip", zip(longText), 500_000);
                waitsForRoom(appliance, "attachment.zip", zip(officeFile(), word), 500_000);
            }
        }

        private static void waitsForRoom(Appliance appliance, String name, byte[] body, int room) throws IOException {
            Path folder = Path.of(System.getProperty("java.io.tmpdir"));
            Path ballast = Files.write(
                    folder.resolve("ballast"),
                    new byte[(int) Files.getFileStore(folder).getUsableSpace() - room]);
            LOG.add(Item.builder("docs://all/" + name, Access.PUBLIC)
                    .body("", () -> new ByteArrayInputStream(body))
                    .build());

            PassReport whileFull = appliance.sources().sync("it");
            Files.delete(ballast);
            appliance.sources().sync("it");

            assertThat(whileFull.rejections()).as(name).isEmpty();
            assertThat(whileFull.failure()).as(name).isPresent();
            assertThat(appliance.search(SearchRequest.of("contract").withDuplicates(), Identity.anonymous()))
                    .as(name)
                    .hasSameSizeAs(LOG);
        }

        /** Tika copies such an attachment to a temporary file before it reads it. */
        private static byte[] officeFile() throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (POIFSFileSystem file = new POIFSFileSystem()) {
                file.createDocument(new ByteArrayInputStream(new byte[2_000_000]), "blank");
                file.writeFilesystem(bytes);
            }
            return bytes.toByteArray();
        }

        private static byte[] zip(byte[]... entries) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (int number = 0; number < entries.length; number++) {
                    zip.putNextEntry(new ZipEntry("entry" + number));
                    zip.write(entries[number]);
                }
            }
            return bytes.toByteArray();
        }
    }
}
