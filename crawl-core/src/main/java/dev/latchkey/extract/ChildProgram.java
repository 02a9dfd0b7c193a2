package dev.latchkey.extract;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** A program that a child JVM runs. The child ends it, or if the child dies first, the host does. */
final class ChildProgram {
    private ChildProgram() {}

    /** The exit status; empty if the time ran out. */
    static OptionalInt run(ProcessBuilder command, Duration timeLimit, Workspace workspace)
            throws LocalFaultException, InterruptedException {
        try {
            Process program = command.start();
            try {
                Files.writeString(workspace.programId(), Long.toString(program.pid()));
                return program.waitFor(timeLimit.toNanos(), TimeUnit.NANOSECONDS)
                        ? OptionalInt.of(program.exitValue())
                        : OptionalInt.empty();
            } finally {
                program.destroyForcibly().waitFor();
                Files.deleteIfExists(workspace.programId());
            }
        } catch (IOException e) {
            throw new LocalFaultException("the extraction JVM cannot run a program: " + e.getMessage(), e);
        }
    }

    /** For a child that is about to end. */
    static void endThoseOf(ProcessHandle child) {
        child.descendants().forEach(ProcessHandle::destroyForcibly);
    }

    /** For a child that has just died, so that the system no longer knows whose the program was. */
    static void endOrphanIn(Workspace workspace) {
        try {
            ProcessHandle.of(Long.parseLong(Files.readString(workspace.programId())))
                    .ifPresent(ProcessHandle::destroyForcibly);
        } catch (IOException | NumberFormatException e) {
            // It ran none.
        }
    }
}
