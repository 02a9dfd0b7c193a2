package dev.latchkey.lucene.spi.words;

/**
 * A word that has passed the {@link WordFilters}.
 *
 * @param isKeyword whether they keep it from being stemmed
 */
record FilteredWord(String text, boolean isKeyword) {}
