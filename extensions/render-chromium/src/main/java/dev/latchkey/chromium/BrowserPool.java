package dev.latchkey.chromium;

import dev.latchkey.render.RenderException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** Lends each browser to one page at a time. A browser whose page has failed is ended, since it may still be busy with it. */
final class BrowserPool implements AutoCloseable {
    /** What is done with a browser. */
    interface Work<T> {
        T doWith(DevTools devTools) throws RenderException, IOException, InterruptedException;
    }

    private final Path executable;
    private final Semaphore permits;
    private final Set<Browser> all = new HashSet<>();
    private final Deque<Browser> idle = new ArrayDeque<>();
    private boolean closed;

    BrowserPool(Path executable, int size) {
        this.executable = executable;
        this.permits = new Semaphore(size, true);
    }

    <T> T use(Work<T> work) throws RenderException, IOException, InterruptedException {
        permits.acquire();
        try {
            Browser browser = takeReady();
            boolean succeeded = false;
            try {
                T result = work.doWith(browser.devTools());
                succeeded = true;
                return result;
            } finally {
                if (succeeded) {
                    giveBack(browser);
                } else {
                    discard(browser);
                }
            }
        } finally {
            permits.release();
        }
    }

    @Override
    public void close() {
        List<Browser> running;
        synchronized (this) {
            closed = true;
            running = List.copyOf(all);
        }
        running.forEach(this::discard);
    }

    /** A browser that has died while it was idle costs no page: the next is taken. */
    private Browser takeReady() throws IOException, InterruptedException {
        while (true) {
            Browser browser = take();
            boolean isNew = !browser.hasAnswered();
            try {
                browser.ping();
                return browser;
            } catch (IOException e) {
                discard(browser);
                if (isNew) {
                    throw new IOException(executable + " does not start: " + browser.lastError(), e);
                }
            } catch (InterruptedException e) {
                discard(browser);
                throw e;
            }
        }
    }

    private synchronized Browser take() throws IOException {
        if (closed) {
            throw new IOException("the renderer is closed");
        }
        Browser browser = idle.isEmpty() ? Browser.start(executable) : idle.pop();
        all.add(browser);
        return browser;
    }

    private synchronized void giveBack(Browser browser) {
        idle.push(browser);
    }

    private void discard(Browser browser) {
        browser.close();
        synchronized (this) {
            all.remove(browser);
        }
    }
}
