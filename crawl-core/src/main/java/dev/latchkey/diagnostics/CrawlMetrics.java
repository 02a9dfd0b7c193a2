package dev.latchkey.diagnostics;

/**
 * The crawl at one moment.
 *
 * @param known the URLs known
 * @param queued those that are due for a visit
 * @param visitedLastMinute those visited within the last minute
 * @param visitedLastHour those visited within the last hour
 */
public record CrawlMetrics(long known, long queued, long visitedLastMinute, long visitedLastHour) {}
