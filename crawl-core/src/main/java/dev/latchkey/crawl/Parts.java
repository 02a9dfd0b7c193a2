package dev.latchkey.crawl;

import dev.latchkey.extract.Extractor;
import dev.latchkey.index.IndexSink;
import dev.latchkey.ingest.Ingest;
import dev.latchkey.state.CrawlState;

/**
 * What the passes of one crawler share.
 *
 * @param indexId see {@link CrawlState#beginPass}
 * @param recipe see {@link CrawlState#beginPass}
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
        return new Visitor(
                fetchers,
                new PageReader(settings, extractor, lanes, ingest, frontier, redirects, index),
                new SitemapReader(settings.limits(), lanes, frontier),
                redirects,
                index);
    }
}
