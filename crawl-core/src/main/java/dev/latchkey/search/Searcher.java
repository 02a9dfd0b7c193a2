package dev.latchkey.search;

import dev.latchkey.access.GroupResolver;
import dev.latchkey.access.Identity;
import dev.latchkey.access.ResolvedIdentity;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.embed.Embedder;
import dev.latchkey.embed.EmbeddingOptions;
import dev.latchkey.event.EventListener;
import dev.latchkey.event.SearchEvent;
import dev.latchkey.event.internal.Events;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.limits.LimitExceededException;
import dev.latchkey.limits.Limits;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.search.AuditEvent.Kind;
import dev.latchkey.search.SearchRequest.Content;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * Answers reads with only what the reader may see. Each one works on the index's latest commit. Thread-safe.
 *
 * <p>Text that is longer than the limit on queries, or a page past the result window, throws {@link
 * LimitExceededException}.
 */
public final class Searcher implements AutoCloseable {
    private final Snapshots snapshots;
    private final Policy policy;
    private final UndecidableDocuments undecidable;
    private final LoadPermits loads;
    private final ReadRecorder recorder;
    private final Models models;
    private final DocumentCollections collections = new DocumentCollections();
    private final RankingProfiles profiles = new RankingProfiles(collections);

    private Searcher(SearchIndex index, Policy policy, Models models) {
        this.models = models;
        this.snapshots = new Snapshots(index, policy);
        this.policy = policy;
        this.undecidable = new UndecidableDocuments(index, policy);
        this.recorder = new ReadRecorder(policy);
        this.loads = new LoadPermits(policy.limits());
    }

    /** A builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** A page of hits. */
    public SearchResults search(SearchRequest request, Identity identity) {
        return recorder.timeSearch(() -> findHits(request, identity));
    }

    /** The passages that best answer a question; none if nothing that this person may read does. */
    public Passages passages(PassageRequest request, Identity identity) {
        return recorder.timePassages(() -> findPassages(request, identity));
    }

    /** The hits that a {@link #search} gives someone, each with the reasons for its rank. For administrators: it is not audited. */
    public List<RankExplanation> explainRanking(SearchRequest request, Identity identity) {
        return readPage(request, identity, ranker -> new ResultPage(ranker, loads).explanations());
    }

    /** A document's text; empty alike if it is hidden, does not exist, or allows no cached copy. */
    public Optional<CachedCopy> cachedCopy(String url, Identity identity) {
        Optional<CachedCopy> copy = readOneByOne(identity, documents -> documents.cachedCopy(url));
        recorder.audit(
                identity,
                Kind.CACHED_COPY,
                url,
                copy.map(CachedCopy::url).stream().toList());
        return copy;
    }

    /** A file's present bytes; empty alike if it is hidden, by the index or by its present permissions, or does not exist. */
    public Optional<InputStream> openFile(String url, Identity identity, FileSource source) throws IOException {
        Optional<InputStream> file = snapshots.read(
                identity,
                Content.ALL,
                (snapshot, authorization) -> new SingleDocuments(snapshot, loads, authorization).file(url, source));
        try {
            recorder.audit(
                    identity,
                    Kind.FILE,
                    url,
                    file.isPresent() ? List.of(Url.of(url).toString()) : List.of());
        } catch (RuntimeException e) {
            file.ifPresent(IOUtils::closeQuietly);
            throw e;
        }
        return file;
    }

    /**
     * What a source holds now for a document, such as a database's row. Both the index and the access that comes with the value
     * must let this person read it. Empty alike if they do not, or it does not exist.
     *
     * @throws IOException if the index cannot be read
     */
    public <T, E extends Exception> Optional<T> readCurrent(String url, Identity identity, Current.Source<T, E> source)
            throws E, IOException {
        Optional<T> value = snapshots.<Optional<T>, E>read(
                identity,
                Content.ALL,
                (snapshot, authorization) -> new SingleDocuments(snapshot, loads, authorization).current(url, source));
        recorder.audit(
                identity,
                Kind.CURRENT,
                url,
                value.isPresent() ? List.of(Url.of(url).toString()) : List.of());
        return value;
    }

    /** Up to ten queries that complete the last word. Documents that need a rule outside the index lend no words. */
    public List<String> complete(String typed, Identity identity) {
        return recorder.timeSuggestions(
                SearchEvent.Kind.COMPLETION,
                () -> suggest(typed, identity, Kind.COMPLETION, words -> words.complete(typed)));
    }

    /** The query with the words that find nothing corrected, from the same documents as {@link #complete}. */
    public Optional<String> didYouMean(String typed, Identity identity) {
        List<String> corrected = recorder.timeSuggestions(
                SearchEvent.Kind.SPELLING,
                () -> suggest(
                        typed,
                        identity,
                        Kind.SPELLING,
                        words -> words.correct(typed).stream().toList()));
        return corrected.stream().findFirst();
    }

    /** Tells the audit that someone has followed a hit's link. */
    public void clicked(String query, String link, Identity identity) {
        checkLength(query);
        recorder.audit(identity, Kind.CLICK, query, List.of(Url.of(link).toString()));
    }

    /**
     * Of some URLs, those that are erased, or are the URL or display URL of documents that this person may not read. It tells of hidden documents, so use it
     * only to leave links out.
     */
    public Set<String> hiddenAmong(Collection<String> urls, Identity identity) {
        return urls.isEmpty() ? Set.of() : readOneByOne(identity, documents -> documents.hiddenAmong(urls));
    }

    /**
     * Someone with all the groups that a search finds for them: their own, those of the resolvers, and the stored ones.
     *
     * @throws IOException if a resolver fails or is late, or the index cannot be read
     */
    public ResolvedIdentity resolve(Identity identity) throws IOException {
        return snapshots.read(identity, Content.ALL, (snapshot, authorization) -> {
            Optional<String> failure = authorization.groupFailure();
            if (failure.isPresent()) {
                throw new IOException("The groups of the " + identity + " are not known: " + failure.get());
            }
            return authorization.searcher();
        });
    }

    /** Why someone is shown a document or not. For administrators only: it tells of hidden documents. */
    public Explanation explain(String url, Identity identity) {
        Url key = Url.of(url);
        return readOneByOne(identity, documents -> documents.explain(key));
    }

    /** The best twenty matches that someone is not shown, and why. For administrators only. */
    public List<HiddenMatch> hiddenMatches(String typed, Identity identity) {
        checkLength(typed);
        return readOneByOne(identity, documents -> documents.hiddenMatches(Query.parseLoosely(typed)));
    }

    /**
     * Logs a warning, once, if there is a secure document that no rule can decide for anyone. A search that finds nothing
     * looks for one among its matches too.
     */
    public void warnOfUndecidableDocuments() {
        undecidable.look(Query.allOf());
    }

    /** The collections, which can be defined and changed at any time. */
    public DocumentCollections collections() {
        return collections;
    }

    /** The ranking profiles, which can be defined and changed at any time. */
    public RankingProfiles profiles() {
        return profiles;
    }

    /** Ends the threads on which rules, resolvers and models are called. The index stays open. */
    @Override
    public void close() {
        snapshots.close();
        models.close();
    }

    private SearchResults findHits(SearchRequest request, Identity identity) {
        SearchResults results = readPage(
                request,
                identity,
                ranker -> new ResultPage(ranker, loads).results(policy.limits().resultWindow()));
        if (results.hits().isEmpty() && !identity.isAnonymous()) {
            undecidable.lookNowAndThen(Ranker.narrowed(request.query(), filtersOf(request, collectionsOf(request))));
        }
        recorder.audit(
                identity,
                Kind.SEARCH,
                request.toString(),
                results.hits().stream().map(Hit::url).toList(),
                request.isNewQuery());
        return results;
    }

    private Passages findPassages(PassageRequest request, Identity identity) {
        checkLength(request.question());
        SearchRequest search = request.search().limit(PassageFinder.documentsFor(request));
        List<Query> scope = Stream.of(request.filters(), collectionsOf(search), List.of(PassageFinder.QUOTABLE))
                .flatMap(List::stream)
                .toList();
        Passages passages = readRanked(
                search,
                identity,
                scope,
                Math.max(Neighbourhood.OF_A_SEARCH, search.limit()),
                ranker -> new PassageFinder(ranker, request, models, loads).find());
        recorder.audit(
                identity,
                Kind.PASSAGES,
                request.question(),
                passages.stream().map(Passage::url).distinct().toList());
        return passages;
    }

    private List<String> suggest(
            String typed, Identity identity, Kind kind, IOFunction<Suggestions, List<String>> suggest) {
        checkLength(typed);
        List<String> suggested = snapshots.readUnchecked(
                identity,
                Content.ALL,
                (snapshot, authorization) -> suggest.apply(new Suggestions(snapshot, authorization.visible())));
        recorder.audit(identity, kind, typed, suggested);
        return suggested;
    }

    private <T> T readPage(SearchRequest request, Identity identity, IOFunction<Ranker, T> read) {
        int window = policy.limits().resultWindow();
        if ((long) request.offset() + request.limit() > window) {
            throw new LimitExceededException("The page ends past the limit resultWindow of " + window + " hits");
        }
        return readRanked(request, identity, collectionsOf(request), Neighbourhood.OF_A_SEARCH, read);
    }

    private <T> T readRanked(
            SearchRequest request, Identity identity, List<Query> scope, int neighbours, IOFunction<Ranker, T> read) {
        checkLength(request.typed());
        List<Query> filters = filtersOf(request, scope);
        RankingProfile profile = request.profileAmong(profiles);
        LocalDate today = LocalDate.ofInstant(policy.clock().instant(), ZoneOffset.UTC);
        Order order = request.order().with(profile.boosts(collections, today));
        // Before the snapshot, which must be neither held nor outdated by the wait.
        Models.Meaning meaning = models.meaningOf(request.query(), neighbours);
        return snapshots.readUnchecked(
                identity,
                request.content(),
                (snapshot, authorization) -> read.apply(
                        new Ranker(snapshot, authorization, request, profile, scope, filters, order, meaning)));
    }

    private static List<Query> filtersOf(SearchRequest request, List<Query> scope) {
        return Stream.concat(request.filters().stream(), scope.stream()).toList();
    }

    private List<Query> collectionsOf(SearchRequest request) {
        return request.collections().isEmpty() ? List.of() : List.of(collections.union(request.collections()));
    }

    private <T> T readOneByOne(Identity identity, IOFunction<SingleDocuments, T> read) {
        return snapshots.readUnchecked(
                identity,
                Content.ALL,
                (snapshot, authorization) -> read.apply(new SingleDocuments(snapshot, loads, authorization)));
    }

    private void checkLength(String typed) {
        int maxLength = policy.limits().queryLength();
        if (typed.length() > maxLength) {
            throw new LimitExceededException(
                    "The query is longer than the limit queryLength of " + maxLength + " characters");
        }
    }

    /** Sets up a searcher. */
    public static final class Builder {
        private final List<GroupResolver> resolvers = new ArrayList<>();
        private final List<EventListener> eventListeners = new ArrayList<>();
        private AuthzTable table = AuthzTable.aclsOnly();
        private Duration deadline = Duration.ofSeconds(10);
        private Limits limits = Limits.defaults();
        private AuditListener audit = event -> {};
        private InstantSource clock = InstantSource.system();
        private Optional<Embedder> embedder = Optional.empty();
        private EmbeddingOptions embedding = EmbeddingOptions.defaults();
        private Optional<Reranker> reranker = Optional.empty();
        private Duration modelTimeout = Duration.ofSeconds(10);

        private Builder() {}

        /** Sets the table that decides who may read secure documents. By default their ACLs do. */
        public Builder authorization(AuthzTable table) {
            this.table = table;
            return this;
        }

        /** Adds a source of users' groups, besides their identities and the groups stored in the index. */
        public Builder groupResolver(GroupResolver resolver) {
            resolvers.add(resolver);
            return this;
        }

        /** Sets how long one read waits in all for resolvers and rules outside the index; 10 seconds by default. */
        public Builder authorizationDeadline(Duration deadline) {
            this.deadline = requireTime("deadline", deadline);
            return this;
        }

        /** Finds by meaning too, among the documents that {@link dev.latchkey.embed.Embeddings} have given vectors of this model. */
        public Builder embedder(Embedder embedder, EmbeddingOptions options) {
            this.embedder = Optional.of(embedder);
            this.embedding = options;
            return this;
        }

        /** Has the best passages for each question ranked anew. */
        public Builder reranker(Reranker reranker) {
            this.reranker = Optional.of(reranker);
            return this;
        }

        /** Sets how long one read waits for the embedder, and as long again for the reranker; 10 seconds by default. */
        public Builder modelTimeout(Duration timeout) {
            this.modelTimeout = requireTime("time-out", timeout);
            return this;
        }

        /** Sets who is told of each read. */
        public Builder audit(AuditListener audit) {
            this.audit = audit;
            return this;
        }

        /** Adds a listener, after any others, that hears of searches and of the rules that they ask. */
        public Builder eventListener(EventListener listener) {
            eventListeners.add(Objects.requireNonNull(listener, "listener"));
            return this;
        }

        /** Replaces the default limits. */
        public Builder limits(Limits limits) {
            this.limits = limits;
            return this;
        }

        /** Sets the clock of the deadline, the audit and boosts by age. */
        public Builder clock(InstantSource clock) {
            this.clock = clock;
            return this;
        }

        /** A searcher of an index, which stays the caller's to close. */
        public Searcher build(SearchIndex index) {
            return new Searcher(
                    index,
                    new Policy(
                            table,
                            List.copyOf(resolvers),
                            deadline,
                            limits,
                            audit,
                            new Events(eventListeners, clock),
                            clock),
                    new Models(embedder, embedding.minSimilarity(), reranker, modelTimeout));
        }

        private static Duration requireTime(String name, Duration time) {
            if (time.toMillis() < 1) {
                throw new IllegalArgumentException("The " + name + " must be at least a millisecond, not " + time);
            }
            return time;
        }
    }
}
