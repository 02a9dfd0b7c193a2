package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.Searcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.compound.DictionaryCompoundWordTokenFilter;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter.StemmerOverrideMap;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtendedAnalysisTest extends SimulatorFixture {
    private static final Document OFFER = Document.builder(SITE + "offer", Access.PUBLIC)
            .language("en")
            .text("Two mice for Windows in a colour of your choice, with a keyboardcover from NYC")
            .build();

    @BeforeEach
    void answerSearches() {
        cluster.fault = new SimulatedSearches(cluster);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            mouse,       mice
            "two mouse", Two mice
            windows,     Windows
            window,
            colors,      colour
            boards,      keyboardcover
            nyc,         NYC
            york,
            """)
    void findsAndMarksWhatLuceneDoes(String typed, String marked) throws IOException {
        OpenSearchIndex remote = open(OpenSearchIndex.builder().extendAnalysis("1", filters()));
        try (LuceneIndex local =
                LuceneIndex.builder().extendAnalysis("1", filters()).inMemory()) {
            for (SearchIndex index : List.of(remote, local)) {
                index.put(OFFER);
                index.commit();
            }

            assertThat(snippets(remote, typed))
                    .isEqualTo(snippets(local, typed))
                    .hasSize(marked == null ? 0 : 1)
                    .allMatch(snippet -> snippet.contains("<b>" + marked + "</b>"));
        }
    }

    @Test
    void aNewNameOutdatesEachRecordUntilItIsDerivedAgain() throws IOException {
        OpenSearchIndex before = open(OpenSearchIndex.builder().extendAnalysis("1", words -> words));
        before.put(OFFER);
        before.commit();
        OpenSearchIndex after = open(OpenSearchIndex.builder().extendAnalysis("2", filters()));
        assertThat(outdatedIn(before)).isEmpty();
        assertThat(outdatedIn(after)).containsExactly(OFFER.url());
        assertThat(snippets(after, "mouse")).isEmpty();

        after.write(new IndexChange.Rederive(OFFER.url()));
        after.commit();

        assertThat(outdatedIn(after)).isEmpty();
        assertThat(snippets(after, "mouse")).hasSize(1);
        assertThat(outdatedIn(openPatient())).containsExactly(OFFER.url());
    }

    private static List<Url> outdatedIn(SearchIndex index) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.records(RecordFilter.Fixed.OUTDATED, "", 10).stream()
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    private static List<String> snippets(SearchIndex index, String typed) {
        try (Searcher searcher = Searcher.builder().build(index)) {
            return searcher.search(SearchRequest.of(Query.parse(typed)), Identity.anonymous()).hits().stream()
                    .map(hit -> hit.snippet().html())
                    .toList();
        }
    }

    private static UnaryOperator<TokenStream> filters() throws IOException {
        StemmerOverrideFilter.Builder forms = new StemmerOverrideFilter.Builder();
        forms.add("mice", "mouse");
        forms.add("nyc", "new\tyork");
        StemmerOverrideMap irregular = forms.build();
        return words -> {
            TokenStream marked = new SetKeywordMarkerFilter(words, new CharArraySet(List.of("windows"), false));
            TokenStream regular = new StemmerOverrideFilter(marked, irregular);
            TokenStream respelt = new PatternReplaceFilter(regular, Pattern.compile("^colour"), "color", true);
            return new DictionaryCompoundWordTokenFilter(respelt, new CharArraySet(List.of("board"), false));
        };
    }
}
