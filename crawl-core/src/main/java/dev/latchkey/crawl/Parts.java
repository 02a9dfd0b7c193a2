package dev.latchkey.crawl;

import dev.latchkey.extract.Extractor;
import dev.latchkey.index.IndexSink;
import dev.latchkey.ingest.Ingest;
import dev.latchkey.state.CrawlState;

/**
 * What the runs of one crawler share.
 *
 * @param indexId see {@link CrawlState#adopt}
 * @param recipe see {@link CrawlState#adopt}
 */
record Parts(
        Settings settings,
        Fetchers fetchers,
        Extractor extractor,
        Lanes lanes,
        Ingest ingest,
        IndexSink sink,
        CrawlState state,
        String indexId,
        String recipe) {

    Visitor visitor(Frontier frontier, IndexUpdates index) {
        Redirects redirects = new Redirects(frontier, index, settings.limits());
        Amendments amendments = new Amendments(settings, ingest, index);
        return new Visitor(
                this,
                new PageReader(this, frontier, redirects, amendments, index),
                amendments,
                new SitemapReader(settings.limits(), lanes, frontier),
                redirects,
                frontier,
                index);
    }
}
