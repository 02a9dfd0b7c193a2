package dev.latchkey.crawl.internal.visit;

import dev.latchkey.internal.LruCache;
import dev.latchkey.url.Url;
import dev.latchkey.url.internal.QueryString;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Asks a site for URLs that cannot exist, to see whether a page is what it sends for any URL. Thread-safe. */
final class Probes {
    private static final String NAME = "latchkey-no-such-page";
    private static final int ANSWERS_KEPT = 100;
    private static final int TURNS = 64;

    /** Many pages give slight cause for a probe, as an edit does. They share one for this long. */
    private static final Duration SHARED_BY_EDITS = Duration.ofSeconds(5);

    /** New pages have no text to lose, so those that merely use a notice's words share one for longer. */
    private static final Duration SHARED_BY_NEW_PAGES = Duration.ofHours(1);

    enum Result {
        SAME_PAGE,
        OTHER_ANSWER,
        NO_ANSWER
    }

    /** The wording is empty if the answer was no page. */
    private record Answer(Optional<Wording> wording, Instant asked) {}

    private final InstantSource clock;
    private final LruCache<Url, Answer> answers = new LruCache<>(ANSWERS_KEPT);

    private final List<Lock> turns =
            Stream.<Lock>generate(ReentrantLock::new).limit(TURNS).toList();
    private final AtomicReference<Wording> lastSuspect = new AtomicReference<>(new Wording(Set.of()));

    Probes(InstantSource clock) {
        this.clock = clock;
    }

    Result compareWith(Suspect suspect, FollowUps followUps) throws InterruptedException {
        Duration maxAge = maxAgeFor(suspect);
        Result result = Result.NO_ANSWER;
        for (Url probe : urlsFor(suspect, followUps)) {
            Optional<Answer> answer = maxAge.isZero() ? ask(probe, followUps) : share(probe, maxAge, followUps);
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

    /** A strong suspicion gets a probe of its own, since an outage may have begun a moment ago. */
    private Duration maxAgeFor(Suspect suspect) {
        boolean repeats = lastSuspect.getAndSet(suspect.wording()).equals(suspect.wording());
        if (repeats || suspect.isBlatant() || Notice.isShort(suspect.page().text())) {
            return Duration.ZERO;
        }
        return suspect.job().isFirstVisit() ? SHARED_BY_NEW_PAGES : SHARED_BY_EDITS;
    }

    /** Of several visits that want the same probe at once, all but one wait for its answer. */
    private Optional<Answer> share(Url probe, Duration maxAge, FollowUps followUps) throws InterruptedException {
        Lock turn = turns.get(Math.floorMod(probe.hashCode(), TURNS));
        turn.lockInterruptibly();
        try {
            Optional<Answer> recent = answers.get(probe)
                    .filter(answer -> clock.instant().isBefore(answer.asked().plus(maxAge)));
            return recent.isPresent() ? recent : ask(probe, followUps);
        } finally {
            turn.unlock();
        }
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
