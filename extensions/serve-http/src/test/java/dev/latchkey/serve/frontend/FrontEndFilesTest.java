package dev.latchkey.serve.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.SearchRequest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FrontEndFilesTest {
    private static final List<KeyMatch> KEY_MATCHES = List.of(
            new KeyMatch(
                    "holiday form", KeyMatch.Type.KEYWORD, "https://hr.example.com/leave", "Book leave, or cancel"),
            new KeyMatch("café", KeyMatch.Type.EXACT, "http://www.example.com/menu", ""));

    @TempDir
    Path folder;

    static Stream<String> keyMatchFiles() {
        String first = "holiday form,KeywordMatch,https://hr.example.com/leave,\"Book leave, or cancel\"\n";
        String second = "café,ExactMatch,http://www.example.com/menu,\n";
        return Stream.of(
                first + second,
                "URL,Remarks,Title,Search terms,Type\nhttps://hr.example.com/leave,old,\"Book leave, or cancel\",holiday form,KeywordMatch\nhttp://www.example.com/menu,,,café,ExactMatch",
                '\uFEFF' + (first + second).replace("\n", "\r\n"),
                (first + second).replace('\n', '\r'),
                "\n# from the old appliance\n" + first + ",,,\n\n" + second + ",,,",
                "KeyMatches of 2019,,,\n\nSuchbegriffe,Typ,URL,Titel\n" + first + second,
                "sep=;\nholiday form;KeywordMatch;https://hr.example.com/leave;Book leave, or cancel;;\ncafé;ExactMatch;http://www.example.com/menu",
                "holiday form\tKeywordMatch\thttps://hr.example.com/leave\tBook leave, or cancel\ncafé\tExactMatch\thttp://www.example.com/menu\t",
                "holiday form, keywordmatch, https://hr.example.com/leave, Book leave, or cancel\ncafé\u00A0, Exact Match, www.example.com/menu",
                "\"holiday form\", \"KeywordMatch\", \"https://hr.example.com/leave\", \"Book leave, or cancel\"\n"
                        + second);
    }

    @ParameterizedTest
    @MethodSource("keyMatchFiles")
    void readsKeyMatchesAsPeopleSaveThem(String csv) throws IOException {
        assertThat(KeyMatch.read(file(csv, UTF_8))).isEqualTo(KEY_MATCHES);
    }

    @Test
    void takesASeparatorThatASpaceFollowsForPunctuation() throws IOException {
        assertThat(KeyMatch.read(file("menu;ExactMatch;http://example.com/;Menu; today", UTF_8))
                        .get(0)
                        .title())
                .isEqualTo("Menu; today");
        assertThat(RelatedQuery.read(file("hr;people, culture", UTF_8)))
                .containsExactly(new RelatedQuery("hr", "people, culture"));
    }

    @Test
    void takesNoRelatedQueryForAHeader() throws IOException {
        assertThat(RelatedQuery.read(file("related parties,terms\nword,synonym\ncar,auto", UTF_8)))
                .extracting(RelatedQuery::terms)
                .containsExactly("related parties", "word", "car");
    }

    @Test
    void readsExcelsUnicodeTextButNoUnmarkedCharset() throws IOException {
        String csv = keyMatchFiles().findFirst().orElseThrow();

        assertThat(KeyMatch.read(file('\uFEFF' + csv, UTF_16LE))).isEqualTo(KEY_MATCHES);
        assertThatThrownBy(() -> KeyMatch.read(file(csv, ISO_8859_1))).hasMessageEndingWith("save it as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '^', quoteCharacter = '\'', textBlock = """
        pay,Keywrd,https://example.com/,Pay ^ KeywordMatch, PhraseMatch or ExactMatch
        pay,KeywordMatch,javascript:alert(1),Pay ^ http:// or https://
        pay,Keywrd,wiki/pay,Pay ^ KeywordMatch, PhraseMatch or ExactMatch
        pay,KeywordMatch,pay.pdf,Pay ^ http:// or https://
        pay,KeywordMatch ^ terms, type, URL and title
        ,KeywordMatch,https://example.com/,Pay ^ holds no word
        pay,KeywordMatch,https://example.com/a,b,Pay ^ more than four columns
        pay,KeywordMatch,https://example.com/,"Pay ^ not closed
        """)
    void namesABadLineAndReadsThoseAfterIt(String bad, String cause) {
        String csv = bad + "\ncafé,ExactMatch,http://www.example.com/menu";
        List<String> faults = new ArrayList<>();

        assertThat(KeyMatch.parse(csv, faults::add)).containsExactly(KEY_MATCHES.get(1));
        assertThat(faults).singleElement().asString().startsWith("line 1: ").contains(cause);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> KeyMatch.read(file(csv, UTF_8)))
                .withMessageContaining("list.csv, line 1: ");
    }

    @ParameterizedTest
    @CsvSource({
        "KEYWORD, the FORM for my Holiday?, true", "KEYWORD, holiday, false", "KEYWORD, holiday -form, false",
                "KEYWORD, holiday inurl:form, false",
        "PHRASE, my \"holiday form\" please, true", "PHRASE, form holiday, false",
                "PHRASE, holiday request form, false", "PHRASE, holiday-form, false",
        "EXACT, Holiday  Form, true", "EXACT, holiday form site:example.com, true", "EXACT, holiday form's, false",
                "EXACT, my holiday form, false"
    })
    void aKeyMatchIsSetOffAsItsTypeSays(KeyMatch.Type type, String query, boolean expected) {
        FrontEnd frontEnd = FrontEnd.builder()
                .keyMatches(List.of(new KeyMatch("holiday form", type, "https://example.com/", "")))
                .build();

        assertThat(frontEnd.keyMatchesFor(query)).hasSize(expected ? 1 : 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "holiday,\"leave, annual\"\n#1 seller,lamp",
                "\uFEFFSearch Term;Related Query;\r\nholiday;leave, annual;\r\n;;\r\n#1 seller;lamp;\r\n",
                "related query,terms\n\"leave, annual\",holiday\nlamp,#1 seller",
                "Our list,\nterms,related query\n# a comment, with a comma\nholiday , \"leave, annual\"\n#1 seller,lamp"
            })
    void readsRelatedQueriesAsPeopleSaveThem(String csv) throws IOException {
        assertThat(RelatedQuery.read(file(csv, UTF_8)))
                .containsExactly(new RelatedQuery("holiday", "leave, annual"), new RelatedQuery("#1 seller", "lamp"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"holiday", "holiday,", ",leave", "holiday,leave,annual"})
    void refusesARelatedQueryWithoutTwoColumns(String line) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RelatedQuery.read(file(line + "\npay,salary", UTF_8)))
                .withMessageContaining("line 1: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pto = paid time off\nlaptop > notebook\n{car, auto, motor car}\ne mail > post",
                "\uFEFF# synonyms\r\n\r\nPTO=paid  time off\r\nlaptop>notebook \r\n{ car,auto,motor car }\r\ne mail => post",
                "pto = paid time off,,\nlaptop > notebook;;\n\"{car, auto, motor car}\",,\n,,\n\"e mail > post\"",
                "pto = paid time off\t\t\nlaptop > notebook\n{car; auto; motor car}\ne mail > post"
            })
    void readsSynonymsAsPeopleSaveThem(String text) throws IOException {
        RankingProfile profile = SynonymFile.read(file(text, UTF_8))
                .neverExpanding(List.of("Auto"))
                .toProfile();

        assertThat(found(profile, "pto", "paid time off", "laptop", "notebook", "car", "auto", "e-mail"))
                .containsExactly(
                        "pto+paid time off",
                        "pto+paid time off",
                        "laptop+notebook",
                        "notebook",
                        "auto+motor car",
                        "auto",
                        "post");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "car",
                "a = b = c",
                "a = b, c",
                "a < b",
                "= b",
                "{a, , b}",
                "{a, b",
                "a = b # why",
                "a b c d e f g h i = j"
            })
    void refusesALineOfSynonymsWithNoOneMeaning(String line) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SynonymFile.read(file("x = y\n" + line, UTF_8)))
                .withMessageContaining("line 2: ");
    }

    /** For each query, the texts of the documents that it finds. */
    private static List<String> found(RankingProfile profile, String... queries) {
        List<String> texts = List.of("pto", "paid time off", "laptop", "notebook", "auto", "motor car", "post");
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .overlay("synonyms", profile)
                .build()) {
            appliance.put(texts.stream()
                    .map(text -> Document.builder("https://example.com/" + texts.indexOf(text), Access.PUBLIC)
                            .text(text)
                            .build())
                    .toList());
            return Stream.of(queries)
                    .map(query ->
                            appliance
                                    .search(SearchRequest.of(query).requireAllWords(), Identity.anonymous())
                                    .hits()
                                    .stream()
                                    .sorted(Comparator.comparing(Hit::url))
                                    .map(hit -> hit.snippet().text())
                                    .collect(joining("+")))
                    .toList();
        }
    }

    private Path file(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("list.csv"), text, charset);
    }
}
