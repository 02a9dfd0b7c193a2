package dev.latchkey.lucene;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;

/**
 * Reads stored groups. Each source's definition of a group is one Lucene document with a term for each member, so a member's groups
 * are found by looking it up.
 */
final class GroupRecords {
    private static final String GLOBAL = "+";
    private static final String LOCAL = "-";

    private GroupRecords() {}

    /** The value of {@link Fields#GROUP_SOURCE}. */
    static BytesRef encodeSource(StoredGroup group) {
        return new BytesRef((group.global() ? GLOBAL : LOCAL) + group.source());
    }

    /** The definitions that list any of these members themselves. */
    static Set<StoredGroup> listing(IndexSearcher searcher, Collection<Principal> members) throws IOException {
        Set<StoredGroup> groups = new HashSet<>();
        if (searcher.getIndexReader().getDocCount(Fields.MEMBER_KEY) == 0) {
            return groups;
        }
        List<BytesRef> keys = members.stream()
                .flatMap(member -> MatchKeys.ofHolder(member).stream())
                .map(BytesRef::new)
                .toList();
        forEach(searcher, new TermInSetQuery(Fields.MEMBER_KEY, keys), groups::add);
        return groups;
    }

    static void forEach(IndexSearcher searcher, Consumer<StoredGroup> visitor) throws IOException {
        forEach(searcher, new SegmentQuery(segment -> segment.getBinaryDocValues(Fields.GROUP)), visitor);
    }

    /** Visits the definitions that match a query, which must match nothing else. */
    static void forEach(IndexSearcher searcher, Query query, Consumer<StoredGroup> visitor) throws IOException {
        // A user can be in thousands of groups from a handful of sources.
        Map<String, Source> sources = new HashMap<>();
        Matches.forEach(searcher, query, leaf -> {
            BinaryDocValues groups = DocValues.getBinary(leaf.reader(), Fields.GROUP);
            BinaryDocValues groupSources = DocValues.getBinary(leaf.reader(), Fields.GROUP_SOURCE);
            return doc -> {
                groups.advanceExact(doc);
                Principal group = AclBytes.decodePrincipal(groups.binaryValue());
                if (groupSources.advanceExact(doc)) {
                    String stored = groupSources.binaryValue().utf8ToString();
                    Source source = sources.computeIfAbsent(stored.substring(GLOBAL.length()), Source::parse);
                    visitor.accept(new StoredGroup(group, source, stored.startsWith(GLOBAL)));
                } else {
                    visitor.accept(StoredGroup.ofHost(group));
                }
            };
        });
    }
}
