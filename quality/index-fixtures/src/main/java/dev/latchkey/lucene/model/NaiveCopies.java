package dev.latchkey.lucene.model;

import static java.util.Comparator.comparing;

import dev.latchkey.document.Document;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which of a {@link RandomWorld}'s documents are one hit, found by comparing each with each. They all have one title, and none is a
 * front page.
 *
 * @param matches the visible matches, in the order of the search
 */
record NaiveCopies(List<Document> matches) {
    /** In the order of their first documents. */
    List<List<Document>> groups() {
        List<List<Document>> groups = new ArrayList<>();
        List<Document> left = new ArrayList<>(matches);
        while (!left.isEmpty()) {
            List<Document> group = new ArrayList<>(List.of(left.remove(0)));
            for (int next = 0; next < group.size(); next++) {
                Document member = group.get(next);
                left.stream().filter(other -> areCopies(member, other)).forEach(group::add);
                left.removeAll(group);
            }
            groups.add(group);
        }
        return groups;
    }

    /** The one of a group to show, given the documents whose links count. */
    Document shown(List<Document> group, List<Document> linking) {
        return Collections.min(
                group,
                comparing(this::standingOf)
                        .thenComparing(copy -> !copy.url()
                                .path()
                                .startsWith("/" + copy.language().orElseThrow() + "/"))
                        .thenComparing(copy -> -inlinksOf(copy, linking))
                        .thenComparing(copy -> copy.url().toString().length())
                        .thenComparing(copy -> copy.url().toString()));
    }

    long canonicalLinks() {
        return matches.stream().filter(this::isVariant).count();
    }

    private int standingOf(Document copy) {
        if (matches.stream().anyMatch(other -> givesWay(other, copy))) {
            return isVariant(copy) ? 1 : 0;
        }
        return copy.canonicalUrl().equals(Optional.of(copy.url())) ? 2 : 3;
    }

    private boolean isVariant(Document document) {
        return matches.stream().anyMatch(other -> givesWay(document, other));
    }

    private static long inlinksOf(Document target, List<Document> linking) {
        return linking.stream()
                .filter(source -> !source.url().equals(target.url()))
                .filter(source ->
                        source.links().stream().anyMatch(link -> link.target().equals(target.url())))
                .count();
    }

    private static boolean areCopies(Document one, Document other) {
        return (one.text().equals(other.text()) && one.metadata().equals(other.metadata()))
                || givesWay(one, other)
                || givesWay(other, one);
    }

    private static boolean givesWay(Document variant, Document canonical) {
        return !variant.url().equals(canonical.url())
                && variant.canonicalUrl().equals(Optional.of(canonical.url()))
                && variant.access().equals(canonical.access())
                && resemblance(variant, canonical) >= 0.25;
    }

    private static double resemblance(Document one, Document other) {
        Set<String> either = pairsOf(one);
        either.addAll(pairsOf(other));
        Set<String> both = pairsOf(one);
        both.retainAll(pairsOf(other));
        return (double) both.size() / either.size();
    }

    private static Set<String> pairsOf(Document document) {
        Set<String> pairs = new HashSet<>();
        String previous = "";
        for (String word : document.text().split(" ", -1)) {
            pairs.add(previous + " " + word);
            previous = word;
        }
        return pairs;
    }
}
