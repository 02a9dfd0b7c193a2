/**
 * What an index must do. Implement {@link dev.latchkey.index.IndexSink} to receive a crawl, and {@link
 * dev.latchkey.index.SearchIndex} to answer searches too.
 */
@NullMarked
package dev.latchkey.index;

import org.jspecify.annotations.NullMarked;
