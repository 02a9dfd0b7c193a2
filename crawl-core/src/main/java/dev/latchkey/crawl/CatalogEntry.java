package dev.latchkey.crawl;

import dev.latchkey.source.Source;

/**
 * A document in the {@link Catalog}.
 *
 * @param url its URL, in normal form
 * @param title its title; empty if the index keeps only its ACL, or has hidden it
 * @param source whom it belongs to
 */
public record CatalogEntry(String url, String title, Source source) {}
