package dev.latchkey.crawl.internal.visit;

import dev.latchkey.crawl.internal.frontier.QueryString;
import dev.latchkey.internal.LruCache;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Asks a site for URLs that cannot exist, to see whether a page is what it sends for any URL. Thread-safe. */
final class Probes {
    private static final String NAME = "latchkey-no-such-page";
    private static final int ANSWERS_KEPT = 100;

    /** Many pages give slight cause for a probe, as when a site's footer speaks of maintenance. They share one for this long. */
    private static final Duration SHARED_FOR = Duration.ofSeconds(5);

    enum Result {
        SAME_PAGE,
        OTHER_ANSWER,
        NO_ANSWER
    }

    /** The wording is empty if the answer was no page. */
    private record Answer(Optional<Wording> wording, Instant asked) {}

    private final InstantSource clock;
    private final LruCache<Url, Answer> answers = new LruCache<>(ANSWERS_KEPT);

    Probes(InstantSource clock) {
        this.clock = clock;
    }

    Result compareWith(Suspect suspect, FollowUps followUps) throws InterruptedException {
        boolean mayShare =
                !suspect.isBlatant() && !Notice.isShort(suspect.page().text());
        Result result = Result.NO_ANSWER;
        for (Url probe : urlsFor(suspect, followUps)) {
            Optional<Answer> recent = answers.get(probe)
                    .filter(answer ->
                            mayShare && clock.instant().isBefore(answer.asked().plus(SHARED_FOR)));
            Optional<Answer> answer = recent.isPresent() ? recent : ask(probe, followUps);
            if (answer.flatMap(Answer::wording)
                    .filter(wording -> wording.isSameAs(
                            suspect.wording(), probe, suspect.job().url()))
                    .isPresent()) {
                return Result.SAME_PAGE;
            }
            result = answer.isPresent() ? Result.OTHER_ANSWER : result;
        }
        return result;
    }

    private Optional<Answer> ask(Url probe, FollowUps followUps) throws InterruptedException {
        Instant asked = clock.instant();
        FollowUps.Answer reply = followUps.read(probe);
        if (reply == FollowUps.NoPage.UNKNOWN) {
            return Optional.empty();
        }
        Answer answer = new Answer(
                reply instanceof FollowUps.Page page ? Optional.of(Wording.of(page.page())) : Optional.empty(), asked);
        answers.put(probe, answer);
        return Optional.of(answer);
    }

    /**
     * One in the highest folder that is crawled, and one beside the page, since an application may have notices of its own. The
     * second keeps no id from the page's URL, as a site may find the page by its id alone.
     */
    private static Set<Url> urlsFor(Suspect suspect, FollowUps followUps) {
        Url url = suspect.job().url();
        String path = url.path();
        List<Url> downwards = new ArrayList<>();
        for (int slash = 0; slash >= 0; slash = path.indexOf('/', slash + 1)) {
            String folder = path.substring(0, slash + 1);
            Url probe = Url.of(url.origin() + folder + NAME);
            boolean mayNameThePage = folder.equals(path) || folder.chars().anyMatch(Character::isDigit);
            if (followUps.mayAsk(probe) && (downwards.isEmpty() || !mayNameThePage)) {
                downwards.add(probe);
            }
        }
        Set<Url> probes = new LinkedHashSet<>(downwards.subList(0, Math.min(1, downwards.size())));
        QueryString query = QueryString.of(url);
        if (suspect.says(Notice.NOT_FOUND) && !query.pairs().isEmpty()) {
            List<String> pairs = query.pairs().stream()
                    .map(pair -> QueryString.nameOf(pair) + '=' + NAME)
                    .toList();
            probes.add(new QueryString(query.base(), pairs).toUrl());
        } else if (!downwards.isEmpty()) {
            probes.add(downwards.get(downwards.size() - 1));
        }
        return probes;
    }
}
