package dev.latchkey.crawl.internal.source;

import java.io.IOException;

/** A part of a pass that may wait for a body. */
interface Work {
    void run() throws IOException, InterruptedException;
}
