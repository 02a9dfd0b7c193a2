package dev.latchkey.crawl.internal.template;

import dev.latchkey.url.Url;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one crawl knows of one origin's templates, and whether the index agrees with them. Thread-safe. */
final class SiteTemplate {
    /** A new site is surveyed after this many pages, so that few of them have to be indexed twice. */
    private static final Set<Long> EARLY_SURVEYS = Set.of(32L, 512L);

    /** A site's first pages resemble each other more than the rest. What only most of them share would often have to be put back. */
    private static final double MIN_SHARE_OF_FIRST_PAGES = 0.9;

    private final String origin;
    private final CrawledPages pages;
    private @Nullable Survey survey;
    private long changes;

    /** Whether the site had no template when this crawl began, and has not been reviewed since. */
    private boolean isNew;

    private long fencingToken;

    /** Only a review clears it, since an early survey may miss the writes that are under way. */
    private boolean sampleChanged;

    /** Whether some pages may be indexed under other templates than the survey's. */
    private boolean outdated;

    SiteTemplate(String origin, CrawledPages pages) {
        this.origin = origin;
        this.pages = pages;
    }

    /** To be called before the index changes at a URL. Returns the survey that applies. */
    synchronized Survey beforeChange(Url url, long fencingToken) {
        this.fencingToken = Math.max(this.fencingToken, fencingToken);
        boolean isDue = EARLY_SURVEYS.contains(++changes) && sampleChanged;
        boolean isFirst = survey == null;
        Survey current = survey == null || isDue ? surveyAgain() : survey;
        isNew |= isFirst && current.templates().isEmpty();
        sampleChanged = sampleChanged || current.covers(url);
        return current;
    }

    synchronized boolean needsReview() {
        return sampleChanged || outdated;
    }

    /** Brings the survey up to date. Returns it if the pages have to be stripped again, which the caller then does. */
    synchronized Optional<Survey> review() {
        isNew = false;
        Survey current = survey == null || sampleChanged ? surveyAgain() : survey;
        Optional<Survey> toApply = outdated ? Optional.of(current) : Optional.empty();
        sampleChanged = false;
        outdated = false;
        return toApply;
    }

    /** The highest under which this crawl has written to the site. Visits that start later have higher ones. */
    synchronized long fencingToken() {
        return fencingToken;
    }

    private Survey surveyAgain() {
        Survey next = Survey.of(origin, pages, isNew ? MIN_SHARE_OF_FIRST_PAGES : Template.MIN_SHARE);
        // A page that is not stripped shows that an earlier crawl was cut short before its review.
        outdated |= survey == null ? next.foundUnstripped() : !next.templates().equals(survey.templates());
        survey = next;
        return next;
    }
}
