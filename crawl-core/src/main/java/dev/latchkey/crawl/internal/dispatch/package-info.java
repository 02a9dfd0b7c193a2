/**
 * Decides what is visited when. One thread runs a {@code SinglePass} or an {@code OngoingCrawl}. Its {@code Dispatcher} takes links
 * from the frontier, holds each {@code Site} to its host load and robots rules, and hands visits to workers. {@code CrawlCommits}
 * records them once the index has committed.
 */
@NullMarked
package dev.latchkey.crawl.internal.dispatch;

import org.jspecify.annotations.NullMarked;
