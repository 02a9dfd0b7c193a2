package dev.latchkey;

import dev.latchkey.rig.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's {@code main} in a JVM of 256 MB, with a folder as its argument and {@code tmp} below it for temporary files. */
final class OwnJvm {
    private OwnJvm() {}

    static Path temporaryFolderIn(Path folder) {
        return folder.resolve("tmp");
    }

    /** Throws, with all that the JVM has printed, unless it ends well. */
    static void run(Path folder, Class<?> main, String... options) throws IOException, InterruptedException {
        try (Program program = start(folder, main, options)) {
            program.output();
        }
    }

    static Program start(Path folder, Class<?> main, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + temporaryFolderIn(folder),
                main.getName(),
                folder.toString()));
        return Program.java(folder, "256m", System.getProperty("java.class.path"), arguments.toArray(String[]::new));
    }
}
