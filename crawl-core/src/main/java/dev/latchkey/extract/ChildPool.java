package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** Lends child JVMs to documents. It starts one only when none is idle, and replaces one only when it is needed. */
final class ChildPool implements AutoCloseable {
    private final Limits limits;
    private final Semaphore turns;
    private final Set<Child> all = new HashSet<>();
    private final Deque<Child> idle = new ArrayDeque<>();
    private volatile boolean closed;

    ChildPool(Limits limits, int size) {
        this.limits = limits;
        this.turns = new Semaphore(size, true);
    }

    /**
     * The system kills a child when memory is short, so a document gets a second one. That it is killed too is no fault of the
     * document: one that needs more than its limit ends the child from within.
     */
    Extraction extract(RawContent content, Task task)
            throws ExtractionException, LocalFaultException, InterruptedException {
        turns.acquire();
        try {
            Optional<Extraction> extraction = unlessKilled(content, task);
            return (extraction.isPresent() ? extraction : unlessKilled(content, task))
                    .orElseThrow(() -> new LocalFaultException("the extraction JVM was killed twice: this machine may"
                            + " have less free memory than the limit extractionMemoryBytes allows"));
        } catch (ExtractionException e) {
            checkOpen();
            throw e;
        } finally {
            turns.release();
        }
    }

    @Override
    public void close() {
        List<Child> children;
        synchronized (this) {
            closed = true;
            children = List.copyOf(all);
        }
        children.forEach(this::discard);
    }

    private Optional<Extraction> unlessKilled(RawContent content, Task task)
            throws ExtractionException, LocalFaultException, InterruptedException {
        Child child = borrow();
        try {
            return child.extract(content, task);
        } finally {
            giveBack(child);
        }
    }

    private void checkOpen() throws LocalFaultException {
        if (closed) {
            throw LocalFaultException.closed();
        }
    }

    private synchronized Child borrow() throws LocalFaultException {
        checkOpen();
        while (!idle.isEmpty()) {
            Child child = idle.pop();
            if (child.isUsable()) {
                return child;
            }
            discard(child);
        }
        try {
            Child child = Child.start(limits);
            all.add(child);
            return child;
        } catch (IOException e) {
            throw new LocalFaultException(
                    Child.CANNOT_START + "its temporary folder or its process cannot be created: " + e, e);
        }
    }

    private void giveBack(Child child) {
        if (child.isUsable()) {
            synchronized (this) {
                idle.push(child);
            }
        } else {
            discard(child);
        }
    }

    private void discard(Child child) {
        child.close();
        synchronized (this) {
            all.remove(child);
        }
    }
}
