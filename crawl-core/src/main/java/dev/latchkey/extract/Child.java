package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The host's handle on one child JVM, which reads one document at a time. Requests go to its standard input. Replies
 * come in a file, and its standard output carries only the signal that one is ready, so stray output does no harm.
 */
final class Child implements AutoCloseable {
    static final String CANNOT_START = "the extraction JVM could not start: ";

    private static final Logger LOG = LoggerFactory.getLogger(Child.class);
    private static final Duration START_TIME = Duration.ofMinutes(2);
    private static final int OUT_OF_MEMORY_STATUS = 3;

    private final Limits limits;
    private final Workspace workspace;
    private final Process process;
    private final ChildOutput output;
    private boolean started;
    private volatile boolean awaitsRequest;

    private Child(Limits limits, Workspace workspace, Process process, String signal) {
        this.limits = limits;
        this.workspace = workspace;
        this.process = process;
        this.output = ChildOutput.watch(process, signal);
    }

    /** Launches a child, and does not wait for it. */
    static Child start(Limits limits) throws IOException {
        Workspace workspace = Workspace.create();
        try {
            String signal = UUID.randomUUID().toString();
            return new Child(
                    limits,
                    workspace,
                    ChildCommand.of(limits, workspace, signal).start(),
                    signal);
        } catch (IOException | RuntimeException e) {
            workspace.delete();
            throw e;
        }
    }

    /** Whether the child lives and has answered all that it was asked. */
    boolean isUsable() {
        return awaitsRequest && process.isAlive();
    }

    Extraction extract(RawContent content, Format format) throws ExtractionException, InterruptedException {
        awaitsRequest = false;
        if (!started) {
            awaitStart();
        }
        try {
            send(content, format);
            awaitReply();
            Reply reply = receive();
            awaitsRequest = true;
            return reply.get();
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new ExtractionException("the exchange with the extraction JVM failed: " + e, e);
        }
    }

    @Override
    public void close() {
        awaitsRequest = false;
        // First, and without the lock: it frees a thread that is stuck writing to the child.
        process.destroyForcibly();
        synchronized (this) {
            output.awaitExit();
            try {
                workspace.delete();
            } catch (IOException e) {
                LOG.warn("Could not delete the temporary folder {}", workspace.folder(), e);
            }
        }
    }

    private void awaitStart() throws ExtractionException, InterruptedException {
        switch (output.next(START_TIME)) {
            case SIGNAL -> started = true;
            case END -> throw new ExtractionException(CANNOT_START + output.firstWords());
            case SILENCE ->
                throw new ExtractionException(CANNOT_START + "it was not ready in " + START_TIME.toSeconds() + " s");
        }
    }

    private void awaitReply() throws ExtractionException, InterruptedException {
        switch (output.next(limits.extractionTime())) {
            case SIGNAL -> {}
            case END -> throw causeOfDeath();
            case SILENCE -> throw ExtractionException.tooSlow(limits);
        }
    }

    private ExtractionException causeOfDeath() throws InterruptedException {
        if (!process.waitFor(5, TimeUnit.SECONDS)) {
            return new ExtractionException("the extraction JVM stopped answering");
        }
        return process.exitValue() == OUT_OF_MEMORY_STATUS
                ? ExtractionException.tooBig(limits)
                : new ExtractionException("the extraction JVM crashed with exit status " + process.exitValue());
    }

    private synchronized void send(RawContent content, Format format) throws IOException {
        Path file = content.file().orElse(workspace.document());
        if (content.file().isEmpty()) {
            try (InputStream bytes = content.open()) {
                Files.copy(bytes, file);
            }
        }
        new Request(file, content.fileName(), content.contentType(), format)
                .writeTo(new DataOutputStream(process.getOutputStream()));
    }

    private synchronized Reply receive() throws IOException {
        Reply reply = ReplyFile.read(workspace.reply(), limits);
        Files.delete(workspace.reply());
        Files.deleteIfExists(workspace.document());
        return reply;
    }
}
