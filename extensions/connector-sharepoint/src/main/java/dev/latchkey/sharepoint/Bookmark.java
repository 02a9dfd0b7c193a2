package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How far the index has got with one list. Whatever is added, copied or moved to a list gets a higher ID than all before it, so
 * these arrivals are found by listing on from where the last listing ended.
 */
final class Bookmark {
    /** A pass may list a list and correct that listing before the list has to wait for the others. */
    private static final int LISTINGS_IN_TURN = 2;

    private final Scan listing;
    private final Scan idCheck;
    private final IdRanges indexedIds;
    private Optional<SiteList> list;
    private String fingerprint;
    private String itemCount;
    private boolean hidden;
    private boolean carriedOver;
    private boolean namesPeople;
    private boolean expectsArrivals;
    private boolean hasUnreadableItems;
    private int listingsInPass;
    private int highestListed;
    private int highestId;
    private int lowestRefreshed;

    /** The bookmark of a new list. */
    Bookmark() {
        this(JsonNodeFactory.instance.objectNode().put("indexedIds", ""), Optional.empty());
    }

    /** Reads what {@link #toJson} wrote. */
    Bookmark(JsonNode saved, Optional<SiteList> list) {
        this.list = list;
        listing = new Scan(saved, "outdated", "listedUpTo");
        idCheck = new Scan(saved, "idCheckDue", "checkedUpTo");
        // The checkpoints of earlier releases name no IDs, so the index may have any.
        indexedIds = saved.optional("indexedIds")
                .map(ids -> IdRanges.parse(ids.asText()))
                .orElseGet(IdRanges::all);
        fingerprint = saved.path("fingerprint").asText();
        itemCount = saved.path("itemCount").asText();
        hidden = saved.path("hidden").asBoolean();
        carriedOver = saved.path("carriedOver").asBoolean();
        namesPeople = saved.path("namesPeople").asBoolean();
        expectsArrivals = saved.path("expectsArrivals").asBoolean();
        hasUnreadableItems = saved.path("hasUnreadableItems").asBoolean();
        listingsInPass = saved.path("listingsInPass").asInt();
        highestListed = saved.path("highestListed").asInt();
        highestId = saved.path("highestId").asInt();
        lowestRefreshed = saved.path("lowestRefreshed").asInt(Integer.MAX_VALUE);
    }

    ObjectNode toJson() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("fingerprint", fingerprint)
                .put("itemCount", itemCount)
                .put("hidden", hidden)
                .put("carriedOver", carriedOver)
                .put("namesPeople", namesPeople)
                .put("expectsArrivals", expectsArrivals)
                .put("hasUnreadableItems", hasUnreadableItems)
                .put("listingsInPass", listingsInPass)
                .put("highestListed", highestListed)
                .put("highestId", highestId)
                .put("indexedIds", indexedIds.toText())
                .put("lowestRefreshed", lowestRefreshed);
        listing.writeTo(json);
        idCheck.writeTo(json);
        list.ifPresent(known -> json.set("list", known.toJson()));
        return json;
    }

    /** The bookmark with which a full pass starts. It has listed nothing, and knows enough to apply the log to what the index has. */
    Bookmark carryOver() {
        Bookmark next = new Bookmark();
        next.carriedOver = true;
        next.list = list;
        next.noteIdsOf(this);
        if (idCheck.isDue() || idCheck.position().isPresent()) {
            next.idCheck.request();
        }
        return next;
    }

    /** Whether the list was shown before this full pass, whose survey has yet to find it. */
    boolean isCarriedOver() {
        return carriedOver;
    }

    /** Whether no survey has found the list since the start of the last full pass. */
    boolean isNew() {
        return fingerprint.isEmpty();
    }

    /** The list as a survey last found it. */
    Optional<SiteList> list() {
        return list;
    }

    /** The count tells of what no entry of the log does, such as the files that a slow copy of a folder brings later. */
    void compareWith(SiteList found, String foundFingerprint, String foundItemCount) {
        if (!fingerprint.equals(foundFingerprint)) {
            outdate();
        }
        expectsArrivals |= !itemCount.equals(foundItemCount);
        list = Optional.of(found);
        fingerprint = foundFingerprint;
        itemCount = foundItemCount;
        carriedOver = false;
    }

    /** Asks for a listing from the start. */
    void outdate() {
        listing.request();
    }

    /** For an item that cannot be read. If each listing asked for another at once, a throttled pass would never get past the list. */
    void outdateAfterThisPass() {
        hasUnreadableItems = true;
    }

    void endPass() {
        listingsInPass = 0;
        if (hasUnreadableItems) {
            hasUnreadableItems = false;
            outdate();
        }
    }

    void expectArrivals() {
        expectsArrivals = true;
    }

    /** A hidden list misses changes, so it is shown again only after a listing. */
    void hide() {
        hidden = true;
        outdate();
    }

    /** For a list that a survey has not found. */
    void lose() {
        hide();
        list = Optional.empty();
    }

    void noteRefresh(int id) {
        lowestRefreshed = Math.min(lowestRefreshed, id);
    }

    /** The lowest ID that has been read out of turn since the last full pass began; above all IDs if none has. */
    int lowestRefreshed() {
        return lowestRefreshed;
    }

    void show() {
        hidden = false;
    }

    boolean isHidden() {
        return hidden;
    }

    boolean isShown() {
        return !hidden && (carriedOver || !isNew());
    }

    /** Notes that an item's ACL names users or groups, and so does not just follow the list's. */
    void noteNames() {
        namesPeople = true;
    }

    boolean namesPeople() {
        return namesPeople;
    }

    Scan listing() {
        return listing;
    }

    /** The search for the IDs that the list no longer has. */
    Scan idCheck() {
        return idCheck;
    }

    void beginListingIfDue() {
        if (expectsArrivals) {
            expectsArrivals = false;
            listing.goOnAfter(OptionalInt.of(highestListed));
        }
        if (listing.isDue()) {
            listingsInPass++;
        }
        listing.beginIfDue();
    }

    /** It grows for a list that changes faster than it can be listed, which would otherwise take every request of a throttled pass. */
    int extraListings() {
        return Math.max(0, listingsInPass - LISTINGS_IN_TURN);
    }

    /** Whether items that were listed already are to be listed again, which may take rights away. */
    boolean needsCorrection() {
        return (listing.isDue() ? 0 : listing.position().orElse(highestListed)) < highestListed;
    }

    void noteListed(int id) {
        listing.goOnAfter(OptionalInt.of(id));
        highestListed = Math.max(highestListed, id);
    }

    /** Notes that the index may get these items. Returns whether that is news. */
    boolean noteIds(Collection<Integer> ids) {
        boolean isNews = false;
        for (int id : ids) {
            isNews |= indexedIds.add(id) || id > highestId;
            highestId = Math.max(highestId, id);
        }
        return isNews;
    }

    void noteIdsOf(Bookmark other) {
        indexedIds.addAll(other.indexedIds);
        highestId = Math.max(highestId, other.highestId);
    }

    void noteDeletion(int id) {
        indexedIds.remove(id);
    }

    /** After a crash, the index may have items above the highest ID that a saved checkpoint knows. */
    boolean mayBeIndexed(int id) {
        return id > highestId || indexedIds.contains(id);
    }

    /** The highest ID that the index may have, from a listing or from the log. */
    int highestId() {
        return highestId;
    }
}
