package dev.latchkey.crawl.internal.source;

/**
 * All that differs between the kinds of source.
 *
 * @param joinsCrawl whether its documents are part of the crawl, so that they must match a follow pattern and their links are followed
 * @param ownsMetadata whether the source writes the metadata, and not the documents' authors. An ACL in it then counts as stated,
 *     and the metadata stays until the source gives other metadata
 * @param listsCrawlOrders whether a full pass names all the pages that it wants crawled, so that the others are deleted
 * @param hasCheckpoints whether an unreadable body is tried again from a checkpoint
 * @param groupsAreGlobal whether its groups grant on all documents, and not only on its own
 */
record SourcePolicy(
        boolean joinsCrawl,
        boolean ownsMetadata,
        boolean listsCrawlOrders,
        boolean hasCheckpoints,
        boolean groupsAreGlobal) {
    static final SourcePolicy FEED = new SourcePolicy(true, true, false, false, true);
    static final SourcePolicy CONNECTOR = new SourcePolicy(false, false, true, true, false);
    static final SourcePolicy DIRECTORY = new SourcePolicy(false, false, true, true, true);
}
