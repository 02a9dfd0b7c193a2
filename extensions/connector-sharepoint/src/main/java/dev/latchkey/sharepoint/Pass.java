package dev.latchkey.sharepoint;

import dev.latchkey.access.Principal;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** One pass. A full one differs from the others only in that it starts with no list known. */
final class Pass {
    private final Settings settings;
    private final Rest rest;
    private final Emitter out;
    private final AclNodes nodes;
    private final People people;
    private final Gaps gaps;

    /** Where the last pass ended, which is not where this one starts if it is a full one, or comes back to a file. */
    private final Optional<Progress> last;

    Pass(Settings settings, Rest rest, Emitter out) {
        this.settings = settings;
        this.rest = rest;
        this.out = out;
        this.nodes = new AclNodes(out);
        this.people = new People(settings.site(), settings.claims(), rest, out);
        this.gaps = new Gaps(nodes);
        this.last = out.lastCheckpoint().flatMap(Progress::parse);
    }

    void run(Optional<String> checkpoint) throws IOException {
        try {
            bringUpToDate(begin(checkpoint));
        } catch (UnreadableException e) {
            // An outage passes. A refusal may last, and no revocation would arrive meanwhile.
            if (e.isRefusal()) {
                nodes.closePlace(settings.site().key());
            }
            throw new IOException(settings.site().address() + " cannot be read: " + e.getMessage(), e);
        }
    }

    private Progress begin(Optional<String> checkpoint) throws IOException {
        Entity site = rest.get(new Query(settings.site().resource()).select("Id,ServerRelativeUrl,CurrentChangeToken"));
        String path = SiteCollection.withoutClosingSlash(site.text("ServerRelativeUrl"));
        if (!path.equalsIgnoreCase(settings.site().path())) {
            throw new IllegalArgumentException(
                    settings.site().address() + " is not the top of its site collection: give "
                            + settings.site().addressOf(path + '/'));
        }
        String origin = site.guid("Id") + " " + settings.claims();
        if (checkpoint.isEmpty()) {
            return new Progress(origin, site.child("CurrentChangeToken").text("StringValue"));
        }
        Progress resumed = Progress.resume(checkpoint.get(), origin);
        last.ifPresent(resumed::takeOverGapsOf);
        return resumed;
    }

    /** The listings come last, since they can take hours, and a revocation should not wait for them. */
    private void bringUpToDate(Progress progress) throws IOException {
        List<Principal> administrators = people.administrators();
        Map<UUID, SiteList> lists = new Survey(settings, rest, nodes, gaps).findLists();
        nodes.putTop(settings.site().key(), settings.policy(), administrators);
        Set<Key> possibleGaps = possibleGaps(progress);
        compare(lists, progress);
        out.checkpoint(progress.toCheckpoint());
        new ChangeLog(settings, rest, out, people, lists, progress).replay();
        if (progress.groupsOutdated()) {
            progress.groupsOutdated(!people.emitGroups());
        }
        // What is back stays hidden until a full pass has listed it, so it is not listed twice.
        progress.expireUnlessStill(possibleGaps);
        out.checkpoint(progress.toCheckpoint());
        for (SiteList list : lists.values()) {
            catchUp(list, progress);
        }
        progress.endWith(gaps.keys());
        out.checkpoint(progress.toCheckpoint());
        out.afterDeletions(() -> showWhatIsBack(lists.values(), progress));
        gaps.failIfAny(lists.values());
    }

    /** Those of the survey, and the known lists, whose items may yet prove unreadable. */
    private Set<Key> possibleGaps(Progress progress) {
        Set<Key> keys = new HashSet<>(gaps.keys());
        progress.lists().forEach(list -> keys.add(settings.site().key().list(list)));
        return keys;
    }

    private void compare(Map<UUID, SiteList> lists, Progress progress) throws IOException {
        for (UUID known : progress.lists()) {
            if (!lists.containsKey(known)) {
                nodes.closePlace(settings.site().key().list(known));
                progress.of(known).hide();
            }
        }
        for (SiteList list : lists.values()) {
            Bookmark bookmark = progress.of(list.id());
            if (bookmark.isNew() && mayHoldStaleItems(list, progress)) {
                // Its readers too, or a full pass would delete their node, and leave the items to other rules.
                nodes.putClosed(list.key(), list.audience());
                bookmark.hide();
            }
            bookmark.compareWith(list);
            if (!bookmark.isHidden()) {
                show(list);
            }
        }
    }

    /** A list without a bookmark need not be new to the index: it may have been hidden, and have missed changes. */
    private boolean mayHoldStaleItems(SiteList list, Progress progress) throws IOException {
        boolean wasHidden = progress.isInFullPass() ? wasLeftOutLast(list) : progress.hasUnsweptGaps();
        return wasHidden || !hasReadableItems(list);
    }

    /** False for all before the first pass, or a first crawl would show nothing until it ends. */
    private boolean wasLeftOutLast(SiteList list) {
        return last.filter(earlier -> !earlier.shows(list.id())).isPresent();
    }

    private boolean hasReadableItems(SiteList list) throws IOException {
        try {
            rest.get(Row.query(list, list.resource() + "/items").with("$top", "1"));
            return true;
        } catch (UnreadableException e) {
            return false;
        }
    }

    private void catchUp(SiteList list, Progress progress) throws IOException {
        Bookmark bookmark = progress.of(list.id());
        try {
            if (bookmark.listedUpTo().isPresent()) {
                finishListing(list, progress);
            }
            if (bookmark.isOutdated()) {
                bookmark.beginListing();
                finishListing(list, progress);
            }
        } catch (UnreadableException e) {
            gaps.hideList(list.key(), list.path(), e);
            bookmark.hide();
            out.checkpoint(progress.toCheckpoint());
        }
    }

    /** Until a full pass has deleted what its listing left out, a list may hold items that are gone. */
    private void showWhatIsBack(Collection<SiteList> lists, Progress progress) throws IOException {
        Set<Key> unreadable = gaps.keys();
        for (SiteList list : lists) {
            Bookmark bookmark = progress.of(list.id());
            if (bookmark.isHidden() && !unreadable.contains(list.key())) {
                show(list);
                bookmark.show();
            }
        }
        out.checkpoint(progress.toCheckpoint());
    }

    /** Pages go by ID with no filter, which is how a list may be read beyond the threshold of 5,000 items. */
    private void finishListing(SiteList list, Progress progress) throws IOException {
        Bookmark bookmark = progress.of(list.id());
        ListReader reader = new ListReader(settings, rest, out, list, bookmark);
        Query items = Row.query(list, list.resource() + "/items")
                .with("$top", String.valueOf(settings.pageSize()))
                .with("$skiptoken", "Paged=TRUE&p_ID=" + bookmark.listedUpTo().orElseThrow());
        rest.forEachPage(items, page -> {
            for (Entity item : page) {
                Row row = Row.of(item);
                reader.emit(row);
                bookmark.reach(row.id());
            }
            out.checkpoint(progress.toCheckpoint());
        });
        bookmark.endListing();
    }

    private void show(SiteList list) throws IOException {
        nodes.closeOtherAudiences(list.key(), list.audience());
        nodes.putScope(list.key(), list.web().key(), list.audience(), list.scope());
    }
}
