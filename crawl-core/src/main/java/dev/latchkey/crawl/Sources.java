package dev.latchkey.crawl;

import dev.latchkey.access.Principal;
import dev.latchkey.source.ConnectorStatus;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.PassReport;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Feeds and connectors: what links cannot reach. Each method returns when the index has committed. It throws {@link
 * CrawlException} if the index or the state fails, and {@link CancellationException} once the appliance is closed. Thread-safe;
 * the calls for one source take turns.
 */
public final class Sources {
    private final Parts parts;
    private final Consumer<String> wake;
    private final SourceGate gate;
    private final SourceTurns amongProcesses;
    private final Map<String, ConnectorRunner> connectors = new TreeMap<>();
    private final Map<String, Object> turns = new ConcurrentHashMap<>();

    Sources(Parts parts, List<NamedConnector> named, Consumer<String> wake) {
        this.parts = parts;
        this.wake = wake;
        this.gate = new SourceGate(parts.claims().writeLock());
        this.amongProcesses = new SourceTurns(parts.state().leases(), gate);
        for (NamedConnector connector : named) {
            connectors.put(
                    connector.name(),
                    new ConnectorRunner(
                            connector,
                            parts.settings(),
                            amongProcesses,
                            () -> newPass(connector.source(), Optional.empty(), AwaitedDirectories.barsOf(connector))));
        }
    }

    /** Applies a feed whose own header says what it is. */
    public PassReport feed(FeedParser parser, InputStream feed) {
        return feed(parser, feed, Optional.empty());
    }

    /** Applies a feed. A damaged one is applied as far as it goes, deletes nothing by absence, and has a failure in its report. */
    public PassReport feed(FeedParser parser, InputStream feed, Optional<FeedHeader> header) {
        FeedParser.Feed opened;
        try {
            opened = parser.open(feed, header);
        } catch (IOException e) {
            return PassReport.failed(UrlOutcome.oneLine(String.valueOf(e.getMessage())));
        }
        FeedHeader.Type type = opened.header().type();
        String source =
                (type.ofGroups() ? "group-feed " : "feed ") + opened.header().source();
        return inTurn(source, () -> {
            SourcePass pass = newPass(source, Optional.of(opened::line), List.of());
            if (type.isFull()) {
                pass.beginFullPass();
            }
            try {
                opened.readInto(pass);
                pass.checkMayGoOn();
            } catch (IOException e) {
                return pass.fail(e);
            }
            return pass.finish(type.isFull());
        });
    }

    /** Deletes the documents and ACLs that a feed's source has given, and the pages that it has had crawled. */
    public PassReport removeFeed(String source) {
        return remove("feed " + FeedHeader.checkName(source));
    }

    /** Forgets the groups that a feed's source has given. */
    public PassReport removeGroups(String source) {
        return remove("group-feed " + FeedHeader.checkName(source));
    }

    /** Deletes all that a connector has given, and its checkpoint. It need not be set up any more. */
    public PassReport removeConnector(String name) {
        String source = NamedConnector.sourceOf(FeedHeader.checkName(name));
        ConnectorRunner runner = connectors.get(name);
        if (runner == null) {
            return remove(source);
        }
        synchronized (runner) {
            return remove(source);
        }
    }

    /** Makes a connector's next pass now, with its retries. It is a full one if there is no checkpoint or one is due. */
    public PassReport sync(String connector) {
        return runnerOf(connector).sync(false);
    }

    /** Makes a full pass now, which deletes what the connector no longer lists. */
    public PassReport syncFully(String connector) {
        return runnerOf(connector).sync(true);
    }

    /** The connectors' names, in alphabetical order. */
    public List<String> connectors() {
        return List.copyOf(connectors.keySet());
    }

    /** Where a connector stands. */
    public ConnectorStatus status(String connector) {
        String source = NamedConnector.sourceOf(connector);
        ConnectorRunner runner = runnerOf(connector);
        Ledger ledger = parts.state().ledger();
        return gate.use(() -> runner.status(ledger.countDocuments(source), ledger.progressOf(source)));
    }

    Map<String, ConnectorRunner> runners() {
        return connectors;
    }

    /** Makes each connector's next pass. One that another process is at comes last, and only if that process dies. */
    void syncAll(BiConsumer<String, PassReport> reports) {
        Map<String, ConnectorRunner> elsewhere = new TreeMap<>();
        connectors.forEach((name, runner) -> runner.syncIfFree()
                .ifPresentOrElse(report -> reports.accept(name, report), () -> elsewhere.put(name, runner)));
        elsewhere.forEach((name, runner) -> runner.syncIfAbandoned().ifPresent(report -> reports.accept(name, report)));
    }

    void shut() {
        gate.shut();
    }

    private PassReport remove(String source) {
        return inTurn(source, () -> newPass(source, Optional.empty(), List.of()).removeAll());
    }

    private PassReport inTurn(String source, Supplier<PassReport> pass) {
        synchronized (turns.computeIfAbsent(source, absent -> new Object())) {
            amongProcesses.begin(source);
            try {
                return pass.get();
            } finally {
                amongProcesses.end(source, Duration.ZERO);
            }
        }
    }

    private SourcePass newPass(String source, Optional<LongSupplier> feedLine, List<Principal> bars) {
        return new SourcePass(parts, gate, source, wake, feedLine, bars);
    }

    private ConnectorRunner runnerOf(String name) {
        ConnectorRunner runner = connectors.get(name);
        if (runner == null) {
            throw new IllegalArgumentException("There is no connector " + name + ", only " + connectors.keySet());
        }
        return runner;
    }
}
