package dev.latchkey.crawl.internal.dispatch;

import dev.latchkey.crawl.internal.StorageException;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One crawler's even share of the sites that have work. A site is given back only when its fetches have ended and its visits are
 * recorded, so its load holds across processes.
 */
final class LeasedSites implements HostAssignment {
    private static final Logger LOG = LoggerFactory.getLogger("dev.latchkey.crawl.Crawler");
    private static final long MIN_NANOS_BETWEEN_REVIEWS = 200_000_000;
    private static final long MAX_NANOS_ADDED = 5_000_000_000L;
    private static final int WAIT_PER_WORK = 10;
    private static final int TAKEN_AT_FIRST = 32;
    private static final int MAX_TAKEN_IN_A_REVIEW = 256;

    /** The dispatcher's side. */
    interface Work {
        /** Starts on a site, after the cooldown that its last holder asked for. */
        void takeOn(String site, Duration cooldown);

        boolean isBusyWith(String site);

        /** Whether the state has all that came of the site's visits. If not, it will soon. */
        boolean finishRecording(String site);

        /** How long the site is to be left alone. */
        Duration cooldownOf(String site);
    }

    private final Leases leases;
    private final Work work;
    private final Lease place = new Lease(Lease.Kind.CRAWLER, UUID.randomUUID().toString());

    /** Those that it works on, the longest held first. */
    private final Set<String> active = new LinkedHashSet<>();

    /** Those and the ones that it has yet to give back. */
    private final Set<String> leased = new HashSet<>();

    private boolean hasPlace;
    private boolean anyWorkLeft = true;
    private long nextReview = System.nanoTime();

    LeasedSites(Leases leases, Work work) {
        this.leases = leases;
        this.work = work;
    }

    @Override
    public boolean includes(String site) {
        if (!leases.holds(Lease.onSite(site))) {
            active.remove(site);
        }
        return active.contains(site);
    }

    @Override
    public void review(Optional<Instant> dueBy) {
        if (System.nanoTime() - nextReview < 0) {
            return;
        }
        nextReview = System.nanoTime() + MIN_NANOS_BETWEEN_REVIEWS;
        try {
            giveBackIdleSites();
            if (dueBy.isPresent()) {
                evenOut(dueBy.get());
            } else {
                stepAside();
            }
        } catch (IOException e) {
            throw new StorageException("The crawl cannot keep its leases", e);
        }
    }

    @Override
    public void expectWork() {
        anyWorkLeft = true;
    }

    @Override
    public boolean mayGrow() {
        return anyWorkLeft;
    }

    @Override
    public void leave() {
        try {
            stepAside();
            for (String site : List.copyOf(leased)) {
                giveBack(site);
            }
        } catch (IOException e) {
            LOG.warn("The crawl's leases cannot be given back, and will run out", e);
        }
    }

    private void giveBackIdleSites() throws IOException {
        for (String site : List.copyOf(leased)) {
            if (!work.isBusyWith(site) && work.finishRecording(site)) {
                giveBack(site);
            }
        }
    }

    private void evenOut(Instant dueBy) throws IOException {
        if (!leases.holds(place)) {
            hasPlace = leases.acquire(place).isPresent();
        }
        Leases.Backlog backlog = backlog(dueBy);
        anyWorkLeft = backlog.sites() > 0;
        int share = (backlog.sites() - 1) / Math.max(1, backlog.crawlers()) + 1;
        List<String> busy = active.stream().filter(work::isBusyWith).toList();
        // A site rests while it changes hands, so a small excess is not worth it.
        if (busy.size() > share + share / 4) {
            busy.subList(share, busy.size()).forEach(active::remove);
        }
        // No fetch starts while leases are being taken, so a crawl with nothing to do yet takes only a few.
        int room = Math.min(share - busy.size(), leased.isEmpty() ? TAKEN_AT_FIRST : MAX_TAKEN_IN_A_REVIEW);
        for (String site : backlog.free()) {
            if (room > 0 && !leased.contains(site) && takeOn(site)) {
                room--;
            }
        }
    }

    /** The more sites there are, the longer it takes to find, and the less often it is asked for. */
    private Leases.Backlog backlog(Instant dueBy) throws IOException {
        long began = System.nanoTime();
        Leases.Backlog backlog = leases.backlog(dueBy);
        nextReview += Math.min(MAX_NANOS_ADDED, WAIT_PER_WORK * (System.nanoTime() - began));
        return backlog;
    }

    private boolean takeOn(String site) throws IOException {
        Optional<Duration> cooldown = leases.acquire(Lease.onSite(site));
        if (cooldown.isPresent()) {
            leased.add(site);
            active.add(site);
            work.takeOn(site, cooldown.get());
        }
        return cooldown.isPresent();
    }

    private void stepAside() throws IOException {
        active.clear();
        if (hasPlace) {
            hasPlace = false;
            leases.release(place, Duration.ZERO);
        }
    }

    private void giveBack(String site) throws IOException {
        active.remove(site);
        leased.remove(site);
        leases.release(Lease.onSite(site), work.cooldownOf(site));
    }
}
