package dev.latchkey.lucene.model;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.embed.Embedder;
import dev.latchkey.embed.EmbeddingOptions;
import dev.latchkey.embed.Embeddings;
import dev.latchkey.fixture.TopicEmbedder;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Order;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.search.Hit;
import dev.latchkey.search.Passage;
import dev.latchkey.search.PassageRequest;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchRequest.Content;
import dev.latchkey.search.SearchResults;
import dev.latchkey.search.Searcher;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every way to read an index agrees with {@link NaiveModel}, through random changes and commits. */
public final class TrimmingProperty {
    private static final int CHANGES_PER_COMMIT = 15;

    /** Finds by meaning too, beside the appliance. To its model, each word has a topic that no document names. */
    private record Hybrid(Embeddings embeddings, Searcher searcher) {
        static Hybrid of(SearchIndex index, AuthzTable table) {
            Embedder embedder = new TopicEmbedder(RandomWorld.WORDS.stream()
                    .map(word -> word + ' ' + topicOf(word))
                    .toArray(String[]::new));
            EmbeddingOptions options = EmbeddingOptions.defaults().minSimilarity(0.01);
            return new Hybrid(
                    Embeddings.start(index, embedder, options),
                    Searcher.builder()
                            .authorization(table)
                            .authorizationDeadline(Duration.ofMinutes(1))
                            .embedder(embedder, options)
                            .build(index));
        }

        static String topicOf(String word) {
            return "topic" + RandomWorld.WORDS.indexOf(word);
        }

        void close() {
            embeddings.close();
            searcher.close();
        }
    }

    private final RandomWorld world;

    /** For the one reader who is being checked. */
    private final Map<Url, NaiveModel.Verdict> verdicts = new HashMap<>();

    private boolean embeds;
    private Appliance appliance;
    private Optional<Hybrid> hybrid = Optional.empty();
    private int secureShown;
    private int secureHidden;
    private long variantsJoined;

    public TrimmingProperty(long seed) {
        this.world = new RandomWorld(seed);
    }

    /** Checks what is found by meaning too, which needs an index that keeps vectors. */
    public TrimmingProperty withVectors() {
        embeds = true;
        return this;
    }

    /** Goes on, under a new authorization table, with an index that holds all earlier changes. Closes it. */
    public void check(SearchIndex index, int commits, int readersPerCommit) throws IOException {
        AuthzTable table = world.table();
        try (Appliance opened = Appliance.builder()
                        .index(index)
                        .authorization(table)
                        .authorizationDeadline(Duration.ofMinutes(1))
                        .build();
                Closeable models = () -> hybrid.ifPresent(Hybrid::close)) {
            appliance = opened;
            hybrid = embeds ? Optional.of(Hybrid.of(index, table)) : Optional.empty();
            checkReads(world.identity());
            for (int commit = 0; commit < commits; commit++) {
                for (int change = 0; change < CHANGES_PER_COMMIT; change++) {
                    world.change(index);
                }
                index.commit();
                Stream.generate(world::identity).limit(readersPerCommit).forEach(this::checkReads);
            }
        }
    }

    /** Fails if the checks so far were too one-sided to mean much. */
    public void assertBothOutcomesWereMet() {
        assertThat(secureShown).as("secure documents shown").isGreaterThan(20);
        assertThat(secureHidden).as("secure documents hidden").isGreaterThan(20);
    }

    /** Fails if the checks so far met no variant together with its canonical document. */
    public void assertVariantsWereMet() {
        assertThat(variantsJoined).as("canonical links between visible matches").isPositive();
    }

    private void checkReads(Identity identity) {
        verdicts.clear();
        for (Document document : world.model.documents.values()) {
            checkOneDocument(document, identity);
        }
        checkSearch(world.pick(RandomWorld.WORDS), world.pick(List.of(Content.values())), identity);
        checkSuggestions(identity);
        checkLinks(identity);
        checkFallbacks(List.of(world.pick(RandomWorld.WORDS), world.pick(RandomWorld.WORDS)), identity);
        checkPassagesAndNeighbours(world.pick(RandomWorld.WORDS), identity);
    }

    private void checkLinks(Identity identity) {
        Collection<Document> documents = world.model.documents.values();
        documents.stream()
                .flatMap(document -> document.links().stream())
                .map(Hyperlink::target)
                .findFirst()
                .ifPresent(target -> {
                    List<Document> visible = documents.stream()
                            .filter(document -> !document.url().equals(target))
                            .filter(document -> document.links().stream()
                                    .map(Hyperlink::target)
                                    .anyMatch(target::equals))
                            .filter(document -> verdict(document, identity).decision() == Decision.PERMIT)
                            .toList();
                    assertThat(appliance
                                    .search(
                                            SearchRequest.of("link:" + target)
                                                    .withDuplicates()
                                                    .limit(100),
                                            identity)
                                    .hits())
                            .map(Hit::url)
                            .containsExactlyInAnyOrderElementsOf(urlsOf(visible));
                });
    }

    /** Each text is one passage, and is near to the topics of its words and to no others. */
    private void checkPassagesAndNeighbours(String word, Identity identity) {
        List<Document> visible = world.model.documents.values().stream()
                .filter(document -> wordsOf(document).contains(word))
                .filter(document -> verdict(document, identity).decision() == Decision.PERMIT)
                .toList();
        checkPassages(appliance.passages('"' + word + '"', identity, PassageRequest.MAX_LIMIT), visible);
        hybrid.ifPresent(models -> {
            models.embeddings().await();
            String topic = Hybrid.topicOf(word);
            checkPassages(
                    models.searcher().passages(PassageRequest.of(topic).limit(PassageRequest.MAX_LIMIT), identity),
                    visible);
            assertThat(models.searcher()
                            .search(SearchRequest.of(topic).withDuplicates().limit(100), identity)
                            .hits())
                    .map(Hit::url)
                    .containsExactlyInAnyOrderElementsOf(urlsOf(visible));
        });
    }

    /** Of a document and a variant that resembles it, only one is quoted. */
    private static void checkPassages(List<Passage> passages, List<Document> visible) {
        assertThat(passages).map(Passage::url).isSubsetOf(urlsOf(visible));
        assertThat(passages)
                .map(Passage::text)
                .doesNotHaveDuplicates()
                .isSubsetOf(visible.stream().map(Document::text).toList());
        for (List<Document> copies : new NaiveCopies(visible).groups()) {
            assertThat(passages)
                    .map(Passage::text)
                    .containsAnyElementsOf(copies.stream().map(Document::text).toList());
        }
    }

    private static List<String> urlsOf(List<Document> documents) {
        return documents.stream().map(document -> document.url().toString()).toList();
    }

    private void checkOneDocument(Document document, Identity identity) {
        String url = document.url().toString();
        Decision expected = verdict(document, identity).decision();
        boolean shown = expected == Decision.PERMIT;
        secureShown += shown && document.access() != Access.PUBLIC ? 1 : 0;
        secureHidden += shown ? 0 : 1;

        assertThat(appliance.explain(url, identity).decision())
                .as("%s for %s", url, identity)
                .isEqualTo(expected);
        assertThat(appliance.search("info:" + url, identity).hits())
                .extracting(hit -> hit.snippet().text())
                .isEqualTo(shown ? List.of(document.text()) : List.of());
        assertThat(appliance.cachedCopy(url, identity).map(CachedCopy::text))
                .isEqualTo(Optional.of(document.text()).filter(text -> shown && !document.noArchive()));
    }

    private void checkSearch(String word, Content content, Identity identity) {
        List<Document> matching = world.model.documents.values().stream()
                .filter(document -> wordsOf(document).contains(word))
                .filter(document ->
                        content == Content.ALL || (content == Content.PUBLIC) == (document.access() == Access.PUBLIC))
                .sorted(Comparator.comparing(document -> document.date().orElseThrow()))
                .toList();
        List<Document> visible = matching.stream()
                .filter(document -> verdict(document, identity).decision() == Decision.PERMIT)
                .toList();
        List<Document> linking = world.model.documents.values().stream()
                .filter(document -> document.access() == Access.PUBLIC || content != Content.PUBLIC)
                .filter(document -> world.model.isShownByAclsAlone(document, identity))
                .toList();
        NaiveCopies copies = new NaiveCopies(visible);
        List<String> distinct = copies.groups().stream()
                .map(group -> nameOf(copies.shown(group, linking).url().toString(), group.size() - 1))
                .toList();
        variantsJoined += copies.canonicalLinks();
        boolean fails = matching.stream()
                .anyMatch(document -> verdict(document, identity).failed());
        SearchRequest request =
                SearchRequest.of(word).requireAllWords().over(content).limit(2);

        assertThat(allPages(request.sortedBy(Order.oldestFirst()), identity)).isEqualTo(distinct);
        assertThat(allPages(request.withDuplicates(), identity)).containsExactlyInAnyOrderElementsOf(alone(visible));

        SearchResults counted =
                appliance.search(request.withTotal().withFacets(Facet.host(), Facet.metadata("dept")), identity);
        assertThat(counted.facets().get(Facet.host()))
                .isEqualTo(hitCounts(visible, document -> document.url().host()));
        assertThat(counted.facets().get(Facet.metadata("dept")))
                .isEqualTo(hitCounts(
                        visible, document -> document.metadata().all("dept").get(0)));
        assertThat(counted.partial()).isEqualTo(fails);
        assertThat(counted.total().orElse(-1)).isEqualTo(fails ? -1 : distinct.size());
    }

    /** A query is corrected or relaxed if and only if this reader has no document with all its words. */
    private void checkFallbacks(List<String> words, Identity identity) {
        List<Document> visible = world.model.documents.values().stream()
                .filter(document -> verdict(document, identity).decision() == Decision.PERMIT)
                .toList();
        SearchResults results = appliance.search(
                SearchRequest.of(String.join(" ", words)).withDuplicates().limit(100), identity);
        List<String> sought = results.correctedQuery()
                .map(text -> List.of(text.split(" ", -1)))
                .orElse(words);
        boolean hasAll = visible.stream().anyMatch(document -> wordsOf(document).containsAll(words));
        boolean hasAny = visible.stream().anyMatch(document -> !Collections.disjoint(wordsOf(document), sought));

        assertThat(results.relaxed() || results.correctedQuery().isPresent()).isEqualTo(!hasAll && hasAny);
        assertThat(results.hits())
                .map(Hit::url)
                .containsExactlyInAnyOrderElementsOf(visible.stream()
                        .filter(document -> results.relaxed()
                                ? !Collections.disjoint(wordsOf(document), sought)
                                : wordsOf(document).containsAll(sought))
                        .map(document -> document.url().toString())
                        .toList());
    }

    private void checkSuggestions(Identity identity) {
        List<Document> lending = world.model.documents.values().stream()
                .filter(document ->
                        verdict(document, identity).equals(new NaiveModel.Verdict(Decision.PERMIT, true, false)))
                .toList();
        List<String> words = counts(lending, TrimmingProperty::wordsOf).stream()
                .map(Facet.Count::value)
                .toList();
        String start = world.pick(RandomWorld.WORDS).substring(0, 2);
        // With two letters added, it is within two edits of the words that start with it, and of no others.
        String stem = world.pick(RandomWorld.WORDS);

        assertThat(appliance.complete(start, identity))
                .isEqualTo(words.stream()
                        .filter(word -> word.startsWith(start))
                        .limit(10)
                        .toList());
        assertThat(appliance.didYouMean(stem + "qq", identity))
                .isEqualTo(words.stream().filter(word -> word.startsWith(stem)).findFirst());
    }

    private List<String> allPages(SearchRequest first, Identity identity) {
        List<String> urls = new ArrayList<>();
        Optional<SearchRequest> next = Optional.of(first);
        while (next.isPresent()) {
            SearchResults page = appliance.search(next.get(), identity);
            page.hits().forEach(hit -> urls.add(nameOf(hit.url(), hit.copies())));
            next = page.nextPage();
            assertThat(next.isEmpty() || page.hits().size() == first.limit())
                    .as("a page before the last is full")
                    .isTrue();
        }
        return urls;
    }

    private NaiveModel.Verdict verdict(Document document, Identity identity) {
        return verdicts.computeIfAbsent(document.url(), url -> world.model.verdict(url.toString(), identity));
    }

    /** For each value, the number of hits that the documents with it make. */
    private static List<Facet.Count> hitCounts(List<Document> documents, Function<Document, String> value) {
        List<Document> hits = documents.stream().collect(groupingBy(value)).values().stream()
                .flatMap(narrowed -> new NaiveCopies(narrowed).groups().stream())
                .map(group -> group.get(0))
                .toList();
        return counts(hits, document -> List.of(value.apply(document)));
    }

    private static List<Facet.Count> counts(List<Document> documents, Function<Document, List<String>> values) {
        Map<String, Long> counts = documents.stream()
                .flatMap(document -> values.apply(document).stream().distinct())
                .collect(groupingBy(Function.identity(), TreeMap::new, counting()));
        return counts.entrySet().stream()
                .map(count -> new Facet.Count(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingLong(Facet.Count::documents).reversed())
                .toList();
    }

    private static List<String> wordsOf(Document document) {
        return List.of(document.text().split(" ", -1));
    }

    private static List<String> alone(List<Document> documents) {
        return documents.stream()
                .map(document -> nameOf(document.url().toString(), 0))
                .toList();
    }

    private static String nameOf(String url, int copies) {
        return url + " and " + copies + " copies";
    }
}
