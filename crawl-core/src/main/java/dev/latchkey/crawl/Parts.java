package dev.latchkey.crawl;

import dev.latchkey.extract.Extractor;
import dev.latchkey.index.IndexSink;
import dev.latchkey.ingest.Ingest;
import dev.latchkey.internal.OwnThreads;
import dev.latchkey.state.CrawlState;
import java.util.concurrent.locks.ReadWriteLock;

/**
 * What the runs of one crawler share.
 *
 * @param claims held alone by a source while it claims URLs and writes them, and shared by the crawl's writes
 * @param indexId see {@link CrawlState#adopt}
 * @param recipe see {@link CrawlState#adopt}
 */
record Parts(
        Settings settings,
        Fetchers fetchers,
        Extractor extractor,
        Lanes lanes,
        OwnThreads threads,
        Ingest ingest,
        IndexSink sink,
        CrawlState state,
        ReadWriteLock claims,
        String indexId,
        String recipe) {

    /** Stamps order the writes of several processes. Those of a state with no leases mean nothing. */
    IndexSink sinkAt(long stamp) {
        return state.leases().isPresent() ? sink.at(stamp) : sink;
    }

    Visitor visitor(Frontier frontier, IndexUpdates index, GuardedSites guarded) {
        Redirects redirects = new Redirects(frontier, index, settings.limits());
        Amendments amendments = new Amendments(settings, ingest, index);
        return new Visitor(
                this,
                new PageReader(this, frontier, redirects, amendments, index),
                amendments,
                new SitemapReader(settings.limits(), lanes, frontier),
                redirects,
                frontier,
                index,
                guarded);
    }
}
