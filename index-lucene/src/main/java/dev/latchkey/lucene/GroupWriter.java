package dev.latchkey.lucene;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.Query;

/**
 * Writes stored groups. Thread-safe.
 *
 * <p>The members of a group are stored only as terms, so a group of format 1 cannot be written anew. It keeps its keys, which name
 * no source, and is attributed by a doc value that is updated in place.
 */
final class GroupWriter {
    private static final String FORMAT_1_KEY = "groupKey";
    private static final String FORMAT_1_KEY_IN_ANY_CASE = "groupInAnyCase";

    private final IndexWriter writer;
    private final LatestView latest;

    GroupWriter(IndexWriter writer, LatestView latest) {
        this.writer = writer;
        this.latest = latest;
    }

    /** Replaces the definition in one step: a commit that lacked the group would lift its denies. */
    synchronized void put(StoredGroup definition, Set<Principal> members) throws IOException {
        Principal group = definition.group();
        String source = definition.source().toString() + '\0';
        List<Term> replaced =
                new ArrayList<>(spellingsOf(group, Fields.GROUP_KEY, Fields.GROUP_KEY_IN_ANY_CASE, source));
        for (StoredGroup old : ofFormat1(group)) {
            if (old.source().equals(definition.source())) {
                replaced.add(new Term(FORMAT_1_KEY, keyOf(old.group())));
            }
        }
        if (members.isEmpty()) {
            writer.deleteDocuments(replaced.toArray(Term[]::new));
            return;
        }
        List<IndexableField> fields = new ArrayList<>();
        fields.add(new StringField(Fields.GROUP_KEY, source + keyOf(group), Store.NO));
        fields.add(new StringField(Fields.GROUP_KEY_IN_ANY_CASE, source + keyOf(group.ignoringCase()), Store.NO));
        fields.add(new BinaryDocValuesField(Fields.GROUP, AclBytes.encode(group)));
        fields.add(sourceField(definition));
        members.stream()
                .flatMap(member -> MatchKeys.ofDenyOrMember(member).stream())
                .forEach(key -> fields.add(new StringField(Fields.MEMBER_KEY, key, Store.NO)));
        writer.updateDocuments(Matches.anyOf(replaced), List.of(fields));
    }

    /** Gives a group of format 1 its source, unless it has one. */
    synchronized void attribute(StoredGroup definition) throws IOException {
        String key = keyOf(definition.group());
        for (StoredGroup old : ofFormat1(definition.group())) {
            if (old.source().equals(Source.HOST) && keyOf(old.group()).equals(key)) {
                // Unlike updateBinaryDocValue, this adds the field to an index that has never had it.
                writer.updateDocValues(new Term(FORMAT_1_KEY, key), sourceField(definition));
                latest.groupAttributed(keyOf(definition.group().ignoringCase()));
            }
        }
    }

    /** The groups of format 1 that this name would replace, each with the source that it has now. */
    private List<StoredGroup> ofFormat1(Principal group) throws IOException {
        return latest.readGroup(keyOf(group.ignoringCase()), records -> {
            List<StoredGroup> found = new ArrayList<>();
            if (records.reader().getDocCount(FORMAT_1_KEY) > 0) {
                Query spellings = Matches.anyOf(spellingsOf(group, FORMAT_1_KEY, FORMAT_1_KEY_IN_ANY_CASE, ""));
                GroupRecords.forEach(new UnboundedSearcher(records.reader()), spellings, found::add);
            }
            return found;
        });
    }

    /** A name that ignores case replaces all its spellings, and any spelling replaces it. */
    private static List<Term> spellingsOf(Principal group, String keyField, String anyCaseField, String prefix) {
        String anyCase = prefix + keyOf(group.ignoringCase());
        return group.caseSensitive()
                ? List.of(new Term(keyField, prefix + keyOf(group)), new Term(keyField, anyCase))
                : List.of(new Term(anyCaseField, anyCase));
    }

    private static BinaryDocValuesField sourceField(StoredGroup definition) {
        return new BinaryDocValuesField(Fields.GROUP_SOURCE, GroupRecords.encodeSource(definition));
    }

    private static String keyOf(Principal group) {
        return MatchKeys.ofEntry(group).get(0);
    }
}
