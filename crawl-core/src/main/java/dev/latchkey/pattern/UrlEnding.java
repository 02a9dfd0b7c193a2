package dev.latchkey.pattern;

import java.util.List;

/** A pattern such as {@code example.com/a.html$}, which is both the end of a URL and one path on a host. */
record UrlEnding(Condition ending, Location location) implements Condition {
    @Override
    public boolean holdsFor(SplitUrl url) {
        return ending.holdsFor(url) || location.holdsFor(url);
    }

    @Override
    public List<String> keywords() {
        return ending.or(location).keywords();
    }

    /** As a mere ending, it would also match in another host's path or query. */
    @Override
    public Condition atLabelBoundary() {
        return location.authority().host().lastIndexOf('.') > 0 ? location.atLabelBoundary() : this;
    }
}
