package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.limits.Limits;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildJvmTest {
    private static final List<String> CLASS_PATH =
            List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));

    @TempDir
    Path folder;

    @Test
    void startsNoProcessForPagesAndText() throws Exception {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            extractor.extract(RawContent.of("", "text/html", "<p>page".getBytes(UTF_8)));
            extractor.extract(RawContent.of("notes.txt", "", "notes".getBytes(UTF_8)));

            assertThat(ProcessHandle.current().children().filter(child -> !before.contains(child)))
                    .isEmpty();
        }
    }

    @Test
    void sharesAFewChildrenAmongManyThreads() throws Exception {
        Set<Whereabouts> children = new HashSet<>();
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            List<FutureTask<Whereabouts>> tasks = Stream.generate(
                            () -> new FutureTask<>(() -> ask(extractor, "behave")))
                    .limit(20)
                    .toList();
            tasks.forEach(task -> new Thread(task).start());
            for (FutureTask<Whereabouts> task : tasks) {
                children.add(task.get());
            }
        }

        assertThat(children).hasSizeBetween(1, Extractor.parallelism()).allSatisfy(Whereabouts::assertGone);
    }

    @Test
    void losesOneDocumentToEachFault() throws Exception {
        Limits limits = Limits.builder().extractionMemoryBytes(64 << 20).build();
        try (Extractor extractor = Extractor.create(limits)) {
            Whereabouts first = ask(extractor, "behave");
            assertThat(ask(extractor, "chatter")).isEqualTo(first);
            assertThatThrownBy(() -> ask(extractor, "recurse")).hasMessage("the file is nested too deeply");
            assertThat(ask(extractor, "behave")).isEqualTo(first);

            assertThatThrownBy(() -> ask(extractor, "exhaust")).hasMessageContaining("extractionMemoryBytes (64 MB)");
            first.assertGone();
            assertThatThrownBy(() -> ask(extractor, "crash")).hasMessageContaining("crashed with exit status 42");

            Whereabouts killedWhileIdle = ask(extractor, "behave");
            ProcessHandle process = ProcessHandle.of(killedWhileIdle.pid).orElseThrow();
            process.destroyForcibly();
            process.onExit().get();
            assertThat(ask(extractor, "behave")).isNotEqualTo(killedWhileIdle);
            killedWhileIdle.assertGone();
        }
    }

    @Test
    void endsAHangAtTheTimeLimit() throws Exception {
        Limits limits = Limits.builder().extractionTime(Duration.ofSeconds(3)).build();
        try (Extractor extractor = Extractor.create(limits)) {
            Whereabouts hung = ask(extractor, "behave");

            assertThatThrownBy(() -> ask(extractor, "hang")).hasMessageContaining("extractionTime (3 s)");

            hung.assertGone();
            assertThat(ask(extractor, "behave")).isNotEqualTo(hung);
        }
    }

    @Test
    void abortsOnCloseAndLeavesNothingBehind() throws Exception {
        Extractor extractor = Extractor.create(Limits.defaults());
        try (extractor;
                ServerSocket server = listen()) {
            FutureTask<Whereabouts> task = new FutureTask<>(() -> ask(extractor, "hang " + server.getLocalPort()));
            new Thread(task).start();
            try (Socket hang = server.accept()) {
                Whereabouts child = Whereabouts.from(hang);

                extractor.close();

                child.assertGone();
                assertThatThrownBy(task::get).cause().hasMessage("the extractor was closed");
                assertThatThrownBy(() -> ask(extractor, "behave")).hasMessage("the extractor was closed");
            }
        }
    }

    @Test
    void endsTheChildOfAnInterruptedThread() throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults());
                ServerSocket server = listen()) {
            FutureTask<Whereabouts> task = new FutureTask<>(() -> ask(extractor, "hang " + server.getLocalPort()));
            Thread thread = new Thread(task);
            thread.start();
            try (Socket hang = server.accept()) {
                Whereabouts child = Whereabouts.from(hang);

                thread.interrupt();

                assertThatThrownBy(task::get).cause().isInstanceOf(InterruptedException.class);
                child.assertGone();
            }
        }
    }

    @Test
    void aChildThatIsToldToEndIsNoFaultOfItsDocument() throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults());
                ServerSocket server = listen()) {
            FutureTask<Whereabouts> task = new FutureTask<>(() -> ask(extractor, "hang " + server.getLocalPort()));
            new Thread(task).start();

            endNextChild(server, ProcessHandle::destroy);

            assertThatThrownBy(task::get)
                    .cause()
                    .isInstanceOfSatisfying(
                            ExtractionException.class,
                            e -> assertThat(e.localFault()).isPresent());
        }
    }

    @Test
    void aSecondKilledChildIsAFaultOfTheMachine() throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults());
                ServerSocket server = listen()) {
            FutureTask<Whereabouts> task = new FutureTask<>(() -> ask(extractor, "hang " + server.getLocalPort()));
            new Thread(task).start();

            endNextChild(server, ProcessHandle::destroyForcibly);
            endNextChild(server, ProcessHandle::destroyForcibly);

            assertThatThrownBy(task::get)
                    .cause()
                    .hasMessageContaining("extractionMemoryBytes")
                    .isInstanceOfSatisfying(
                            ExtractionException.class,
                            e -> assertThat(e.localFault()).isPresent());
        }
    }

    @Test
    void aWorkspaceThatIsCleanedAwayIsNoFaultOfTheNextDocument() throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            Whereabouts first = ask(extractor, "behave");
            PathUtils.deleteDirectory(first.folder);

            assertThatThrownBy(() -> ask(extractor, "behave"))
                    .isInstanceOfSatisfying(
                            ExtractionException.class,
                            e -> assertThat(e.localFault()).isPresent());
            assertThat(ask(extractor, "behave")).isNotEqualTo(first);
        }
    }

    @Test
    void diesWithAKilledHost() throws Exception {
        try (ServerSocket server = listen()) {
            String classPath = String.join(File.pathSeparator, CLASS_PATH);
            ProcessBuilder builder = java(Host.class.getName(), "hang " + server.getLocalPort());
            builder.environment().put("CLASSPATH", classPath);
            Process host = builder.start();
            try (Socket hang = server.accept()) {
                Whereabouts child = Whereabouts.from(hang);

                host.toHandle().destroyForcibly();

                awaitEnd(hang);
                assertThat(child.folder).doesNotExist();
            } finally {
                host.destroyForcibly();
            }
        }
    }

    @Test
    void findsALongClassPathWithSpacesInAUrlClassLoader() throws Exception {
        Path classes = Files.createDirectory(folder.resolve("my classes #1 100%"));
        PathUtils.copyDirectory(locationOf(Extractor.class), classes);
        List<String> entries = new ArrayList<>(List.of(classes.toString()));
        CLASS_PATH.stream()
                .filter(entry -> !Path.of(entry).equals(locationOf(Extractor.class)))
                .forEach(entries::add);
        for (int i = 0; i < 1500; i++) {
            entries.add(folder.resolve("padding".repeat(10) + i + ".jar").toString());
        }

        assertThat(launch(entries)).contains("read by ");
    }

    @Test
    void saysWhyTheChildCannotStart() throws Exception {
        List<String> entries =
                CLASS_PATH.stream().filter(entry -> !entry.contains("fontbox")).toList();

        assertThat(launch(entries)).contains("local fault", "could not start", "NoClassDefFoundError", "fontbox");
    }

    private String launch(List<String> entries) throws Exception {
        Path list = Files.write(folder.resolve("entries"), entries);
        ProcessBuilder host =
                java("-cp", locationOf(Host.class).toString(), Host.Launcher.class.getName(), list.toString());
        // It conflicts with the child's collector.
        host.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC");
        return new String(host.start().getInputStream().readAllBytes(), UTF_8);
    }

    private static ProcessBuilder java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return new ProcessBuilder(command).redirectErrorStream(true);
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static ServerSocket listen() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        server.setSoTimeout(60_000);
        return server;
    }

    private static void endNextChild(ServerSocket server, Consumer<ProcessHandle> end) throws IOException {
        try (Socket hang = server.accept()) {
            end.accept(ProcessHandle.of(Whereabouts.from(hang).pid).orElseThrow());
        }
    }

    private static void awaitEnd(Socket socket) throws IOException {
        socket.setSoTimeout(60_000);
        try {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        } catch (SocketException e) {
            // Windows resets the connections of a process that ends.
            assertThat(e).hasMessageContaining("reset");
        }
    }

    private static Whereabouts ask(Extractor extractor, String order) throws Exception {
        List<String> lines =
                extractor.extract(FaultyParser.told(order)).text().lines().toList();
        return new Whereabouts(Long.parseLong(lines.get(0)), Path.of(lines.get(1)));
    }

    private record Whereabouts(long pid, Path folder) {
        static Whereabouts from(Socket socket) throws IOException {
            BufferedReader lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
            return new Whereabouts(Long.parseLong(lines.readLine()), Path.of(lines.readLine()));
        }

        void assertGone() {
            assertThat(ProcessHandle.of(pid).filter(ProcessHandle::isAlive)).isEmpty();
            assertThat(folder).doesNotExist();
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().equals("latchkey-extract-" + pid));
        }
    }
}
