package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.bytes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.Sight;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/**
 * An appliance and its intake, for a JVM whose temporary folder is missing. The intake's clock stands still, so a feed is retried
 * only when it is awaited, or at an opening.
 */
final class FaultyMachine implements Closeable {
    private final Path folder;
    private final Appliance appliance;
    private FeedIntake intake;

    FaultyMachine(Path folder) throws IOException {
        this(folder, Optional::of);
    }

    FaultyMachine(Path folder, Function<Document, Optional<Document>> hook) throws IOException {
        this.folder = folder;
        this.appliance = Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("index")))
                .follow(DOCS)
                .hook(hook::apply)
                .build();
        this.intake = openIntake();
    }

    /** Starts a {@code main} in such a JVM, with a folder as its argument. */
    static Process start(Class<?> main, Path folder) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder.resolve("tmp"),
                        "-Dorg.sqlite.tmpdir=" + folder,
                        "-Dseeds=" + System.getProperty("seeds", "12"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();
    }

    /** Fails, with all that the JVM has printed, unless it ends well. */
    static void run(Class<?> main, Path folder) throws IOException, InterruptedException {
        Process process = start(main, folder);
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Content that needs a temporary file. */
    static String large(String word) {
        return "<content>" + word + " ".repeat(270_000) + "</content>";
    }

    Appliance appliance() {
        return appliance;
    }

    FeedIntake intake() {
        return intake;
    }

    Sight sightOf(String user) {
        return sightOf(Identity.user(user));
    }

    Sight sightOf(Identity identity) {
        return Sight.of(appliance, identity);
    }

    void apply(String feed) throws IOException, InterruptedException {
        assertThat(intake.await(intake.accept(bytes(feed))))
                .map(FeedStatus::state)
                .contains(FeedStatus.State.COMPLETED);
    }

    /** Applies a feed that must be left waiting. */
    FeedStatus defer(String feed) throws IOException {
        FeedStatus accepted = intake.accept(bytes(feed));
        assertThatExceptionOfType(LocalFaultException.class).isThrownBy(() -> intake.await(accepted));
        return accepted;
    }

    /** Ends the fault while the intake is closed, so that no try is under way. */
    void repair() throws IOException {
        intake.close();
        Files.createDirectories(Path.of(System.getProperty("java.io.tmpdir")));
        intake = openIntake();
    }

    void reopen() throws IOException {
        intake.close();
        intake = openIntake();
    }

    @Override
    public void close() throws IOException {
        try (appliance) {
            intake.close();
        }
    }

    private FeedIntake openIntake() throws IOException {
        return FeedIntake.open(
                folder.resolve("feeds"),
                appliance.sources(),
                XmlFeedParser.create(),
                InstantSource.fixed(Instant.EPOCH));
    }
}
