package dev.latchkey.extract;

import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.internal.TemporaryFolder;
import dev.latchkey.limits.Limits;
import java.io.DataOutputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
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
    private static final int SIGHUP_STATUS = 129;
    private static final int SIGINT_STATUS = 130;
    private static final int SIGKILL_STATUS = 137;
    private static final int SIGTERM_STATUS = 143;

    private final Limits limits;
    private final TemporaryFolder folder;
    private final Workspace workspace;
    private final Process process;
    private final ChildOutput output;
    private boolean started;
    private volatile boolean awaitsRequest;

    private Child(Limits limits, TemporaryFolder folder, Process process, String signal) {
        this.limits = limits;
        this.folder = folder;
        this.workspace = new Workspace(folder.path());
        this.process = process;
        this.output = ChildOutput.watch(process, signal);
    }

    /** Launches a child, and does not wait for it. */
    static Child start(Limits limits) throws IOException {
        TemporaryFolder folder = TemporaryFolder.createIn(TemporaryFolder.defaultParent());
        try {
            String signal = UUID.randomUUID().toString();
            return new Child(
                    limits,
                    folder,
                    ChildCommand.of(limits, new Workspace(folder.path()), signal)
                            .start(),
                    signal);
        } catch (IOException | RuntimeException e) {
            folder.close();
            throw e;
        }
    }

    /** Whether the child lives and has answered all that it was asked. */
    boolean isUsable() {
        return awaitsRequest && process.isAlive();
    }

    /** Empty if the child was killed from outside. */
    Optional<Extraction> extract(RawContent content, Task task)
            throws ExtractionException, LocalFaultException, InterruptedException {
        awaitsRequest = false;
        if (!started) {
            awaitStart();
        }
        send(content, task);
        if (!awaitReply(task.timeLimit(limits))) {
            return Optional.empty();
        }
        Reply reply = receive();
        awaitsRequest = true;
        return Optional.of(reply.get());
    }

    @Override
    public void close() {
        awaitsRequest = false;
        ChildProgram.endThoseOf(process.toHandle());
        // Without the lock: it frees a thread that is stuck writing to the child.
        process.destroyForcibly();
        synchronized (this) {
            output.awaitExit();
            ChildProgram.endOrphanIn(workspace);
            try {
                folder.close();
            } catch (IOException e) {
                LOG.warn("Could not delete the temporary folder {}", workspace.folder(), e);
            }
        }
    }

    private void awaitStart() throws LocalFaultException, InterruptedException {
        switch (output.next(START_TIME)) {
            case SIGNAL -> started = true;
            case END -> throw new LocalFaultException(CANNOT_START + output.firstWords());
            case SILENCE ->
                throw new LocalFaultException(CANNOT_START + "it was not ready in " + START_TIME.toSeconds() + " s");
        }
    }

    /** False if the child was killed. */
    private boolean awaitReply(Duration timeLimit)
            throws ExtractionException, LocalFaultException, InterruptedException {
        ChildOutput.Event event = output.next(timeLimit);
        if (event == ChildOutput.Event.SILENCE) {
            throw ExtractionException.tooSlow(limits);
        }
        if (event == ChildOutput.Event.END) {
            throwUnlessKilled();
        }
        return event == ChildOutput.Event.SIGNAL;
    }

    private void throwUnlessKilled() throws ExtractionException, LocalFaultException, InterruptedException {
        if (!process.waitFor(5, TimeUnit.SECONDS)) {
            throw new ExtractionException(Reason.CORRUPT, "the extraction JVM stopped answering");
        }
        switch (process.exitValue()) {
            case SIGKILL_STATUS -> {}
            case OUT_OF_MEMORY_STATUS -> throw ExtractionException.tooBig(limits);
            case ChildMain.WORKSPACE_FAILED_STATUS ->
                throw new LocalFaultException(
                        "the extraction JVM cannot write to its temporary folder " + workspace.folder());
            case SIGHUP_STATUS, SIGINT_STATUS, SIGTERM_STATUS ->
                throw new LocalFaultException("the extraction JVM was told to end");
            default ->
                throw new ExtractionException(
                        Reason.CORRUPT, "the extraction JVM crashed with exit status " + process.exitValue());
        }
    }

    /** Not through a channel, which would keep a buffer of the document's size outside the heap for each thread. */
    private synchronized void send(RawContent content, Task task) throws LocalFaultException {
        try (InputStream bytes = content.open();
                OutputStream file = new FileOutputStream(workspace.document().toFile())) {
            bytes.transferTo(file);
        } catch (IOException e) {
            throw LocalFaultException.ofTemporaryFile(e);
        }
        try {
            new Request(workspace.document(), content.fileName(), content.contentType(), task)
                    .writeTo(new DataOutputStream(process.getOutputStream()));
        } catch (IOException e) {
            throw new LocalFaultException("the extraction JVM has ended before it was given the file", e);
        }
    }

    private synchronized Reply receive() throws ExtractionException, LocalFaultException {
        try {
            Reply reply = ReplyFile.read(workspace.reply(), limits);
            Files.delete(workspace.reply());
            Files.deleteIfExists(workspace.document());
            return reply;
        } catch (FileNotFoundException | FileSystemException e) {
            throw LocalFaultException.ofTemporaryFile(e);
        } catch (IOException e) {
            throw new ExtractionException(Reason.CORRUPT, "the exchange with the extraction JVM failed: " + e, e);
        }
    }
}
