package dev.latchkey.pattern;

/** What a pattern asks of a URL. A list splits the URL once and hands it to all its conditions. */
@FunctionalInterface
interface Condition {
    boolean holdsFor(SplitUrl url);

    /** See {@link UrlPattern#atLabelBoundary()}. */
    default Condition atLabelBoundary() {
        return this;
    }

    default Condition or(Condition other) {
        return url -> holdsFor(url) || other.holdsFor(url);
    }
}
