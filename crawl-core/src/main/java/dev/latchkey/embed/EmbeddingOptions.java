package dev.latchkey.embed;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UndecidedMatchException;
import dev.latchkey.pattern.UrlPattern;

/** What an {@link Embedder} is given, and what counts as near. Immutable: each method that sets something returns a changed copy. */
public final class EmbeddingOptions {
    private static final EmbeddingOptions DEFAULTS = new EmbeddingOptions(url -> true, 32, 0.2);

    private final UrlPattern urls;
    private final int batchSize;
    private final double minSimilarity;

    private EmbeddingOptions(UrlPattern urls, int batchSize, double minSimilarity) {
        this.urls = urls;
        this.batchSize = batchSize;
        this.minSimilarity = minSimilarity;
    }

    /** Every document is embedded. */
    public static EmbeddingOptions defaults() {
        return DEFAULTS;
    }

    /** Embeds only documents whose URLs match one of some GSA patterns. The others are still found by their words. */
    public EmbeddingOptions only(String... patterns) {
        UrlPattern allowed = PatternList.of(patterns).atLabelBoundary();
        return new EmbeddingOptions(url -> urls.matches(url) && allowed.matches(url), batchSize, minSimilarity);
    }

    /** Keeps the documents whose URLs match any of some GSA patterns from the embedder. They are still found by their words. */
    public EmbeddingOptions except(String... patterns) {
        UrlPattern barred = PatternList.of(patterns);
        return new EmbeddingOptions(url -> urls.matches(url) && !barred.matches(url), batchSize, minSimilarity);
    }

    /** Sets the most passages in one call; 32 by default. */
    public EmbeddingOptions batchSize(int batchSize) {
        if (batchSize < 1 || batchSize > 1_024) {
            throw new IllegalArgumentException("A batch has 1 to 1024 passages, not " + batchSize);
        }
        return new EmbeddingOptions(urls, batchSize, minSimilarity);
    }

    /**
     * Sets the cosine below which a passage has nothing to do with a query; 0.2 by default. That suits models that put unrelated texts
     * near 0. One that puts them near 0.7 needs more, or every query finds something.
     */
    public EmbeddingOptions minSimilarity(double minSimilarity) {
        if (!(minSimilarity >= -1 && minSimilarity < 1)) {
            throw new IllegalArgumentException(
                    "The least similarity is a cosine from -1 to below 1, not " + minSimilarity);
        }
        return new EmbeddingOptions(urls, batchSize, minSimilarity);
    }

    /** The cosine below which a passage has nothing to do with a query. */
    public double minSimilarity() {
        return minSimilarity;
    }

    int batchSize() {
        return batchSize;
    }

    /** A URL that a pattern cannot decide is not embedded. */
    boolean covers(String url) {
        try {
            return urls.matches(url);
        } catch (UndecidedMatchException e) {
            return false;
        }
    }
}
