package dev.latchkey.sharepoint;

import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Applies what one page of the change log says of items.
 *
 * <p>An item that moves to another list gets another ID, and the log names only one end of the move. Of a folder that is copied or
 * moved, it names nothing that the folder holds. So the other end, and the contents, are looked for in the lists themselves.
 */
final class ItemChanges {
    static final String SUBJECT = "SP.ChangeItem";

    private final Settings settings;
    private final Rest rest;
    private final Emitter out;
    private final Progress progress;
    private final Checkpoints checkpoints;
    private final Map<Key, Mention> unapplied = new HashMap<>();
    private final Map<UUID, ListReader> readers = new HashMap<>();

    /** All that the page says of one item. */
    private record Mention(boolean added, boolean deleted, boolean movedAway, boolean reachesBelow) {
        static Mention of(LogEntry entry) throws UnreadableException {
            return new Mention(entry.isAddition(), entry.isDeletion(), entry.isMoveAway(), entry.reachesBelow());
        }

        Mention then(Mention later) {
            return new Mention(added, later.deleted, movedAway || later.movedAway, reachesBelow || later.reachesBelow);
        }
    }

    ItemChanges(
            Settings settings, Rest rest, Emitter out, Progress progress, Checkpoints checkpoints, List<LogEntry> page)
            throws UnreadableException {
        this.settings = settings;
        this.rest = rest;
        this.out = out;
        this.progress = progress;
        this.checkpoints = checkpoints;
        for (LogEntry entry : page) {
            if (entry.subject().equals(SUBJECT)) {
                unapplied.merge(keyOf(entry), Mention.of(entry), Mention::then);
            }
        }
    }

    void apply(LogEntry entry) throws IOException {
        if (entry.isMoveInto()) {
            progress.forEachList(bookmark -> bookmark.idCheck().request());
        }
        if (entry.isAddition() || entry.isDeletion() || entry.isMoveAway()) {
            // After a departure too, since it and an arrival that is not logged leave the count as it was.
            progress.find(entry.entity().guid("ListId")).ifPresent(Bookmark::expectArrivals);
        }
        Mention mention = unapplied.remove(keyOf(entry));
        if (mention != null) {
            boolean isStillThere = update(entry, mention);
            if (mention.movedAway() && !isStillThere) {
                progress.forEachList(Bookmark::expectArrivals);
            }
        }
    }

    /** Returns whether the item was seen in its list. */
    private boolean update(LogEntry entry, Mention mention) throws IOException {
        UUID list = entry.entity().guid("ListId");
        int id = entry.entity().number("ItemId");
        Bookmark bookmark = progress.find(list).orElseGet(Bookmark::new);
        boolean isReadable = bookmark.list().isPresent();
        if (!isReadable) {
            bookmark.outdate();
        }
        // A list that cannot be read loses what has left it too, since a later listing would tell only of what has come
        // back.
        if (mention.deleted() || (mention.movedAway() && !isReadable)) {
            new Withdrawal(out, keyOf(entry)).delete();
            bookmark.noteDeletion(id);
            return false;
        }
        // A new item is left to the listing of arrivals, so that a large upload holds up no revocation that is logged
        // after it.
        if (!isReadable || (mention.added() && id > bookmark.highestId())) {
            return false;
        }
        return readers.computeIfAbsent(list, unread -> new ListReader(settings, rest, out, bookmark, checkpoints))
                .refresh(id, mention.reachesBelow());
    }

    private Key keyOf(LogEntry entry) throws UnreadableException {
        Entity about = entry.entity();
        return settings.site().key().list(about.guid("ListId")).item(about.number("ItemId"));
    }
}
