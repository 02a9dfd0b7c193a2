package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.access.Access;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.Copies;
import dev.latchkey.index.Embedding;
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
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.SuggestedWords;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.query.Signal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Answers one request from one {@link View}. */
final class OpenSearchSnapshot implements IndexSnapshot {
    private final View view;
    private final PointInTime records;
    private final OccurrenceFinder.Cache finders;
    private final int maxUrlTests;
    private final boolean hasVectorGraph;
    private final Selections selections;

    /** Of the documents that were last listed, which are those whose access is asked for next. */
    private final Map<Url, DocumentAccess> listedAccesses = new HashMap<>();

    private final CopyGroups.Cache lastGroups = new CopyGroups.Cache();
    private boolean closed;

    OpenSearchSnapshot(View view, Lexicons lexicons, int maxUrlTests, boolean hasVectorGraph) {
        this.view = view;
        this.records = view.records();
        this.finders = new OccurrenceFinder.Cache(lexicons);
        this.selections = new Selections(view, lexicons, maxUrlTests);
        this.maxUrlTests = maxUrlTests;
        this.hasVectorGraph = hasVectorGraph;
    }

    @Override
    public List<Url> top(Selection selection, Order order, int max) throws IOException {
        return rerankingOf(selection, order).top(max);
    }

    @Override
    public List<List<Signal>> signalsOf(Selection selection, Order order, List<Url> urls) throws IOException {
        return rerankingOf(selection, order).signalsOf(urls);
    }

    @Override
    public List<Copies> copiesOf(Selection selection, List<Url> urls) throws IOException {
        return selection.collapsed()
                ? groupsOf(selection).copiesOf(urls)
                : urls.stream().map(Copies::only).toList();
    }

    @Override
    public boolean isEmpty(Selection selection) throws IOException {
        return selections
                .matchesOf(selection)
                .first(1, Order.relevance(), UnaryOperator.identity(), Optional.empty())
                .isEmpty();
    }

    @Override
    public long count(Selection selection) throws IOException {
        Clause documents = selections.matchesOf(selection).exactly();
        if (!selection.collapsed()) {
            return records.search(documents, Map.of("track_total_hits", true))
                    .at("/hits/total/value")
                    .asLong();
        }
        AtomicLong distinct = new AtomicLong();
        new Buckets(records, documents, Fields.FINGERPRINT)
                .forEach("", (fingerprint, copies) -> distinct.incrementAndGet());
        return distinct.get() - groupsOf(selection).joins();
    }

    @Override
    public List<Facet.Count> facet(Selection selection, Facet facet, int max) throws IOException {
        FacetCounter counter =
                new FacetCounter(records, selections.matchesOf(selection).exactly(), facet, max);
        return selection.collapsed() ? counter.byHits(groupsOf(selection).joinsByValue(facet)) : counter.byDocuments();
    }

    @Override
    public List<String> wordsStartingWith(Selection selection, String start, int max) throws IOException {
        return new Vocabulary(records, selections.plainMatchesOf(selection).exactly())
                .startingWith(SuggestedWords.spellingOf(start), max);
    }

    @Override
    public Optional<String> wordNear(Selection selection, String word, int edits) throws IOException {
        return new Vocabulary(records, selections.plainMatchesOf(selection).exactly())
                .near(SuggestedWords.spellingOf(word), edits);
    }

    @Override
    public Map<Url, Integer> inlinks(Visibility visibility, Collection<Url> targets, int max) throws IOException {
        return selections.inlinks(visibility, targets, max);
    }

    @Override
    public List<Occurrence> occurrences(Query query, Document document, int max) throws IOException {
        return finders.find(query, document, max);
    }

    @Override
    public List<SoughtTerm> termsOf(Selection selection) throws IOException {
        return selections.evidenceOf(selection).termsOf(selection.query());
    }

    @Override
    public List<Neighbour> nearest(Selection selection, Embedding target, int max) throws IOException {
        return new Neighbours(records, hasVectorGraph, target).among(selections.documentsOf(selection), max);
    }

    @Override
    public List<Neighbour> passagesOf(Url url, Embedding target) throws IOException {
        return new Neighbours(records, hasVectorGraph, target).passagesOf(url);
    }

    @Override
    public Optional<Document> document(Url url) throws IOException {
        JsonNode reply = records.search(
                Clause.records(List.of(Key.of(url))), Map.of("size", 1, "_source", StoredDocuments.INDEXED_FIELDS));
        return StoredDocuments.indexed(
                url, reply.at("/hits/hits/0/_source"), view.acls().nodes());
    }

    @Override
    public Optional<Access> access(Url url) throws IOException {
        AclNodes nodes = view.acls().nodes();
        DocumentAccess listed = listedAccesses.get(url);
        return listed == null
                ? nodes.accessOf(view.acls().recordAt(url))
                : Optional.of(nodes.resolve(listed.reference()));
    }

    @Override
    public Optional<String> connectorOf(Url url) throws IOException {
        DocumentAccess listed = listedAccesses.get(url);
        return listed == null
                ? DocumentAccess.of(view.acls().recordAt(url)).flatMap(DocumentAccess::connector)
                : listed.connector();
    }

    @Override
    public UrlRecord recordAt(Url url) throws IOException {
        return view.acls().recordAt(url);
    }

    @Override
    public List<Map.Entry<Url, UrlRecord>> records(RecordFilter filter, String after, int limit) throws IOException {
        return new RecordListing(records, selections.languages(), maxUrlTests).page(filter, after, limit);
    }

    @Override
    public void forEachGroup(Consumer<StoredGroup> visitor) throws IOException {
        view.groups().forEach(visitor);
    }

    @Override
    public AclGraph acls() {
        return view.acls().graph();
    }

    @Override
    public Set<StoredGroup> groupsListing(Collection<Principal> members) throws IOException {
        return view.groups().listing(members);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            view.release();
        }
    }

    private Reranking<Clause> rerankingOf(Selection selection, Order order) throws IOException {
        Optional<CopyGroups> groups = selection.collapsed() ? Optional.of(groupsOf(selection)) : Optional.empty();
        listedAccesses.clear();
        RankedMatches matches = new RankedMatches(records, selections, selection, order, groups, listedAccesses::put);
        return new Reranking<>(matches, selections.matchesOf(selection).scoreParts(), order);
    }

    private CopyGroups groupsOf(Selection selection) throws IOException {
        return lastGroups.of(
                selection,
                () -> new OpenSearchCopySource(this, view, selection.visibility(), selections.matchesOf(selection)));
    }
}
