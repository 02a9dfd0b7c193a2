package dev.latchkey.state;

import java.util.Optional;

/**
 * A link from the queue.
 *
 * @param link the link
 * @param copy what the index holds for it, if anything
 */
public record KnownUrl(Link link, Optional<IndexedCopy> copy) {}
