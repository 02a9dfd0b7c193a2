package dev.latchkey.crawl;

import dev.latchkey.limits.Limits;
import dev.latchkey.scope.CrawlScope;
import java.time.Duration;
import java.time.InstantSource;

/** The choices made on a {@link Crawler.Builder}. */
record Settings(
        CrawlScope scope,
        Limits limits,
        UserAgent userAgent,
        int hostLoad,
        int connections,
        int retries,
        Duration longestWait,
        Duration commitInterval,
        CrawlListener listener,
        InstantSource clock) {}
