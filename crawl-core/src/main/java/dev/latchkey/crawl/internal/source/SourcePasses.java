package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.source.ContentWaitsException;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executor;

/** Begins the passes of feeds and connectors. The caller has the source's {@linkplain SourceLocks lock}. */
public record SourcePasses(
        Settings settings,
        Fetchers fetchers,
        ExtractionPermits permits,
        DocumentWriter writer,
        Ledger ledger,
        Executor workers) {

    /** The source that a feed's header names. */
    public static Source sourceOf(FeedHeader header) {
        return header.type().ofGroups() ? Source.groupFeed(header.source()) : Source.feed(header.source());
    }

    /**
     * Applies a feed, as far as it can be read.
     *
     * @throws ContentWaitsException if some records wait for their content
     */
    public PassReport apply(FeedParser.Feed feed) {
        String ticket = UUID.randomUUID().toString();
        SourcePass pass = passOver(feed, ticket);
        boolean full = feed.header().type().isFull();
        if (full) {
            pass.beginFullPass(Set.of());
        }
        return unlessWaiting(read(feed, pass, pass, full), pass, ticket);
    }

    /** Adds the content that still waits under a ticket, and throws as {@link #apply} does. */
    public PassReport resume(FeedParser.Feed feed, String ticket) {
        SourcePass pass = passOver(feed, ticket);
        return unlessWaiting(read(feed, pass::resume, pass, false), pass, ticket);
    }

    private SourcePass passOver(FeedParser.Feed feed, String ticket) {
        return new SourcePass(this, sourceOf(feed.header()), SourcePolicy.FEED, feed::line, Optional.of(ticket));
    }

    private static PassReport read(FeedParser.Feed feed, Emitter out, SourcePass pass, boolean full) {
        try {
            pass.complete(() -> feed.readInto(out));
            if (full) {
                pass.sweep(Optional.empty());
            }
        } catch (IOException e) {
            return pass.fail(e);
        }
        return pass.finish(full, Optional.empty());
    }

    private static PassReport unlessWaiting(PassReport report, SourcePass pass, String ticket) {
        if (pass.localFault().isPresent()) {
            throw new ContentWaitsException(ticket, report, pass.localFault().get());
        }
        return report;
    }

    /** Deletes all that a source has given. */
    public PassReport removeAll(Source source) {
        return new SourcePass(this, source, SourcePolicy.CONNECTOR, () -> 0, Optional.empty()).removeAll();
    }

    SourcePass of(NamedConnector named) {
        SourcePolicy policy = named.isDirectory() ? SourcePolicy.DIRECTORY : SourcePolicy.CONNECTOR;
        return new SourcePass(this, named.source(), policy, () -> 0, Optional.empty());
    }

    public Ledger.Progress progressOf(Source source) {
        return writer.gate().call(() -> ledger.progressOf(source));
    }
}
