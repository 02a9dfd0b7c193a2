/**
 * Feeds and connectors. A {@code SourcePass} takes what one of them emits, {@code SourceChanges} turns each change into writes under
 * the source's {@code SourcePolicy}, and a {@code Sweep} deletes what a full pass has left out.
 */
@NullMarked
package dev.latchkey.crawl.internal.source;

import org.jspecify.annotations.NullMarked;
