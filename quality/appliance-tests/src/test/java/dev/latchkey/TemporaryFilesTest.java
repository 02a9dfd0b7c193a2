package dev.latchkey;

import static dev.latchkey.Bodies.SITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.rig.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class TemporaryFilesTest {
    @TempDir
    Path folder;

    @Test
    void theNextStartDeletesWhatAKillLeftAndNothingOfALivingProcess() throws Exception {
        Path temporary = Files.createDirectory(OwnJvm.temporaryFolderIn(folder));
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setSoTimeout(120_000);
            try (Program busy = OwnJvm.start(folder, Busy.class, "-Dport=" + server.getLocalPort());
                    Socket ignored = server.accept()) {
                List<Path> inUse = filesBelow(temporary);

                OwnJvm.run(folder, Brief.class);
                assertThat(filesBelow(temporary)).isNotEmpty().isEqualTo(inUse);

                // The child first, since it would tidy up after its host.
                for (ProcessHandle child : busy.process().descendants().toList()) {
                    child.destroyForcibly();
                    child.onExit().get();
                }
                busy.process().destroyForcibly().waitFor();
            }
        }

        OwnJvm.run(folder, Brief.class);

        assertThat(temporary).isEmptyDirectory();
    }

    /** Stops in the middle of a feed's large record, with a child JVM running, and connects to a port to say so. */
    static final class Busy {
        private Busy() {}

        public static void main(String[] arguments) throws IOException {
            try (Appliance appliance = Appliance.builder()
                    .index(LuceneIndex.inMemory())
                    .follow(SITE)
                    .hook(document -> {
                        if (document.text().startsWith("stall")) {
                            stall();
                        }
                        return Optional.of(document);
                    })
                    .build()) {
                appliance
                        .sources()
                        .feed(
                                XmlFeedParser.create(),
                                Bodies.fullFeed(
                                        Bodies.zipped("a.zip", Access.PUBLIC, "text"), Bodies.large("b.txt", "stall")));
            }
        }

        private static void stall() {
            try (Socket test = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("port"))) {
                test.getInputStream().read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    static final class Brief {
        private Brief() {}

        public static void main(String[] arguments) {
            Appliance.builder()
                    .index(LuceneIndex.inMemory())
                    .follow(SITE)
                    .build()
                    .close();
        }
    }

    private static List<Path> filesBelow(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
