package dev.latchkey.serve.internal.pages;

import dev.latchkey.document.Section;
import dev.latchkey.search.Hit;
import dev.latchkey.search.Snippet;
import dev.latchkey.serve.internal.web.DocumentLinks;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A hit, as the pages show it. */
record HitView(
        String title,
        Optional<String> link,
        String location,
        Snippet snippet,
        Optional<String> section,
        boolean pinned,
        String type,
        Optional<LocalDate> day,
        boolean secure,
        boolean truncated,
        Optional<String> copies,
        Optional<String> whyNoText,
        Optional<String> cached) {

    static HitView of(Hit hit) {
        return new HitView(
                hit.title().isBlank() ? hit.location() : hit.title(),
                DocumentLinks.to(hit),
                hit.location(),
                hit.snippet(),
                sectionOf(hit),
                hit.pinned(),
                TypeNames.of(hit.mediaType()),
                hit.date().map(date -> LocalDate.ofInstant(date, ZoneOffset.UTC)),
                hit.secure(),
                hit.truncated(),
                Optional.of(hit.copies())
                        .filter(copies -> copies > 0)
                        .map(copies -> copies == 1 ? "1 copy" : copies + " copies"),
                hit.whyNoText(),
                DocumentLinks.toCachedCopy(hit));
    }

    /** For someone who is not the searcher, and to whom this server would not hand a secure document. */
    HitView forOnlooker() {
        Optional<String> elsewhere = link.filter(address -> !address.startsWith("/"));
        return secure
                ? new HitView(
                        title,
                        elsewhere,
                        location,
                        snippet,
                        section,
                        pinned,
                        type,
                        day,
                        true,
                        truncated,
                        copies,
                        whyNoText,
                        Optional.empty())
                : this;
    }

    /** Where the snippet is from, such as "Expenses, page 3". A heading that repeats the title says nothing new. */
    private static Optional<String> sectionOf(Hit hit) {
        Optional<String> heading = hit.heading().filter(text -> !hit.title().contains(text));
        Optional<String> place = hit.place()
                .filter(where ->
                        where.kind() != Section.Place.Kind.ANCHOR && !heading.equals(Optional.of(where.name())))
                .map(where -> where.kind().name().toLowerCase(Locale.ROOT) + ' ' + where.name());
        return Optional.of(Stream.concat(heading.stream(), place.stream()).collect(Collectors.joining(", ")))
                .filter(text -> !text.isEmpty());
    }
}
