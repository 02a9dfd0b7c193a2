package dev.latchkey.crawl;

import dev.latchkey.access.Acl;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Metadata;
import dev.latchkey.index.IndexSink;
import dev.latchkey.state.Ledger;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One source's groups. The ledger takes two spellings for one group just when the index does, since to forget the old spelling
 * would otherwise forget the new one. A group that ignores case and one that does not replace each other.
 */
record SourceGroups(SourceWrites writes) {
    private static final String NAME = "name";
    private static final String NAMESPACE = "namespace";
    private static final String CASE_SENSITIVE = "casesensitive";
    private static final String QUALIFIED = "qualified";

    void put(Principal group, Set<Principal> members) {
        write(group, members, SourceWrites.GIVEN);
        forgetLastSpelling(group);
    }

    /** For a source that gives all its groups again and again. */
    void putIfChanged(Principal group, Set<Principal> members) {
        String version = Checksums.of(
                Acl.builder().permit(group).build().canonicalText(),
                Acl.builder().permit(members).build().canonicalText());
        List<Ledger.Key> keys =
                group.caseSensitive() ? List.of(keyOf(group), lastSpellingOf(group)) : List.of(keyOf(group));
        List<Ledger.Entry> current = keys.stream()
                .flatMap(key -> writes.find(key).stream())
                .filter(entry -> entry.isLive() && entry.version().equals(version))
                .toList();
        if (current.size() == keys.size()) {
            current.forEach(writes::keep);
            return;
        }
        write(group, members, version);
        if (group.caseSensitive()) {
            writes.put(lastSpellingOf(group), Ledger.Notes.NONE, version, 0, sink -> {});
        } else {
            forgetLastSpelling(group);
        }
    }

    boolean isStored(Principal group) {
        return writes.isInIndex(keyOf(group));
    }

    /** For one that cannot be read, even if it is now miscalled a user. With no earlier version, it would deny nobody. */
    void keepOrMarkUnknown(Principal named) {
        Principal group = new Principal(
                Principal.Scope.GROUP, named.name(), named.namespace(), named.caseSensitive(), named.qualified());
        List<Ledger.Key> earlier = List.of(keyOf(group), keyOf(group.ignoringCase()));
        if (earlier.stream().anyMatch(writes::isInIndex)) {
            earlier.forEach(writes::keepIfOwn);
        } else {
            put(group, Set.of(Principal.unknownMembers()));
        }
    }

    private void forgetLastSpelling(Principal group) {
        if (writes.has(lastSpellingOf(group))) {
            writes.remove(lastSpellingOf(group), sink -> {});
        }
    }

    /**
     * A group that ignores case replaces every spelling, and their entries cannot be looked up from it. So a spelling's version
     * holds only while this entry, which they all share, has it too.
     */
    private static Ledger.Key lastSpellingOf(Principal group) {
        return new Ledger.Key(
                Ledger.Kind.GROUP, "last " + keyOf(group.ignoringCase()).name());
    }

    private void write(Principal group, Set<Principal> members, String version) {
        writes.put(
                keyOf(group),
                notesOf(group),
                version,
                Weights.of(members),
                sink -> putOrMarkUnknown(sink, group, members));
        Ledger.Key anyCase = keyOf(group.ignoringCase());
        if (group.caseSensitive() && writes.find(anyCase).isPresent()) {
            writes.remove(anyCase, sink -> {});
        }
    }

    /** A group that the index refuses would not deny its members. The refusal is still reported. */
    private static void putOrMarkUnknown(IndexSink sink, Principal group, Set<Principal> members) throws IOException {
        try {
            sink.putGroup(group, members);
        } catch (IllegalArgumentException refusal) {
            sink.putGroup(group, Set.of(Principal.unknownMembers()));
            throw refusal;
        }
    }

    /** The notes stay until the removal is settled, so that it can be repeated after a crash. */
    void drop(Ledger.Entry entry) {
        Optional<Principal> inForce = groupIn(entry.notes().metadata())
                .filter(group -> !group.caseSensitive() || !writes.has(keyOf(group.ignoringCase())));
        writes.remove(entry.key(), entry.notes(), sink -> {
            if (inForce.isPresent()) {
                sink.putGroup(inForce.get(), Set.of());
            }
        });
    }

    private static Ledger.Key keyOf(Principal group) {
        return new Ledger.Key(Ledger.Kind.GROUP, MatchKeys.ofEntry(group).get(0));
    }

    private static Ledger.Notes notesOf(Principal group) {
        Metadata spelling = Metadata.builder()
                .add(NAME, group.name())
                .add(NAMESPACE, group.namespace())
                .add(CASE_SENSITIVE, String.valueOf(group.caseSensitive()))
                .add(QUALIFIED, String.valueOf(group.qualified()))
                .build();
        return new Ledger.Notes(spelling, Optional.empty(), false, false, false);
    }

    private static Optional<Principal> groupIn(Metadata spelling) {
        return spelling.first(NAME)
                .map(name -> new Principal(
                        Principal.Scope.GROUP,
                        name,
                        spelling.first(NAMESPACE).orElseThrow(),
                        spelling.all(CASE_SENSITIVE).contains("true"),
                        spelling.all(QUALIFIED).contains("true")));
    }
}
