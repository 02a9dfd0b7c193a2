package dev.latchkey.lucene.spi;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.index.Copies;
import dev.latchkey.lucene.spi.CopySource.Candidate;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Chooses the copy to show in each group: the canonical one, or that whose URL fits its language, the most linked, the shortest URL. */
final class CopyChoice {
    /** Of a larger group, only those that lead before links are counted stay in the running. */
    private static final int MAX_CONTENDERS = 100;

    private static final int MAX_TARGETS_AT_ONCE = 100;
    private static final int MAX_INLINKS = 1_000;

    private static final Comparator<Contender> BY_MERIT =
            comparing(Contender::standing).thenComparing(contender -> !contender.fitsLanguage());

    private static final Comparator<Contender> BY_URL = comparing(
            contender -> contender.url().toString(),
            comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    /** What canonical links say of a copy, the best first. */
    private enum Standing {
        END_OF_CHAIN,
        NAMED_BY_ANOTHER,
        NAMED_BY_ITSELF,
        NOT_NAMED
    }

    private record Contender(Url url, Standing standing, boolean fitsLanguage) {}

    private static final class Group {
        final NavigableSet<Contender> contenders = new TreeSet<>(BY_MERIT.thenComparing(BY_URL));
        int size;

        /** Those among which links have to decide. */
        List<Url> tied() {
            List<Url> leading = contenders.stream()
                    .takeWhile(contender -> BY_MERIT.compare(contender, contenders.first()) == 0)
                    .map(Contender::url)
                    .toList();
            return leading.size() > 1 ? leading : List.of();
        }

        Copies toCopies(Map<Url, Integer> inlinks) {
            Comparator<Contender> byLinks = comparingInt(contender -> -inlinks.getOrDefault(contender.url(), 0));
            return new Copies(
                    contenders.stream()
                            .sorted(BY_MERIT.thenComparing(byLinks).thenComparing(BY_URL))
                            .map(Contender::url)
                            .toList(),
                    size);
        }
    }

    private final CopySource source;
    private final Set<Url> variants;
    private final Set<Url> canonicals;
    private final Map<Long, Group> groups = new HashMap<>();

    CopyChoice(CopySource source, List<CanonicalLink> links) {
        this.source = source;
        this.variants = links.stream().map(link -> link.variant().url()).collect(toSet());
        this.canonicals = links.stream().map(link -> link.canonical().url()).collect(toSet());
    }

    void add(long groupNumber, Candidate copy) {
        Group group = groups.computeIfAbsent(groupNumber, first -> new Group());
        group.size++;
        group.contenders.add(
                new Contender(copy.url(), standingOf(copy), copy.traits().urlFitsLanguage()));
        if (group.contenders.size() > MAX_CONTENDERS) {
            group.contenders.pollLast();
        }
    }

    Map<Long, Copies> choose() throws IOException {
        List<Url> tied =
                groups.values().stream().flatMap(group -> group.tied().stream()).toList();
        Map<Url, Integer> inlinks = new HashMap<>();
        for (int from = 0; from < tied.size(); from += MAX_TARGETS_AT_ONCE) {
            int to = Math.min(tied.size(), from + MAX_TARGETS_AT_ONCE);
            inlinks.putAll(source.inlinks(tied.subList(from, to), MAX_INLINKS));
        }
        Map<Long, Copies> chosen = new HashMap<>();
        groups.forEach((number, group) -> chosen.put(number, group.toCopies(inlinks)));
        return chosen;
    }

    private Standing standingOf(Candidate copy) {
        if (canonicals.contains(copy.url())) {
            return variants.contains(copy.url()) ? Standing.NAMED_BY_ANOTHER : Standing.END_OF_CHAIN;
        }
        return copy.traits().canonicalUrl().filter(copy.url()::equals).isPresent()
                ? Standing.NAMED_BY_ITSELF
                : Standing.NOT_NAMED;
    }
}
