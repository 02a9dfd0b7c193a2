package dev.latchkey.crawl.internal.source;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.ExtractionPermits;
import dev.latchkey.crawl.internal.read.Fetchers;
import dev.latchkey.crawl.internal.write.DocumentWriter;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;

/** Begins the passes of feeds and connectors. The caller has the source's {@linkplain SourceLocks lock}. */
public record SourcePasses(
        Settings settings, Fetchers fetchers, ExtractionPermits permits, DocumentWriter writer, Ledger ledger) {

    /** The source that a feed's header names. */
    public static Source sourceOf(FeedHeader header) {
        return header.type().ofGroups() ? Source.groupFeed(header.source()) : Source.feed(header.source());
    }

    /**
     * Applies a feed, as far as it can be read.
     *
     * @throws UncheckedIOException around a {@link LocalFaultException}, if some records wait for the feed to be applied again
     */
    public PassReport apply(FeedParser.Feed feed) {
        Source source = sourceOf(feed.header());
        boolean full = feed.header().type().isFull();
        SourcePass pass = new SourcePass(this, source, SourcePolicy.FEED, new PassTally(source, feed::line));
        if (full) {
            pass.beginFullPass(Set.of());
        }
        PassReport report = read(feed, pass, full);
        if (pass.localFault().isPresent()) {
            LocalFaultException fault = pass.localFault().get();
            throw new UncheckedIOException("The feed must be applied again, since " + fault.getMessage(), fault);
        }
        return report;
    }

    private static PassReport read(FeedParser.Feed feed, SourcePass pass, boolean full) {
        try {
            feed.readInto(pass);
            pass.checkMayGoOn();
        } catch (IOException e) {
            return pass.fail(e);
        }
        return pass.finish(full);
    }

    /** Deletes all that a source has given. */
    public PassReport removeAll(Source source) {
        return new SourcePass(this, source, SourcePolicy.CONNECTOR, new PassTally(source, () -> 0)).removeAll();
    }

    public SourcePass of(NamedConnector named) {
        SourcePolicy policy = named.isDirectory() ? SourcePolicy.DIRECTORY : SourcePolicy.CONNECTOR;
        return new SourcePass(this, named.source(), policy, new PassTally(named.source(), () -> 0));
    }

    public Ledger.Progress progressOf(Source source) {
        return writer.gate().call(() -> ledger.progressOf(source));
    }
}
