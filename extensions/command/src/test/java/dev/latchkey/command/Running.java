package dev.latchkey.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** A command that has printed its addresses, and runs until it is interrupted. */
final class Running implements AutoCloseable {
    final List<String> lines = new ArrayList<>();
    private final FutureTask<Integer> status;
    private final Thread thread;

    Running(String... args) throws IOException {
        PipedReader pipe = new PipedReader(1 << 16);
        PrintWriter out = new PrintWriter(new PipedWriter(pipe), true);
        String[] words = Stream.concat(Stream.of(args), Stream.of("--port", "0", "--feed-port", "0"))
                .toArray(String[]::new);
        status = new FutureTask<>(() -> {
            try (out) {
                return Latchkey.run(out, out, words);
            }
        });
        thread = new Thread(status);
        thread.start();
        BufferedReader printed = new BufferedReader(pipe);
        while (lines.stream().noneMatch(line -> line.startsWith("Administrator"))) {
            String line = printed.readLine();
            assertThat(line).as("after %s", lines).isNotNull();
            lines.add(line);
        }
    }

    String printed(String label) {
        return lines.stream()
                .filter(line -> line.startsWith(label + ':'))
                .map(line -> line.split(" +", -1)[1])
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void close() throws Exception {
        thread.interrupt();
        assertThat(status.get()).isZero();
    }
}
