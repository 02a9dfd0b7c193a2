package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.access.Access;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Occurrence;
import dev.latchkey.index.Selection;
import dev.latchkey.lucene.internal.Commonest;
import dev.latchkey.lucene.internal.DocumentKeys;
import dev.latchkey.lucene.internal.SuggestedWords;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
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
import org.apache.lucene.util.BytesRef;

/** Answers one request from one {@link View}. */
final class OpenSearchSnapshot implements IndexSnapshot {
    private final View view;
    private final PointInTime records;
    private final Words words;
    private final int mostAcls;
    private final int mostUrlTests;
    private final Map<Clause, List<Reference>> accessesAmong = new HashMap<>();

    /** Of the documents that were last listed, which are those whose access is asked for next. */
    private final Map<Url, Reference> listedAccesses = new HashMap<>();

    /** Only the last, since a visibility's check may change its answers once rules have been asked. */
    private Optional<Map.Entry<Selection, Matches>> last = Optional.empty();

    private boolean closed;

    OpenSearchSnapshot(View view, Words words, int mostAcls, int mostUrlTests) {
        this.view = view;
        this.records = view.records();
        this.words = words;
        this.mostAcls = mostAcls;
        this.mostUrlTests = mostUrlTests;
    }

    @Override
    public List<Url> top(Selection selection, Order order, int most) throws IOException {
        List<Url> urls = new ArrayList<>();
        listedAccesses.clear();
        for (Match match : matchesOf(selection).first(most, order, selection.collapsed())) {
            Url url = Url.of(match.url());
            urls.add(url);
            listedAccesses.put(url, match.access());
        }
        return urls;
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
        return distinct.get();
    }

    @Override
    public List<Facet.Count> facet(Selection selection, Facet facet, int most) throws IOException {
        String prefix = DocumentKeys.prefixOf(facet);
        Commonest best = new Commonest(most);
        new Buckets(records, matchesOf(selection).exactly(), Fields.VALUES)
                .forEach(
                        prefix,
                        (value, documents) -> best.offer(new BytesRef(value.substring(prefix.length())), documents));
        return best.counts();
    }

    @Override
    public List<String> wordsStartingWith(Selection selection, String start, int most) throws IOException {
        return new Vocabulary(records, matchesOf(selection).exactly())
                .startingWith(SuggestedWords.spellingOf(start), most);
    }

    @Override
    public Optional<String> wordNear(Selection selection, String word, int edits) throws IOException {
        return new Vocabulary(records, matchesOf(selection).exactly()).near(SuggestedWords.spellingOf(word), edits);
    }

    @Override
    public List<Occurrence> occurrences(Query query, String text, int most) throws IOException {
        return words.occurrences(query, text, most);
    }

    @Override
    public Optional<Document> document(Url url) throws IOException {
        JsonNode reply = records.search(
                Clause.records(List.of(Key.of(url))), Map.of("size", 1, "_source", StoredDocuments.FIELDS));
        return StoredDocuments.decode(
                url, reply.at("/hits/hits/0/_source"), view.acls().nodes());
    }

    @Override
    public Optional<Access> access(Url url) throws IOException {
        AclNodes nodes = view.acls().nodes();
        Reference listed = listedAccesses.get(url);
        return listed == null ? view.acls().recordAt(url).resolveAccess(nodes) : Optional.of(nodes.resolve(listed));
    }

    @Override
    public AclGraph acls() {
        return view.acls().graph();
    }

    @Override
    public Set<Principal> groupsListing(Collection<Principal> members) throws IOException {
        return view.groups().listing(members);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            view.release();
        }
    }

    private Matches matchesOf(Selection selection) throws IOException {
        if (last.filter(known -> known.getKey().equals(selection)).isEmpty()) {
            UrlPatterns patterns = new UrlPatterns(selection.query());
            List<Reference> accesses = selection.visibility().includesSecure()
                    ? accessesAmong(Matches.widest(patterns, words))
                    : List.of();
            Trimming trimming = Trimming.of(selection.visibility(), accesses, view.acls());
            last = Optional.of(Map.entry(selection, new Matches(records, trimming, patterns, words, mostUrlTests)));
        }
        return last.orElseThrow().getValue();
    }

    private List<Reference> accessesAmong(Clause query) throws IOException {
        List<Reference> known = accessesAmong.get(query);
        if (known != null) {
            return known;
        }
        List<Reference> accesses = new ArrayList<>();
        new Buckets(records, query, Fields.ACCESS).forEach("", (access, documents) -> {
            if (accesses.size() == mostAcls) {
                throw new IOException("the matches of the query have more different ACLs than the limit mostAcls of "
                        + mostAcls + ". Narrow it, or raise the limit");
            }
            accesses.add(new Reference(access));
        });
        accessesAmong.put(query, accesses);
        return accesses;
    }
}
