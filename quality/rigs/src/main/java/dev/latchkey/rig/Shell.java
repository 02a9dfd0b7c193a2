package dev.latchkey.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs installed programs in a folder, with some more variables in their environment. */
public record Shell(Path home, Map<String, String> environment) {
    public Shell(Path home) {
        this(home, Map.of());
    }

    /** Runs a command that must succeed, and returns what it prints. */
    public String run(String... command) throws IOException, InterruptedException {
        Process process = builder(command).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(List.of(command) + " failed: " + output);
        }
        return output;
    }

    public Program start(String... command) throws IOException {
        Path log = Files.createTempFile(home, "program", ".log");
        return new Program(builder(command).redirectOutput(log.toFile()).start(), log);
    }

    /** Starts a server, and waits until it listens on a port of 127.0.0.1. */
    public Program serve(int port, String... command) throws IOException, InterruptedException {
        return serve("127.0.0.1", port, command);
    }

    public Program serve(String host, int port, String... command) throws IOException, InterruptedException {
        if (Program.isListening(host, port)) {
            throw new IOException(host + ':' + port + " is taken");
        }
        return start(command).listeningOn(host, port);
    }

    private ProcessBuilder builder(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder;
    }
}
