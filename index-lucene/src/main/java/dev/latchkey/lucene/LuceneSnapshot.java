package dev.latchkey.lucene;

import dev.latchkey.access.Access;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.Copies;
import dev.latchkey.index.Embedding;
import dev.latchkey.index.Excerpt;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.Occurrence;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.Selection;
import dev.latchkey.index.SoughtTerm;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.CopyGroups;
import dev.latchkey.lucene.spi.OccurrenceFinder;
import dev.latchkey.lucene.spi.Reranking;
import dev.latchkey.lucene.spi.words.SuggestedWords;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.query.Signal;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Answers one request from one commit. */
final class LuceneSnapshot implements IndexSnapshot {
    private final CommitAcls acls;
    private final RecordReader records;
    private final VectorFolder vectors;
    private final FieldAnalyzer analyzer;
    private final Term derivation;
    private final Closeable release;
    private final IndexSearcher searcher;

    private final Map<Selection, FixedBitSet> selected = new HashMap<>();
    private @Nullable LuceneQueries queries;
    private final CopyGroups.Cache lastGroups = new CopyGroups.Cache();
    private final OccurrenceFinder.Cache finders;
    private final Excerpts excerpts;
    private boolean closed;

    LuceneSnapshot(CommitAcls acls, VectorFolder vectors, FieldAnalyzer analyzer, Term derivation, Closeable release) {
        this.acls = acls;
        this.records = acls.records().forOneRequest();
        this.vectors = vectors;
        this.analyzer = analyzer;
        this.derivation = derivation;
        this.release = release;
        this.finders = new OccurrenceFinder.Cache(analyzer.lexicons());
        this.searcher = new UnboundedSearcher(records.reader());
        this.excerpts = new Excerpts(searcher, records, analyzer.lexicons(), finders);
    }

    @Override
    public List<Url> top(Selection selection, Order order, int limit) throws IOException {
        return read(() -> rerankingOf(selection, order).top(limit));
    }

    @Override
    public List<List<Signal>> signalsOf(Selection selection, Order order, List<Url> urls) throws IOException {
        return read(() -> rerankingOf(selection, order).signalsOf(urls));
    }

    @Override
    public List<Copies> copiesOf(Selection selection, List<Url> urls) throws IOException {
        return selection.collapsed()
                ? read(() -> groupsOf(selection).copiesOf(urls))
                : urls.stream().map(Copies::only).toList();
    }

    @Override
    public boolean isEmpty(Selection selection) throws IOException {
        return read(() -> !Matches.exist(searcher, trimmed(selection)));
    }

    @Override
    public long count(Selection selection) throws IOException {
        return read(() -> selection.collapsed()
                ? new Duplicates(searcher, trimmed(selection), groupsOf(selection)).count()
                : (long) searcher.count(trimmed(selection)));
    }

    @Override
    public List<Facet.Count> facet(Selection selection, Facet facet, int limit) throws IOException {
        return read(() -> {
            FacetCounter counter = new FacetCounter(searcher, trimmed(selection), facet);
            return selection.collapsed()
                    ? counter.byHits(groupsOf(selection).joinsByValue(facet), limit)
                    : counter.byDocuments(limit);
        });
    }

    @Override
    public List<String> wordsStartingWith(Selection selection, String start, int limit) throws IOException {
        return read(() -> Vocabulary.startingWith(
                records.reader(), SuggestedWords.spellingOf(start), documentsOf(selection), limit));
    }

    @Override
    public Optional<String> wordNear(Selection selection, String word, int edits) throws IOException {
        return read(() ->
                Vocabulary.near(records.reader(), SuggestedWords.spellingOf(word), edits, documentsOf(selection)));
    }

    @Override
    public Map<Url, Integer> inlinks(Visibility visibility, Collection<Url> targets, int max) throws IOException {
        return read(() -> Inlinks.count(acls, visibility, targets, max));
    }

    @Override
    public List<Occurrence> occurrences(Query query, Document document, int limit) throws IOException {
        return analyzer.isDefault()
                ? finders.find(query, document, limit)
                : new OccurrenceFinder(query, new CustomPhrases(analyzer)).find(analyzer, document.text(), limit);
    }

    @Override
    public List<SoughtTerm> termsOf(Selection selection) throws IOException {
        return read(() -> queries().translate(selection).evidence().termsOf(selection.query()));
    }

    @Override
    public List<Neighbour> nearest(Selection selection, Embedding target, int limit) throws IOException {
        return read(() -> vectors.read(
                        target.model(),
                        passages -> new NeighbourSearch(
                                        vectors.join(records.reader(), passages), target.vector(), limit)
                                .among(find(selection)))
                .orElse(List.of()));
    }

    @Override
    public List<Neighbour> passagesOf(Url url, Embedding target) throws IOException {
        OptionalLong version = read(() -> records.versionOf(url));
        return version.isEmpty()
                ? List.of()
                : vectors.read(
                                target.model(),
                                passages ->
                                        NeighbourSearch.passagesOf(url, version.getAsLong(), passages, target.vector()))
                        .orElse(List.of());
    }

    @Override
    public Optional<Document> document(Url url) throws IOException {
        return read(() -> records.document(url));
    }

    @Override
    public Optional<Excerpt> excerpt(Url url, Query query, int limit, int offset) throws IOException {
        Optional<Excerpt> stretch =
                analyzer.isDefault() ? read(() -> excerpts.of(url, query, limit, offset)) : Optional.empty();
        return stretch.isPresent() ? stretch : IndexSnapshot.super.excerpt(url, query, limit, offset);
    }

    @Override
    public Optional<Access> access(Url url) throws IOException {
        return read(() -> records.access(url));
    }

    @Override
    public Optional<String> connectorOf(Url url) throws IOException {
        return read(() -> records.connectorOf(url));
    }

    @Override
    public UrlRecord recordAt(Url url) throws IOException {
        return read(() -> records.record(url));
    }

    @Override
    public List<Map.Entry<Url, UrlRecord>> records(RecordFilter filter, String after, int limit) throws IOException {
        return read(() -> fill(new RecordPage(records, after, limit), filter).entries());
    }

    @Override
    public void forEachGroup(Consumer<StoredGroup> visitor) throws IOException {
        GroupRecords.forEach(searcher, visitor);
    }

    @Override
    public AclGraph acls() {
        return acls.graph();
    }

    @Override
    public Set<StoredGroup> groupsListing(Collection<Principal> members) throws IOException {
        return read(() -> GroupRecords.listing(searcher, members));
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            release.close();
        }
    }

    private Reranking<?> rerankingOf(Selection selection, Order order) throws IOException {
        Optional<CopyGroups> groups = selection.collapsed() ? Optional.of(groupsOf(selection)) : Optional.empty();
        return new Reranking<>(
                new RankedMatches(searcher, acls, queries(), selection, order, groups, records.listed()),
                queries().translate(selection).parts(),
                order);
    }

    private LuceneQueries queries() throws IOException {
        if (queries == null) {
            queries = new LuceneQueries(searcher, acls, analyzer);
        }
        return queries;
    }

    private <T> T read(IOSupplier<T> read) throws IOException {
        return DamagedIndexException.guard(records.reader(), read);
    }

    private RecordPage fill(RecordPage page, RecordFilter filter) throws IOException {
        if (filter instanceof RecordFilter.Matching matching) {
            return page.addMatching(searcher, queries().filter(matching.query()));
        }
        if (filter instanceof RecordFilter.OwnedBy owned) {
            return page.addOwnedBy(owned.source());
        }
        return switch ((RecordFilter.Fixed) filter) {
            case ALL -> page.addAll();
            case ERASED -> page.addErased();
            case OUTDATED -> page.addOutdated(derivation);
        };
    }

    /** Everything that is computed from all matches starts here. */
    private org.apache.lucene.search.Query trimmed(Selection selection) throws IOException {
        return new Trimming(acls, selection.visibility())
                .filter(queries().translate(selection).matches());
    }

    private CopyGroups groupsOf(Selection selection) throws IOException {
        return lastGroups.of(
                selection,
                () -> new LuceneCopySource(
                        searcher,
                        new Trimming(acls, selection.visibility()),
                        queries().translate(selection).matches(),
                        records.listed()));
    }

    private FixedBitSet documentsOf(Selection selection) throws IOException {
        FixedBitSet known = selected.get(selection);
        if (known == null) {
            known = find(selection);
            selected.put(selection, known);
        }
        return known;
    }

    private FixedBitSet find(Selection selection) throws IOException {
        FixedBitSet documents = new FixedBitSet(records.reader().maxDoc());
        var matches =
                new Trimming(acls, selection.visibility()).filter(queries().filter(selection.query()));
        Matches.forEach(searcher, matches, leaf -> doc -> documents.set(leaf.docBase + doc));

        return documents;
    }
}
