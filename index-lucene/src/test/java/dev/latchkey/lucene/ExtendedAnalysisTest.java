package dev.latchkey.lucene;

import static dev.latchkey.lucene.Indexes.list;
import static dev.latchkey.lucene.SearchFixture.names;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.FilteringTokenFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.compound.DictionaryCompoundWordTokenFilter;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.miscellaneous.SetKeywordMarkerFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter;
import org.apache.lucene.analysis.miscellaneous.StemmerOverrideFilter.StemmerOverrideMap;
import org.apache.lucene.analysis.pattern.PatternReplaceFilter;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.util.CharsRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtendedAnalysisTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | windows         | Runs on WINDOWS today           | WINDOWS
            en | acme            | See Acme’s offer                | Acme’s
            de | Mueller         | Frau Müller kommt               | Müller
            de | Müller          | Frau Mueller kommt              | Mueller
            en | mouse           | Two Mice came                   | Mice
            en | mice            | One mouse came                  | mouse
            en | "two mouse"     | Two mice came                   | Two mice
            en | windows         | Runs on Windoze today           | Windoze
            en | colors          | The colour fades                | colour
            en | colours         | The color fades                 | color
            en | colou*          | The colour fades                | colour
            de | Kosten          | Die Reisekostenabrechnung fehlt | Reisekostenabrechnung
            en | automobiles     | The car came                    | car
            en | "the cars came" | The car came                    | The car came
            en | "rules of play" | The rule of play holds          | rule of play
            en | erasing         | We erased it                    | erased
            en | swelling        | It swelled up                   | swelled
            en | "bombs went"    | The bomb went off               | bomb went
            en | wifi            | A Wi-Fi room                    | Wi-Fi
            de | Vertrag         | Die Verträge sind da            | Verträge
            tr | ışık            | Yeni IŞIKLAR geldi              | IŞIKLAR
            zh | 年假            | 员工的年假规定                  | 年假
            """)
    void findsAndMarksAWordThroughTheFilters(String language, String typed, String text, String marked)
            throws IOException {
        assertThat(searchIn(language, text, typed))
                .singleElement()
                .satisfies(hit -> assertThat(hit.snippet().html()).contains("<b>" + marked + "</b>"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | window                | Runs on Windows today
            en | windows               | The window is open
            de | Müll                  | Frau Müller kommt
            de | Müller                | Der Müll stinkt
            de | Werk                  | Die Lampe von Lichtwerk
            de | Reisekostenabrechnung | Die Kosten steigen
            en | "rule play"           | The rule of play holds
            """)
    void findsNoWordThatTheFiltersKeepApart(String language, String typed, String text) throws IOException {
        assertThat(searchIn(language, text, typed)).isEmpty();
    }

    @Test
    void metadataPassesTheFilters() throws IOException {
        try (Appliance appliance = applianceOn(withAllFilters().inMemory())) {
            appliance.put(
                    page("a", Access.PUBLIC).metadata("pest", "Field mice").build());

            assertThat(names(search(appliance, "inmeta:pest~mouse"))).containsExactly("a");
        }
    }

    @Test
    void aNewNameReindexesInTheBackground() throws IOException, InterruptedException {
        try (Appliance appliance = applianceOn(
                LuceneIndex.builder().extendAnalysis("1", words -> words).open(folder))) {
            appliance.put(page("a", "Two mice"));
            assertThat(search(appliance, "mouse")).isEmpty();
        }

        LuceneIndex.Builder changed = LuceneIndex.builder().extendAnalysis("2", irregularForms());
        try (Appliance appliance = applianceOn(changed.open(folder))) {
            appliance.awaitReindexing();
            assertThat(search(appliance, "mouse")).hasSize(1);
        }
        try (LuceneIndex index = changed.open(folder)) {
            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).isEmpty();
        }
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).containsExactly("a");
        }
    }

    @Test
    void aReaderNeedsTheWritersName() throws IOException {
        LuceneIndex.Builder same = LuceneIndex.builder().extendAnalysis("1", words -> words);
        LuceneIndex.Builder other = LuceneIndex.builder().extendAnalysis("2", words -> words);
        same.open(folder).close();

        same.openReadOnly(folder).close();
        assertThatThrownBy(() -> other.openReadOnly(folder)).hasMessageContaining("another analyzer");
        assertThatThrownBy(() -> LuceneIndex.openReadOnly(folder)).hasMessageContaining("another analyzer");
        assertThatThrownBy(() -> other.refuseOtherAnalyzer().open(folder)).hasMessageContaining("another analyzer");
    }

    @Test
    void anAnalyzerCannotBeExtended() {
        try (Analyzer german = new GermanAnalyzer()) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> LuceneIndex.builder().analyzer(german).extendAnalysis("1", words -> words))
                    .withMessageContaining("put the filters into your analyzer");
            assertThatIllegalStateException()
                    .isThrownBy(() -> LuceneIndex.builder()
                            .extendAnalysis("1", words -> words)
                            .analyzer(german))
                    .withMessageContaining("put the filters into your analyzer");
        }
    }

    @Test
    void aBlankNameAndFiltersThatCannotWorkAreRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LuceneIndex.builder().extendAnalysis(" ", words -> words))
                .withMessageContaining("needs a name");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LuceneIndex.builder().extendAnalysis("broken", words -> null))
                .withMessageContaining("\"broken\" do not work");
    }

    private static SearchResults searchIn(String language, String text, String typed) throws IOException {
        try (Appliance appliance = applianceOn(withAllFilters().inMemory())) {
            appliance.put(page("a", Access.PUBLIC).language(language).text(text).build());
            return search(appliance, typed);
        }
    }

    private static SearchResults search(Appliance appliance, String typed) {
        return appliance.search(SearchRequest.of(Query.parse(typed)), Identity.anonymous());
    }

    private static Appliance applianceOn(LuceneIndex index) {
        return Appliance.builder().index(index).build();
    }

    private static LuceneIndex.Builder withAllFilters() throws IOException {
        CharArraySet names = setOf("windows", "acme", "müller", "lichtwerk");
        SynonymMap.Builder synonyms = new SynonymMap.Builder();
        synonyms.add(new CharsRef("car"), new CharsRef("automobile"), true);
        SynonymMap vehicles = synonyms.build();
        return LuceneIndex.builder()
                .extendAnalysis("names", words -> new SetKeywordMarkerFilter(words, names))
                .extendAnalysis("irregular", irregularForms())
                .extendAnalysis("spelling", replacing("^colour", "color"))
                .extendAnalysis("emptying", replacing("^erased$", ""))
                .extendAnalysis("oversized", replacing("^swelled$", "x".repeat(40_000)))
                .extendAnalysis("parts", words -> new DictionaryCompoundWordTokenFilter(words, setOf("kosten")))
                .extendAnalysis("synonyms", words -> new SynonymGraphFilter(words, vehicles, false))
                .extendAnalysis("dropping", words -> new StopFilter(words, setOf("of")))
                .extendAnalysis("throwing", ThrowingFilter::new);
    }

    private static UnaryOperator<TokenStream> irregularForms() throws IOException {
        StemmerOverrideFilter.Builder forms = new StemmerOverrideFilter.Builder();
        forms.add("mice", "mouse");
        forms.add("windoze", "windows");
        StemmerOverrideMap map = forms.build();
        return words -> new StemmerOverrideFilter(words, map);
    }

    private static UnaryOperator<TokenStream> replacing(String pattern, String replacement) {
        return words -> new PatternReplaceFilter(words, Pattern.compile(pattern), replacement, true);
    }

    private static CharArraySet setOf(String... words) {
        return new CharArraySet(List.of(words), false);
    }

    private static final class ThrowingFilter extends FilteringTokenFilter {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

        ThrowingFilter(TokenStream words) {
            super(words);
        }

        @Override
        protected boolean accept() {
            if (term.toString().equals("bomb")) {
                throw new IllegalStateException("A filter's own fault");
            }
            return true;
        }
    }
}
