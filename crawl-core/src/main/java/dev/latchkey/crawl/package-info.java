/**
 * Fills an index. A {@link dev.latchkey.crawl.Crawler} crawls, runs feeds and connectors through its {@link dev.latchkey.crawl.Sources},
 * and takes the host's own changes. The other types here are its settings and its reports.
 */
@NullMarked
package dev.latchkey.crawl;

import org.jspecify.annotations.NullMarked;
