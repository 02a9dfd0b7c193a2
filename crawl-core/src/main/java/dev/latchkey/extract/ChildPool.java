package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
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

    Extraction extract(RawContent content, Format format) throws ExtractionException, InterruptedException {
        turns.acquire();
        try {
            Child child = borrow();
            try {
                return child.extract(content, format);
            } finally {
                giveBack(child);
            }
        } catch (ExtractionException e) {
            throw closed ? ExtractionException.closed() : e;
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

    private synchronized Child borrow() throws ExtractionException {
        if (closed) {
            throw ExtractionException.closed();
        }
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
            throw new ExtractionException(Child.CANNOT_START + e, e);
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
