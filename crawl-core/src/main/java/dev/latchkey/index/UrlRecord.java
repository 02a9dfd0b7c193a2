package dev.latchkey.index;

import dev.latchkey.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that an index knows of a URL besides a document's content, and what each {@link IndexChange} makes of it. This is the one
 * place that decides which access is in force, and every index applies it. Immutable.
 *
 * <p>A document has its <i>own</i> access. Each source may also have <i>given</i> the URL an ACL. The latest of those is in
 * force, or with none the document's own.
 *
 * @param state what stands in the document's place
 * @param slots at most one given ACL and one crawl order for each source, and one of each other part. Given ACLs stand in the order
 *     in which they were given
 */
public record UrlRecord(State state, List<Slot> slots) {
    /** The record of a URL that holds nothing. An index stores none for it. */
    public static final UrlRecord BLANK = new UrlRecord(State.NOTHING, List.of());

    /** Given ACLs tie, so that a stable sort keeps the order in which they were given. */
    private static final Comparator<Slot> SLOT_ORDER = Comparator.<Slot, Part>comparing(
                    slot -> slot.part().isGivenAcl() ? Part.SOURCE_ACL : slot.part())
            .thenComparing(
                    slot -> slot.part() == Part.CRAWL_ORDER ? slot.source().toString() : "");

    /** What stands in a document's place. */
    public enum State {
        /** No document was put, or it was removed or erased. */
        NOTHING,
        /** A document that searches can find. */
        DOCUMENT,
        /** Only the document's ACL, for others to inherit from. */
        PARENT,
        /** No rule can show it, and unlike a missing parent it denies what inherits from it. */
        HIDDEN
    }

    /**
     * One part of a record.
     *
     * @param part which part it is
     * @param source who wrote it
     * @param notes what the source said beside it
     * @param access the document's own access, or the given ACL; {@code SECURE} for any other part
     */
    public record Slot(Part part, Source source, AccessRef access, Notes notes) {
        /** Whether this is the slot in which a source writes a part. */
        boolean isPlaceOf(Part written, Source writer) {
            return part == written && (!part.isPerSource() || source.equals(writer));
        }

        Slot withoutAccess() {
            return new Slot(part, source, AccessRef.SECURE, notes);
        }
    }

    /** Copies the list. */
    public UrlRecord {
        slots = List.copyOf(slots);
    }

    /** A record as format 1 stored it, which named no source. */
    public static UrlRecord ofFormat1(State state, AccessRef own, Optional<AccessRef> given) {
        List<Slot> slots = new ArrayList<>();
        if (state != State.NOTHING) {
            slots.add(new Slot(Part.DOCUMENT, Source.HOST, own, Notes.NONE));
        }
        given.ifPresent(acl -> slots.add(new Slot(Part.HOST_ACL, Source.HOST, acl, Notes.NONE)));
        return new UrlRecord(state, slots);
    }

    /** What it holds for a part. Of several sources' slots, it is the first. */
    public Optional<Slot> slot(Part part) {
        return slots.stream().filter(slot -> slot.part() == part).findFirst();
    }

    /** Whether it holds a document that searches can find. */
    public boolean isDocument() {
        return state == State.DOCUMENT;
    }

    /** Whether the URL is erased, and so takes no document. */
    public boolean isErased() {
        return slot(Part.ERASURE).isPresent();
    }

    /** The access that the document or parent came with. */
    public AccessRef ownAccess() {
        return slot(Part.DOCUMENT).map(Slot::access).orElse(AccessRef.SECURE);
    }

    /** The access in force; empty if the URL holds none, or {@linkplain #isClosed is closed}. */
    public Optional<AccessRef> access() {
        Optional<AccessRef> given = givenAcl();
        return given.isEmpty() && (isDocument() || state == State.PARENT) ? Optional.of(ownAccess()) : given;
    }

    /** Whether it denies everyone, and so does whatever inherits from it. */
    public boolean isClosed() {
        return (state == State.HIDDEN || isErased()) && givenAcl().isEmpty();
    }

    /** The source that the document belongs to. A page that is crawled on order belongs to a source that restricts it, if any does. */
    public Optional<Source> owner() {
        Optional<Source> writer = slot(Part.DOCUMENT).map(Slot::source);
        return crawlOrders()
                .filter(order ->
                        !order.notes().withheld() && writer.orElse(Source.CRAWL).equals(Source.CRAWL))
                .min(Comparator.comparing(order -> !order.notes().secure()))
                .map(Slot::source)
                .or(() -> writer);
    }

    /**
     * The connector whose own groups and rule apply to the document, if any. To ask for a page to be crawled is not enough for that:
     * the connector must have restricted it too.
     */
    public Optional<String> connector() {
        return owner().filter(owner -> slots.stream()
                        .anyMatch(slot -> slot.source().equals(owner)
                                && (slot.part() != Part.CRAWL_ORDER
                                        || slot.notes().secure())))
                .flatMap(Source::connectorName);
    }

    /**
     * The record after a change.
     *
     * @param access the reference to the change's {@link IndexChange.OfUrl#access() access}
     */
    public UrlRecord after(IndexChange.OfUrl change, AccessRef access) {
        if (change instanceof IndexChange.PutDocument put) {
            return hold(State.DOCUMENT, new Slot(Part.DOCUMENT, put.source(), access, put.notes()), put.displaces());
        }
        if (change instanceof IndexChange.PutParent put) {
            return hold(State.PARENT, new Slot(Part.DOCUMENT, put.source(), access, put.notes()), put.displaces());
        }
        if (change instanceof IndexChange.PutAcl put) {
            return give(new Slot(put.part(), put.source(), access, Notes.NONE));
        }
        if (change instanceof IndexChange.PutCrawlOrder put) {
            return with(new Slot(Part.CRAWL_ORDER, put.source(), AccessRef.SECURE, put.notes()));
        }
        if (change instanceof IndexChange.RemoveAcl remove) {
            return withoutAcl(remove);
        }
        if (change instanceof IndexChange.RemoveCrawlOrder remove) {
            return without(remove);
        }
        if (change instanceof IndexChange.Remove remove) {
            return without(remove.part());
        }
        if (change instanceof IndexChange.Hide) {
            return withoutOwnAccess(State.HIDDEN);
        }
        if (change instanceof IndexChange.Erase) {
            return erased();
        }
        return change instanceof IndexChange.Attribute attribute ? attributed(attribute) : this;
    }

    /** The record with a slot written last, in place of the one that it succeeds. */
    public UrlRecord with(Slot slot) {
        Notes notes = isErased() ? slot.notes().withoutText() : slot.notes();
        List<Slot> next = new ArrayList<>(slots);
        next.removeIf(old -> old.isPlaceOf(slot.part(), slot.source()));
        next.add(new Slot(slot.part(), slot.source(), slot.access(), notes));
        next.sort(SLOT_ORDER);
        return new UrlRecord(state, next);
    }

    private UrlRecord hold(State next, Slot document, Set<Part> displaced) {
        if (isErased()) {
            return this;
        }
        UrlRecord held = new UrlRecord(next, slots).with(document);
        for (Part acl : displaced) {
            held = held.without(acl);
        }
        return held;
    }

    /** A source that repeats its ACL, as it does once the crawl state is rebuilt, does not become later than another. */
    private UrlRecord give(Slot acl) {
        return acl.part() == Part.SOURCE_ACL && slots.contains(acl) ? this : with(acl);
    }

    /** The document's own ACL may be older than the given one, so it does not come back into force until it is put again. */
    private UrlRecord withoutAcl(IndexChange.RemoveAcl remove) {
        UrlRecord rest = without(remove);
        if (rest.equals(this) || !ownAccess().isAcl()) {
            return rest;
        }
        return rest.withoutOwnAccess(isDocument() ? State.DOCUMENT : State.HIDDEN);
    }

    private UrlRecord withoutOwnAccess(State next) {
        return slot(Part.DOCUMENT)
                .map(document -> new UrlRecord(next, slots).with(document.withoutAccess()))
                .orElse(this);
    }

    private UrlRecord erased() {
        UrlRecord marked =
                without(Part.DOCUMENT).with(new Slot(Part.ERASURE, Source.HOST, AccessRef.SECURE, Notes.NONE));
        for (Slot order : crawlOrders().toList()) {
            marked = marked.with(order);
        }
        return marked;
    }

    private Stream<Slot> crawlOrders() {
        return slots.stream().filter(slot -> slot.part() == Part.CRAWL_ORDER);
    }

    private UrlRecord attributed(IndexChange.Attribute change) {
        Part part = change.part().isGivenAcl() ? Part.aclFrom(change.source()) : change.part();
        return slot(change.part())
                .filter(slot -> slot.source().equals(Source.HOST))
                // An ACL that a source has given since is newer, and must stay in force.
                .filter(slot -> part == slot.part() || slot(part).isEmpty())
                .map(slot -> new UrlRecord(state, without(slot.part()).slots)
                        .with(new Slot(part, change.source(), slot.access(), change.notes())))
                .orElse(this);
    }

    private Optional<AccessRef> givenAcl() {
        return slots.stream()
                .filter(slot -> slot.part().isGivenAcl())
                .reduce((earlier, later) -> later)
                .map(Slot::access);
    }

    private UrlRecord without(IndexChange.OfSource removal) {
        return new UrlRecord(
                state,
                slots.stream()
                        .filter(slot -> !slot.isPlaceOf(removal.part(), removal.source()))
                        .toList());
    }

    private UrlRecord without(Part part) {
        return new UrlRecord(
                part == Part.DOCUMENT ? State.NOTHING : state,
                slots.stream().filter(slot -> slot.part() != part).toList());
    }
}
