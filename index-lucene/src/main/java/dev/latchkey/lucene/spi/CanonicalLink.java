package dev.latchkey.lucene.spi;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.lucene.spi.CopySource.Candidate;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One document's claim to be a variant of another. */
record CanonicalLink(Candidate variant, Candidate canonical) {
    /** It bounds a search's memory. Further variants stay hits of their own. */
    private static final int MAX_VARIANTS = 10_000;

    // The least resemblance of the two texts. A template that names one front page on every page is a common mistake.
    private static final double WITH_SAME_TITLE = 0.25;
    private static final double WITH_OTHER_TITLE = 0.5;
    private static final double TO_FRONT_PAGE_WITH_SAME_TITLE = 0.66;
    private static final double TO_FRONT_PAGE_WITH_OTHER_TITLE = 0.9;

    private static final Pattern FRONT_PAGE_NAME = Pattern.compile("(?i)(?:(?:index|default|home)(?:\\..*)?)?");

    /** The credible links that lead from one match to another. */
    static List<CanonicalLink> among(CopySource source) throws IOException {
        List<Candidate> variants = source.variants(MAX_VARIANTS);
        if (variants.isEmpty()) {
            return List.of();
        }
        Set<Url> named = variants.stream()
                .flatMap(variant -> variant.traits().canonicalUrl().stream())
                .collect(toSet());
        Map<Url, Candidate> targets =
                source.documentsAt(named).stream().collect(toMap(Candidate::url, Function.identity()));
        List<CanonicalLink> credible = variants.stream()
                .flatMap(variant -> variant.traits().canonicalUrl().map(targets::get).stream()
                        .map(target -> new CanonicalLink(variant, target)))
                .filter(CanonicalLink::isCredible)
                .toList();
        Set<Url> matching = new HashSet<>();
        source.forEachMatchWith(
                credible.stream().map(link -> link.canonical.fingerprint()).collect(toSet()), match -> {
                    if (named.contains(match.url())) {
                        matching.add(match.url());
                    }
                });
        return credible.stream()
                .filter(link -> matching.contains(link.canonical.url()))
                .toList();
    }

    private boolean isCredible() {
        return variant.access().equals(canonical.access())
                && variant.traits().resemblanceTo(canonical.traits()) >= minResemblance();
    }

    private double minResemblance() {
        boolean sameTitle = variant.traits().hasTitleOf(canonical.traits());
        if (leadsUpToFrontPage()) {
            return sameTitle ? TO_FRONT_PAGE_WITH_SAME_TITLE : TO_FRONT_PAGE_WITH_OTHER_TITLE;
        }
        return sameTitle ? WITH_SAME_TITLE : WITH_OTHER_TITLE;
    }

    /** A folder's page under another query is the same page, but some sites serve all their pages from the root by a query. */
    private boolean leadsUpToFrontPage() {
        Url from = variant.url();
        Url to = canonical.url();
        String folder = folderOf(to);
        boolean samePage = isFrontPage(from)
                && folderOf(from).equals(folder)
                && !(folder.equals("/") && from.toString().contains("?"));
        return isFrontPage(to) && !to.toString().contains("?") && folderOf(from).startsWith(folder) && !samePage;
    }

    private static boolean isFrontPage(Url url) {
        return FRONT_PAGE_NAME.matcher(url.fileName()).matches();
    }

    private static String folderOf(Url url) {
        return url.path().substring(0, url.path().lastIndexOf('/') + 1);
    }
}
