package dev.latchkey.lucene.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.fixture.TopicEmbedder;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.ingest.Changes;
import dev.latchkey.query.Facet;
import dev.latchkey.query.Query;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.RankingProfiles;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whatever happens to the documents that are hidden from a reader changes nothing that the reader gets: no hit, no order and no score.
 * They are rewritten, removed and added, with other words, lengths, languages and links.
 */
public final class NoTraceProperty {
    private static final Identity READER = Identity.user("ann");
    private static final Acl FOR_READER = Acl.builder().permitUsers("ann").build();
    private static final Acl HIDDEN = Acl.builder().permitUsers("bob").build();
    private static final List<String> WORDS = List.of(
            "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "inlet", "jetty", "knoll",
            "lagoon");

    private final Random random;
    private final int documents;

    /** With a thousand documents of each kind, the commonest words are counted from samples. */
    public NoTraceProperty(long seed, int documents) {
        this.random = new Random(seed);
        this.documents = documents;
    }

    /** Closes the index, which must be empty. */
    public void check(SearchIndex index, int queries) {
        check(Appliance.builder().index(index), queries);
    }

    /** The same with an embedder, to which words are alike in pairs. */
    public void checkWithVectors(SearchIndex index, int queries) {
        String[] topics = IntStream.range(0, WORDS.size() / 2)
                .mapToObj(pair -> WORDS.get(2 * pair) + ' ' + WORDS.get(2 * pair + 1))
                .toArray(String[]::new);
        check(Appliance.builder().index(index).embedder(new TopicEmbedder(topics)), queries);
    }

    private void check(ApplianceBuilder builder, int queries) {
        try (Appliance appliance = builder.build()) {
            appliance.put(IntStream.range(0, documents).mapToObj(this::visible).toList());
            appliance.profiles().define(RankingProfiles.DEFAULT, profile());
            List<String> typed = Stream.generate(this::query).limit(queries).toList();
            List<Object> withoutHidden = answers(appliance, typed);

            for (int round = 0; round < 2; round++) {
                appliance.update(this::changeHidden);
                assertThat(answers(appliance, typed)).containsExactlyElementsOf(withoutHidden);
            }
        }
    }

    private static List<Object> answers(Appliance appliance, List<String> queries) {
        appliance.awaitEmbeddings();
        List<Object> answers = new ArrayList<>();
        for (String typed : queries) {
            SearchRequest request = SearchRequest.of(typed).withTotal().withFacets(Facet.language());
            SearchResults results = appliance.search(request, READER);
            answers.add(List.of(typed, results.hits(), results.total(), results.facets()));
            answers.add(List.of(typed, results.correctedQuery(), results.relaxed()));
            answers.add(List.of(typed, appliance.explainRanking(request, READER)));
            answers.add(List.of(typed, appliance.passages(typed, READER, 5)));
        }
        return answers;
    }

    private RankingProfile profile() {
        return RankingProfile.builder()
                .synonyms(word(), "meadow")
                .pin(word(), hiddenUrl(0))
                .pin(word(), visibleUrl(0))
                .boost(Query.language("en"), 1.5)
                .build();
    }

    private String query() {
        return switch (random.nextInt(6)) {
            case 0 -> word() + " OR " + word();
            case 1 -> words(5, WORDS);
            case 2 -> word() + " meadow";
            case 3 -> word() + " marsh";
            case 4 -> word() + "s " + word() + "k";
            default -> words(2, WORDS);
        };
    }

    private Document visible(int number) {
        return document(visibleUrl(number), random.nextBoolean() ? Access.PUBLIC : FOR_READER, WORDS)
                .language("en")
                .build();
    }

    /** Other words are common among them, and they have some that no visible document has. */
    private void changeHidden(Changes changes) {
        List<String> words = new ArrayList<>(WORDS);
        words.addAll(List.of("meadow", "marsh", "birchk"));
        Collections.shuffle(words, random);
        for (int number = 0; number < documents; number++) {
            if (random.nextInt(4) == 0) {
                changes.remove(hiddenUrl(number));
            } else {
                Document.Builder document = document(hiddenUrl(number), HIDDEN, words);
                changes.put(document.unquotedText(words(random.nextInt(200), words))
                        .language(random.nextBoolean() ? "en" : "de")
                        .build());
            }
        }
    }

    private Document.Builder document(String url, Access access, List<String> words) {
        String linkText = words(1, words);
        return Document.builder(url, access)
                .title(words(2, words))
                .text(linkText + ' ' + words(1 + random.nextInt(12), words))
                .links(List.of(new Hyperlink(Url.of(visibleUrl(random.nextInt(Math.min(100, documents)))), linkText)));
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }

    /** The first of the words are drawn most often. */
    private String words(int count, List<String> words) {
        return Stream.generate(() -> words.get((int) Math.pow(words.size() + 1, random.nextDouble()) - 1))
                .limit(count)
                .collect(Collectors.joining(" "));
    }

    private static String visibleUrl(int number) {
        return "http://example.com/open/" + number;
    }

    private static String hiddenUrl(int number) {
        return "http://example.com/closed/" + number;
    }
}
