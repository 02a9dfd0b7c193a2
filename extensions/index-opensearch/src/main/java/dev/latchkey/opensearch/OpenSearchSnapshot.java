package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.access.Access;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.Copies;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Occurrence;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.Selection;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.CopyGroups;
import dev.latchkey.lucene.spi.LinkRanking;
import dev.latchkey.lucene.spi.OccurrenceFinder;
import dev.latchkey.lucene.spi.words.IndexLanguages;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.SuggestedWords;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.spi.Languages;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Answers one request from one {@link View}. */
final class OpenSearchSnapshot implements IndexSnapshot {
    private final View view;
    private final PointInTime records;
    private final Lexicons lexicons;
    private final int maxAcls;
    private final int maxUrlTests;
    private final Map<Clause, List<DocumentAccess>> accessesAmong = new HashMap<>();

    /** Of the documents that were last listed, which are those whose access is asked for next. */
    private final Map<Url, DocumentAccess> listedAccesses = new HashMap<>();

    /** Only the last, since a visibility's check may change its answers once rules have been asked. */
    private Optional<Map.Entry<Selection, Matches>> last = Optional.empty();

    private final CopyGroups.Cache lastGroups = new CopyGroups.Cache();
    private boolean closed;

    OpenSearchSnapshot(View view, Lexicons lexicons, int maxAcls, int maxUrlTests) {
        this.view = view;
        this.records = view.records();
        this.lexicons = lexicons;
        this.maxAcls = maxAcls;
        this.maxUrlTests = maxUrlTests;
    }

    @Override
    public List<Url> top(Selection selection, Order order, int max) throws IOException {
        boolean ranksByLinks = order.key() == Order.Key.RELEVANCE && view.hasLinks();
        List<LinkRanking.Scored> matches = new ArrayList<>();
        listedAccesses.clear();
        Optional<CopyGroups> groups = selection.collapsed() ? Optional.of(groupsOf(selection)) : Optional.empty();
        for (Match match :
                matchesOf(selection).first(ranksByLinks ? Math.max(max, LinkRanking.WINDOW) : max, order, groups)) {
            Url url = Url.of(match.url());
            matches.add(new LinkRanking.Scored(url, match.score()));
            listedAccesses.put(url, match.access());
        }
        return LinkRanking.rank(
                        matches,
                        (targets, cap) -> ranksByLinks ? inlinks(selection.visibility(), targets, cap) : Map.of())
                .stream()
                .limit(max)
                .toList();
    }

    @Override
    public List<Copies> copiesOf(Selection selection, List<Url> urls) throws IOException {
        return selection.collapsed()
                ? groupsOf(selection).copiesOf(urls)
                : urls.stream().map(Copies::only).toList();
    }

    @Override
    public long count(Selection selection) throws IOException {
        Clause documents = matchesOf(selection).exactly();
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
        FacetCounter counter = new FacetCounter(records, matchesOf(selection).exactly(), facet, max);
        return selection.collapsed() ? counter.byHits(groupsOf(selection).joinsByValue(facet)) : counter.byDocuments();
    }

    @Override
    public List<String> wordsStartingWith(Selection selection, String start, int max) throws IOException {
        return new Vocabulary(records, matchesOf(selection).exactly())
                .startingWith(SuggestedWords.spellingOf(start), max);
    }

    @Override
    public Optional<String> wordNear(Selection selection, String word, int edits) throws IOException {
        return new Vocabulary(records, matchesOf(selection).exactly()).near(SuggestedWords.spellingOf(word), edits);
    }

    @Override
    public Map<Url, Integer> inlinks(Visibility visibility, Collection<Url> targets, int max) throws IOException {
        if (targets.isEmpty()) {
            return Map.of();
        }
        Inlinks inlinks = new Inlinks(records, targets);
        return inlinks.count(
                trimmingOf(visibility.withoutChecks(), inlinks.sources()).surelyShown(), max);
    }

    @Override
    public List<Occurrence> occurrences(Query query, Document document, int max) throws IOException {
        return OccurrenceFinder.find(query, lexicons.of(Languages.of(document)), document.text(), max);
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
        return new RecordListing(records, languages(), maxUrlTests).page(filter, after, limit);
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

    private IndexLanguages languages() throws IOException {
        return new IndexLanguages(view.languages(), lexicons);
    }

    private Matches matchesOf(Selection selection) throws IOException {
        if (last.filter(known -> known.getKey().equals(selection)).isEmpty()) {
            UrlPatterns patterns = new UrlPatterns(selection.query());
            Trimming trimming = trimmingOf(selection.visibility(), Matches.widest(patterns, languages()));
            last = Optional.of(
                    Map.entry(selection, new Matches(records, trimming, patterns, languages(), maxUrlTests)));
        }
        return last.orElseThrow().getValue();
    }

    private CopyGroups groupsOf(Selection selection) throws IOException {
        return lastGroups.of(
                selection, () -> new OpenSearchCopySource(this, view, selection.visibility(), matchesOf(selection)));
    }

    private Trimming trimmingOf(Visibility visibility, Clause query) throws IOException {
        return Trimming.of(visibility, visibility.includesSecure() ? accessesAmong(query) : List.of(), view.acls());
    }

    private List<DocumentAccess> accessesAmong(Clause query) throws IOException {
        List<DocumentAccess> known = accessesAmong.get(query);
        if (known != null) {
            return known;
        }
        List<DocumentAccess> accesses = new ArrayList<>();
        new Buckets(records, query, Fields.ACCESS).forEach("", (access, documents) -> {
            if (accesses.size() == maxAcls) {
                throw new IOException("the matches of the query have more different ACLs than the limit mostAcls of "
                        + maxAcls + ". Narrow it, or raise the limit");
            }
            accesses.add(DocumentAccess.parse(access));
        });
        accessesAmong.put(query, accesses);
        return accesses;
    }
}
