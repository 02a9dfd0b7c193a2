package dev.latchkey.rig;

import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/** Web servers on loopback that take their time over numbered pages, and note the load that they are put under. */
public final class SlowHosts implements AutoCloseable {
    /** Writes the HTML of {@code /number}. */
    public interface Pages {
        String html(int host, int number);
    }

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final List<TestSite> servers = new ArrayList<>();
    private final AtomicInteger mostAtOnce = new AtomicInteger();
    private final Semaphore requests = new Semaphore(0);
    private final Pages pages;
    private volatile Duration delay;

    public SlowHosts(int hosts, Duration delay, Pages pages) {
        this.delay = delay;
        this.pages = pages;
        for (int host = 0; host < hosts; host++) {
            startOne(host);
        }
    }

    /** Each host's page 0. */
    public List<String> startUrls() {
        return servers.stream().map(server -> server.url("/0")).toList();
    }

    public void delay(Duration delay) {
        this.delay = delay;
    }

    /** The most requests that any one host has had under way. */
    public int mostAtOnce() {
        return mostAtOnce.get();
    }

    /** Waits for so many more requests, to any hosts. */
    public void awaitRequests(int more) throws InterruptedException, TimeoutException {
        requests.drainPermits();
        if (!requests.tryAcquire(more, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            throw new TimeoutException("Only " + requests.availablePermits() + " of " + more + " requests came");
        }
    }

    @Override
    public void close() {
        servers.forEach(TestSite::close);
    }

    private void startOne(int host) {
        AtomicInteger atOnce = new AtomicInteger();
        TestSite.Handler slowly = exchange -> answer(exchange, host, atOnce);
        servers.add(TestSite.start().on("/robots.txt", slowly).otherwise(slowly));
    }

    private void answer(HttpExchange exchange, int host, AtomicInteger atOnce)
            throws IOException, InterruptedException {
        requests.release();
        mostAtOnce.accumulateAndGet(atOnce.incrementAndGet(), Math::max);
        Thread.sleep(delay.toMillis());
        atOnce.decrementAndGet();
        String name = exchange.getRequestURI().getPath().substring(1);
        boolean exists = name.matches("\\d+");
        String page = exists ? pages.html(host, Integer.parseInt(name)) : "none";
        TestSite.reply(exchange, exists ? 200 : 404, page, "Content-Type: text/html");
    }
}
