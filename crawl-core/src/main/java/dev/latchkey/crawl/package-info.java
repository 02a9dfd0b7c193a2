/**
 * The crawler.
 *
 * <p>One thread runs a {@code SinglePass} or an {@code OngoingCrawl}. Its {@code Dispatcher} takes links from the {@code Frontier}, holds each {@code Site} to
 * its host load and robots rules, and hands fetches to workers. A worker fetches ({@code Visitor}), reads the page
 * ({@code PageReader}) and writes to the index ({@code IndexUpdates}). {@code Tally} reports the outcomes, and
 * {@code Checkpoints} commits first the index and then the state.
 */
@NullMarked
package dev.latchkey.crawl;

import org.jspecify.annotations.NullMarked;
