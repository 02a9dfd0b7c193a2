package dev.latchkey.index;

import dev.latchkey.access.Access;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.query.Signal;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * An unchanging view of an index, which one thread uses to answer one request. What a method returns for a {@link
 * Selection} must depend on no document outside its visibility and its evidence.
 */
public interface IndexSnapshot extends Closeable {
    /** The URLs of the first documents. Of those that are collapsed into one, it is the first in this order. */
    List<Url> top(Selection selection, Order order, int limit) throws IOException;

    /** For each of some URLs that {@link #top} gave, why it is as relevant as it is. */
    List<List<Signal>> signalsOf(Selection selection, Order order, List<Url> urls) throws IOException;

    /**
     * For each of some URLs that {@link #top} gave, the documents that are collapsed with it. The one to show is the canonical one,
     * or else one whose URL fits its language, then the one with the most {@link #inlinks}, then the one with the shortest URL.
     */
    List<Copies> copiesOf(Selection selection, List<Url> urls) throws IOException;

    /** Whether there is no document, which is quicker to tell than the first or their number. */
    boolean isEmpty(Selection selection) throws IOException;

    /** The number of documents. */
    long count(Selection selection) throws IOException;

    /**
     * A facet's commonest values, with ties in the order of their UTF-8 bytes. Each has the {@link #count} of the selection narrowed
     * to the documents with that value.
     */
    List<Facet.Count> facet(Selection selection, Facet facet, int limit) throws IOException;

    /**
     * The words that start with a text, those in the most documents first, with ties as in {@link #facet}. Words are in
     * lower case, with accents but without ligatures, and come from titles and from text that snippets may show.
     */
    List<String> wordsStartingWith(Selection selection, String start, int limit) throws IOException;

    /** Of the same words, the one in the most documents that is at most so many edits from a word; 1 or 2. */
    Optional<String> wordNear(Selection selection, String word, int edits) throws IOException;

    /**
     * How many other documents link to each of some URLs, which need not be indexed. A URL without any is left out. Only documents
     * that are {@linkplain Visibility#withoutChecks() seen without a check} count.
     *
     * @param targets about a hundred at most
     * @param max the count at which counting stops
     */
    Map<Url, Integer> inlinks(Visibility visibility, Collection<Url> targets, int max) throws IOException;

    /** The first places in a document's text at which the words and phrases that a query asks for occur. */
    List<Occurrence> occurrences(Query query, Document document, int limit) throws IOException;

    /** The words and phrases that a selection's query looks for. */
    List<SoughtTerm> termsOf(Selection selection) throws IOException;

    /**
     * The documents whose passages are nearest to a vector, each with its nearest passage, {@linkplain Neighbour#NEAREST_FIRST in
     * order}. It looks only among the selection's documents, so few of those are as good as many. It may miss one where they are
     * many, but each similarity is exact. Copies are not collapsed. By default there are no vectors, and so no neighbours.
     */
    default List<Neighbour> nearest(Selection selection, Embedding target, int limit) throws IOException {
        return List.of();
    }

    /** All passages with vectors of the document at a URL, whoever may read it, in the order of its text. */
    default List<Neighbour> passagesOf(Url url, Embedding target) throws IOException {
        return List.of();
    }

    /** The document at a URL, whoever may read it. */
    Optional<Document> document(Url url) throws IOException;

    /**
     * As much of the document at a URL as a hit needs, whoever may read it. By default that is all of it. Of a long text, an index may
     * give only the stretch that says the most about a query.
     *
     * @param limit the most {@link #occurrences} to consider
     * @param offset the place in the text to include if the query's words are not in it
     */
    default Optional<Excerpt> excerpt(Url url, Query query, int limit, int offset) throws IOException {
        Document whole = document(url).orElse(null);
        return whole == null
                ? Optional.empty()
                : Optional.of(Excerpt.whole(whole, whole.isQuotable() ? occurrences(query, whole, limit) : List.of()));
    }

    /** The access of the document at a URL, or else the ACL that the URL holds alone. */
    Optional<Access> access(Url url) throws IOException;

    /** The {@linkplain UrlRecord#connector() connector} that the secure document at a URL belongs to, if any. */
    Optional<String> connectorOf(Url url) throws IOException;

    /** The record of a URL; {@link UrlRecord#BLANK} if it holds nothing. */
    UrlRecord recordAt(Url url) throws IOException;

    /**
     * The first records after a URL, in the order of their URLs' UTF-8 bytes, whoever may read them.
     *
     * @param after the last URL of the page before; an empty text for the first page
     */
    List<Map.Entry<Url, UrlRecord>> records(RecordFilter filter, String after, int limit) throws IOException;

    /** Visits each stored group that has members, in any order. */
    void forEachGroup(Consumer<StoredGroup> visitor) throws IOException;

    /** Its ACLs, from which the evaluator of each {@link Visibility} must come. Snapshots of one commit should share them. */
    AclGraph acls();

    /** The stored groups that list any of these users or groups themselves, by the keys of {@code MatchKeys.ofDenyOrMember}. */
    Set<StoredGroup> groupsListing(Collection<Principal> members) throws IOException;
}
