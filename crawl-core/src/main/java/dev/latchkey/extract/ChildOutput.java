package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Watches a child's output for its signal, on a thread of its own because a read from a pipe cannot time out. */
final class ChildOutput {
    enum Event {
        SIGNAL,
        END,
        SILENCE
    }

    private static final int FIRST_WORDS_LENGTH = 500;
    private static final Duration EXIT_TIME = Duration.ofSeconds(10);

    private final Process process;
    private final String signal;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final Thread thread;
    private volatile String firstWords = "";

    private ChildOutput(Process process, String signal) {
        this.process = process;
        this.signal = signal;
        this.thread = new Thread(this::read, "latchkey-extract-" + process.pid());
    }

    static ChildOutput watch(Process process, String signal) {
        ChildOutput output = new ChildOutput(process, signal);
        output.thread.setDaemon(true);
        output.thread.start();
        return output;
    }

    Event next(Duration patience) throws InterruptedException {
        return Objects.requireNonNullElse(events.poll(patience.toNanos(), TimeUnit.NANOSECONDS), Event.SILENCE);
    }

    /** The start of the output, where a JVM that cannot run says why. */
    String firstWords() {
        return firstWords.isBlank() ? "it ended without a word" : TextBuffer.oneLine(firstWords, FIRST_WORDS_LENGTH);
    }

    /** Waits for a killed child and for its watcher, even on a thread that was interrupted. */
    void awaitExit() {
        boolean interrupted = false;
        while (true) {
            try {
                process.waitFor(EXIT_TIME.toMillis(), TimeUnit.MILLISECONDS);
                thread.join(EXIT_TIME.toMillis());
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void read() {
        try (InputStream stream = process.getInputStream()) {
            byte[] chunk = new byte[8192];
            String unmatched = "";
            for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
                String text = new String(chunk, 0, count, ISO_8859_1);
                if (firstWords.length() < FIRST_WORDS_LENGTH) {
                    firstWords = firstWords.concat(text);
                }
                unmatched = scan(unmatched + text);
            }
        } catch (IOException e) {
            // Killing the child closes the stream under this thread, which is an end like any other.
        } finally {
            events.add(Event.END);
        }
    }

    /** Reports the signal if the text holds it, and returns the tail in which one may have begun. */
    private String scan(String text) {
        if (text.contains(signal)) {
            events.add(Event.SIGNAL);
            return "";
        }
        return text.substring(Math.max(0, text.length() - signal.length()));
    }
}
