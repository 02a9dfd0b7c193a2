package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.frontier.Frontier;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks a site for a few pages that are indexed, to see whether it now sends one page in the place of them all. */
record Witnesses(Settings settings, Frontier frontier, PageWriter pages) {
    private static final int MAX_REQUESTS = 2;
    private static final int TO_CHOOSE_FROM = 20;

    /** What some pages show. A later one outweighs an earlier one. */
    enum Finding {
        NOTHING,
        /** One was the same as the suspect before too, as the pages of a script application are. */
        ALIKE_BEFORE,
        /** One that was different is now the same as the suspect. */
        REPLACED,
        /** One is still a page of its own. */
        INTACT
    }

    /** Asks pages in and below the suspect's folder. */
    Finding beside(Suspect suspect, FollowUps followUps) throws InterruptedException {
        Url url = suspect.job().url();
        return ask(
                knownBelow(url.folder())
                        .filter(other -> !settings.scope().startUrls().contains(other)),
                suspect,
                followUps);
    }

    /** Asks pages that stand for the whole site: its start pages, which are the least likely to be deleted, and then any elsewhere. */
    Finding elsewhere(Suspect suspect, FollowUps followUps) throws InterruptedException {
        Url url = suspect.job().url();
        Stream<Url> others =
                knownBelow(url.origin() + '/').filter(other -> !other.toString().startsWith(url.folder()));
        return ask(Stream.concat(settings.scope().startUrls().stream(), others), suspect, followUps);
    }

    private Finding ask(Stream<Url> candidates, Suspect suspect, FollowUps followUps) throws InterruptedException {
        Url url = suspect.job().url();
        List<Url> witnesses = candidates
                .filter(other -> other.origin().equals(url.origin()) && !other.equals(url))
                .distinct()
                .limit(TO_CHOOSE_FROM)
                .toList();
        Finding finding = Finding.NOTHING;
        int requests = 0;
        for (Url witness : witnesses) {
            Optional<Wording> before = pages.stored(witness)
                    .map(stored -> Suspect.Earlier.of(stored.original()).wording());
            if (before.isEmpty()) {
                continue;
            }
            if (suspect.earlier()
                    .filter(own -> own.wording().isSameAs(before.get(), witness, url))
                    .isPresent()) {
                finding = finding == Finding.NOTHING ? Finding.ALIKE_BEFORE : finding;
            } else if (!before.get().isSameAs(suspect.wording(), witness, url)) {
                FollowUps.Answer now = followUps.read(witness);
                if (now instanceof FollowUps.Page page
                        && Wording.of(page.page()).isSameAs(suspect.wording(), witness, url)) {
                    finding = Finding.REPLACED;
                } else if (now instanceof FollowUps.Page || now == FollowUps.NoPage.OTHER_CONTENT) {
                    return Finding.INTACT;
                }
                if (++requests == MAX_REQUESTS) {
                    break;
                }
            } else if (settings.scope().startUrls().contains(witness)) {
                // The suspect is a copy of the home page, which many sites send for a URL that does not exist.
                return Finding.INTACT;
            }
        }
        return finding;
    }

    private Stream<Url> knownBelow(String folder) {
        String justBefore = folder.substring(0, folder.length() - 1);
        return frontier.use(state -> state.list(folder, Optional.empty(), justBefore, TO_CHOOSE_FROM)).stream()
                .map(known -> known.link().url());
    }
}
