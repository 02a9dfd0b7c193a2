package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.search.Explanation;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.search.Searcher;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;

/** Writes to an index and searches it without an appliance, for the contracts. A document is named by the end of its URL. */
final class IndexDriver implements Closeable {
    static final Source WIKI = Source.connector("wiki");
    static final Source CRM = Source.connector("crm");
    static final Source FEED = Source.feed("files");
    static final Identity ANN = Identity.user("ann");
    static final Identity BOB = Identity.user("bob");

    private static final String SITE = "test://docs/";

    private final SearchIndex index;
    private final Searcher searcher;

    IndexDriver(SearchIndex index) {
        this(index, AuthzTable.aclsOnly());
    }

    IndexDriver(SearchIndex index, AuthzTable table) {
        this.index = index;
        this.searcher = Searcher.builder().authorization(table).build(index);
    }

    static Url url(String name) {
        return Url.of(SITE + name);
    }

    static Document document(String name, Access access) {
        return Document.builder(url(name), access)
                .title("Title")
                .text("pay " + name)
                .build();
    }

    static Acl forUser(String name) {
        return Acl.builder().permitUsers(name).build();
    }

    static IndexChange put(Source source, String name, Access access, Part... displaces) {
        return new IndexChange.PutDocument(
                source, StoredDocument.of(document(name, access)), Notes.NONE, Set.of(displaces));
    }

    SearchIndex index() {
        return index;
    }

    /** Makes each change twice, as after a crash, and commits none. */
    void write(IndexChange... changes) throws IOException {
        for (IndexChange change : changes) {
            index.write(change);
            index.write(change);
        }
    }

    void commit(IndexChange... changes) throws IOException {
        write(changes);
        index.commit();
    }

    /** Asserts that hits and their total agree on exactly these documents, which are named in alphabetical order. */
    void assertSees(Identity identity, String... names) {
        SearchResults results = searcher.search(
                SearchRequest.of("pay").withDuplicates().withTotal().limit(100), identity);
        List<String> found =
                results.hits().stream().map(hit -> nameOf(hit.url())).sorted().toList();
        assertEquals(List.of(names), found, "what " + identity + " finds");
        assertEquals(OptionalLong.of(names.length), results.total(), "the total of " + identity);
        for (String name : names) {
            assertEquals(Decision.PERMIT, explain(name, identity).decision(), "the explanation of " + name);
        }
    }

    Explanation explain(String name, Identity identity) {
        return searcher.explain(url(name).toString(), identity);
    }

    <T> T read(IOFunction<IndexSnapshot, T> read) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return read.apply(snapshot);
        }
    }

    /** The names of all that a filter lists, read in pages of two. */
    List<String> list(RecordFilter filter) throws IOException {
        return listed(filter).keySet().stream()
                .map(url -> nameOf(url.toString()))
                .toList();
    }

    UrlRecord record(String name) throws IOException {
        UrlRecord record = read(snapshot -> snapshot.recordAt(url(name)));
        assertEquals(listed(RecordFilter.Fixed.ALL).getOrDefault(url(name), UrlRecord.BLANK), record);
        return record;
    }

    Set<StoredGroup> groups() throws IOException {
        Set<StoredGroup> groups = new HashSet<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            snapshot.forEachGroup(group -> assertTrue(groups.add(group), group + " is visited twice"));
        }
        return groups;
    }

    @Override
    public void close() throws IOException {
        try (index) {
            searcher.close();
        }
    }

    private Map<Url, UrlRecord> listed(RecordFilter filter) throws IOException {
        Map<Url, UrlRecord> records = new LinkedHashMap<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            String after = "";
            List<Map.Entry<Url, UrlRecord>> page;
            do {
                page = snapshot.records(filter, after, 2);
                assertTrue(page.size() <= 2, "a page is longer than its limit");
                for (Map.Entry<Url, UrlRecord> entry : page) {
                    assertNull(records.put(entry.getKey(), entry.getValue()), entry.getKey() + " is listed twice");
                    after = entry.getKey().toString();
                }
            } while (page.size() == 2);
        }
        return records;
    }

    static String nameOf(String url) {
        return url.substring(SITE.length());
    }
}
