package dev.latchkey.sharepoint;

import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One attempt at a pass. A full pass differs from the others only in that it starts with no list listed. */
final class Pass {
    private static final String IS_RESTRICTED = "IsRestrictedAccessControlPolicyEnforcedOnSite";

    private final Settings settings;
    private final Rest rest;
    private final Emitter out;
    private final Progress progress;
    private final ChangeToken now;
    private final AclNodes nodes;
    private final Checkpoints checkpoints;
    private final People people;
    private final ChangeLog log;

    /** Something to be done with each list. */
    private interface Step {
        void take(ListReader reader) throws IOException;
    }

    private Pass(Settings settings, Rest rest, Emitter out, Progress progress, ChangeToken now) {
        this.settings = settings;
        this.rest = rest;
        this.out = out;
        this.progress = progress;
        this.now = now;
        this.nodes = new AclNodes(out);
        this.checkpoints = new Checkpoints(out, rest, progress);
        this.people = new People(settings.site(), settings.claims(), rest, out, progress.groups(), checkpoints);
        this.log = new ChangeLog(settings, rest, out, people, progress, checkpoints, now);
    }

    static void run(Settings settings, Rest rest, Emitter out, Optional<String> checkpoint) throws IOException {
        try {
            Entity site = readSiteCollection(settings, rest, out);
            String origin = site.guid("Id") + " " + settings.claims();
            ChangeToken now = ChangeToken.of(site.child("CurrentChangeToken"));
            // Where the last pass ended, if that is not where this one starts: it is a full one, or comes back to a
            // file.
            Optional<Progress> last = out.lastCheckpoint()
                    .filter(text -> !checkpoint.equals(Optional.of(text)))
                    .flatMap(text -> Progress.parse(text, settings.site()));
            if (checkpoint.isEmpty()) {
                new Pass(settings, rest, out, Progress.startFullPass(origin, now, last), now).startFullPass();
            } else {
                Progress resumed = Progress.resume(checkpoint.get(), settings.site(), origin);
                last.ifPresent(resumed::learnFrom);
                new Pass(settings, rest, out, resumed, now).bringUpToDate();
            }
        } catch (UnreadableException e) {
            // An outage passes. A refusal may last, and no revocation would arrive meanwhile.
            if (e.isRefusal()) {
                new AclNodes(out).closePlace(settings.site().key());
            }
            throw new IOException(settings.site().address() + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static Entity readSiteCollection(Settings settings, Rest rest, Emitter out) throws IOException {
        SiteCollection site = settings.site();
        Entity found =
                rest.get(new Query(site.resource()).select("Id,ServerRelativeUrl,CurrentChangeToken," + IS_RESTRICTED));
        String path = SiteCollection.withoutClosingSlash(found.text("ServerRelativeUrl"));
        if (!path.equalsIgnoreCase(site.path())) {
            throw new IllegalArgumentException(
                    site.address() + " is not the top of its site collection: give " + site.addressOf(path + '/'));
        }
        if (found.textOrEmpty(IS_RESTRICTED).equals("true")
                && settings.admitted().isEmpty()) {
            new AclNodes(out).closePlace(site.key());
            throw new IllegalArgumentException(site.address()
                    + " is hidden, since it has restricted access control:"
                    + " name its groups with restrictAccessTo(...)");
        }
        return found;
    }

    private void startFullPass() throws IOException {
        if (!progress.token().equals(now)) {
            try {
                log.replay();
            } catch (ExpiredCheckpointException | UnreadableException e) {
                // The listings will find all that the log would have told, only later.
            }
            progress.token(now);
        }
        bringUpToDate();
    }

    /** The listings come last, since they can take hours, and a revocation should not wait for them. */
    private void bringUpToDate() throws IOException {
        progress.groups().retryIfIdle();
        Findings findings = survey();
        nodes.putTop(settings, people.administrators());
        log.replay();
        people.emitGroups();
        Gaps gaps = findings.gaps();
        // What is back stays hidden until a full pass has listed it, so it is not listed twice.
        progress.expireUnlessStill(possibleGaps(gaps));
        checkpoints.save();
        List<SiteList> lists = findings.lists().stream()
                .map(progress::of)
                .sorted(Comparator.comparing(Bookmark::extraListings)
                        .thenComparing(Bookmark::needsCorrection, Comparator.reverseOrder()))
                .flatMap(bookmark -> bookmark.list().stream())
                .toList();
        forEachReadable(lists, gaps, ListReader::deleteDeparted);
        forEachReadable(lists, gaps, ListReader::catchUp);
        progress.endWith(gaps.keys());
        checkpoints.save();
        out.afterDeletions(() -> showWhatIsBack(lists, gaps));
        gaps.failIfAny(lists);
    }

    /** A survey may take many attempts, so the later ones read the log first, with the lists as they were last found. */
    private Findings survey() throws IOException {
        Optional<Findings> earlier = progress.findings().filter(findings -> !findings.isDueAgain());
        if (earlier.isEmpty()) {
            progress.beginSurvey(now, false);
            checkpoints.save();
        } else {
            log.replay();
            if (earlier.get().needsRepeat()) {
                progress.beginSurvey(now, true);
            }
        }
        new Survey(settings, rest, nodes, progress, checkpoints).finish();
        return progress.findings().orElseThrow();
    }

    /** Those of the survey, and the known lists, whose items may yet prove unreadable. */
    private Set<Key> possibleGaps(Gaps gaps) {
        Set<Key> keys = new HashSet<>(gaps.keys());
        progress.lists().stream()
                .filter(list -> !progress.of(list).isNew())
                .forEach(list -> keys.add(settings.site().key().list(list)));
        return keys;
    }

    private void forEachReadable(List<SiteList> lists, Gaps gaps, Step step) throws IOException {
        for (SiteList list : lists) {
            Bookmark bookmark = progress.of(list.id());
            try {
                if (!gaps.contains(list.key())) {
                    step.take(new ListReader(settings, rest, out, bookmark, checkpoints));
                }
            } catch (UnreadableException e) {
                gaps.hide(nodes, list.key(), list.path(), e);
                bookmark.hide();
                checkpoints.save();
            }
        }
    }

    /** Until a full pass has deleted what its listing left out, a list may hold items that are gone. */
    private void showWhatIsBack(List<SiteList> lists, Gaps gaps) throws IOException {
        for (SiteList list : lists) {
            Bookmark bookmark = progress.of(list.id());
            if (bookmark.isHidden() && !gaps.contains(list.key())) {
                nodes.putPlace(list.key(), list.web().key());
                bookmark.show();
            }
        }
        checkpoints.save();
    }
}
