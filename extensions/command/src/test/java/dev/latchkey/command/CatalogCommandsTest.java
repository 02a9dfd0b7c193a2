package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.demo.Intranet;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands {@code list}, {@code erase} and {@code allow}, mostly on a folder that a program with a connector has written. */
class CatalogCommandsTest {
    private static final String PAY = "wiki://pages/pay";
    private static final String MENU = "wiki://pages/menu";
    private static final String MEMO = "docs://files/memo";

    @TempDir
    Path folder;

    private final List<Optional<String>> checkpoints = new ArrayList<>();

    @BeforeEach
    void fillTheFolder() {
        try (Appliance program = openProgram()) {
            program.sources().sync("wiki");
            program.put(Document.builder(MEMO, Access.PUBLIC)
                    .title("Memo\u001B[2J\nforged")
                    .text("salary review")
                    .build());
        }
    }

    @Test
    void searchMarksADocumentThatIsIndexedInPart() throws IOException {
        try (Appliance program = openProgram()) {
            program.put(Document.builder("docs://files/long", Access.PUBLIC)
                    .text("preface")
                    .truncated(true)
                    .build());
        }

        assertThat(run("search", "preface", "--data", folder).out()).contains("long [indexed in part]");
        assertThat(run("search", "preface", "--data", folder, "--json").out()).contains("\"truncated\":true");
    }

    @Test
    void searchSaysHowManyCopiesAHitStandsFor() throws IOException {
        try (Appliance program = openProgram()) {
            for (String name : List.of("a", "b", "c")) {
                program.put(Document.builder("docs://files/" + name, Access.PUBLIC)
                        .text("preface")
                        .build());
            }
        }

        assertThat(run("search", "preface", "--data", folder).out()).contains("docs://files/a (and 2 copies)");
        assertThat(run("search", "preface", "--data", folder, "--json").out()).contains("\"copies\":2");
    }

    @Test
    void eraseCountsOnlyDocumentsAndKeepsEveryUrlOut() throws IOException {
        Result erased = run("erase", PAY, "wiki://pages/none", "--data", folder, "--json");

        assertThat(erased.out().lines()).containsExactly("{\"erased\":1}");
        assertThat(listed("--erased")).containsExactly("wiki://pages/none", PAY);
        assertThat(listed("--source", "connector wiki")).containsExactly(MENU);
    }

    @Test
    void eraseByQueryTakesHiddenDocumentsToo() throws IOException {
        assertThat(listed("--query", "salary")).containsExactly(MEMO, PAY);

        assertThat(run("erase", "--query", "salary", "--data", folder).out()).startsWith("2 documents erased");
        assertThat(listed("--erased")).containsExactly(MEMO, PAY);
    }

    @Test
    void eraseBySourceLeavesOtherSources() throws IOException {
        run("erase", "--source", "connector wiki", "--data", folder);

        assertThat(listed("--erased")).containsExactly(MENU, PAY);
        assertThat(listed("--source", "host")).containsExactly(MEMO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \t"})
    void blankQueryIsRefused(String query) {
        Result refused = run("erase", "--query", query, "--data", folder);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("--query is blank");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"\"", "*", "?", "\u00A0", "()", "-"})
    void queryWithoutWordsErasesNothing(String query) throws IOException {
        run("erase", "--query", query, "--data", folder);

        assertThat(listed("--erased")).isEmpty();
    }

    @Test
    void oneBadUrlErasesNoneOfTheOthers() throws IOException {
        assertThat(run("erase", PAY, "no url", "--data", folder).status()).isEqualTo(2);
        assertThat(listed("--erased")).isEmpty();
    }

    @Test
    void connectorGoesOnFromItsCheckpointAfterAnErasure() {
        run("erase", PAY, "--data", folder);

        try (Appliance program = openProgram()) {
            program.sources().sync("wiki");
        }
        assertThat(checkpoints).containsExactly(Optional.empty(), Optional.of("revision 7"));
    }

    @Test
    void crawlLeavesAnErasedPageOutUntilItIsAllowedAndTheRestUnchanged(@TempDir Path data) throws IOException {
        try (Intranet intranet = Intranet.start()) {
            String cases = intranet.url() + "hr/cases.html";
            run("crawl", intranet.url(), "--data", data);

            run("erase", cases, "--data", data);
            assertThat(run("crawl", intranet.url(), "--data", data).out()).startsWith("0 indexed, 5 unchanged");

            run("allow", cases, "--data", data);
            assertThat(run("crawl", intranet.url(), "--data", data).out()).startsWith("1 indexed, 5 unchanged");
        }
    }

    @Test
    void listNamesTheNextPageOnlyIfThereIsOne() throws IOException {
        try (Appliance program = openProgram()) {
            program.put(IntStream.range(100, 300)
                    .mapToObj(number -> Document.builder("docs://forms/" + number, Access.PUBLIC)
                            .text("form")
                            .build())
                    .toList());
        }

        JsonNode first =
                run("list", "--query", "form", "--data", folder, "--json").json();
        JsonNode last = run("list", "--query", "form", "--after", "docs://forms/199", "--data", folder, "--json")
                .json();

        assertThat(first.get("next").asText()).isEqualTo("docs://forms/199");
        assertThat(last.findValuesAsText("url")).hasSize(100).startsWith("docs://forms/200");
        assertThat(last.get("next").isNull()).isTrue();
        assertThat(run("list", "--query", "form", "--data", folder).out()).contains("--after docs://forms/199");
    }

    @Test
    void listedTitleCannotControlTheTerminal() {
        assertThat(run("list", "--source", "host", "--data", folder).out().lines())
                .containsExactly(MEMO + "  [host]  Memo [2J forged");
    }

    @Test
    void folderWithAnotherWriterCanBeListedButNotChanged() throws IOException {
        try (Appliance ignored = openProgram()) {
            for (String command : List.of("erase", "allow")) {
                Result refused = run(command, PAY, "--data", folder);

                assertThat(refused.status()).isOne();
                assertThat(refused.err()).contains("another writer has it open", "Stop that, or wait");
            }
            assertThat(listed("--source", "connector wiki")).containsExactly(MENU, PAY);
        }
    }

    private List<String> listed(String... selector) throws IOException {
        List<Object> words = new ArrayList<>(List.of("list", "--data", folder, "--json"));
        words.addAll(List.of(selector));
        return run(words.toArray()).json().findValuesAsText("url");
    }

    private Appliance openProgram() {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .connector("wiki", this::traverseWiki)
                .build();
    }

    private void traverseWiki(Optional<String> checkpoint, Emitter out) throws IOException {
        checkpoints.add(checkpoint);
        out.emit(Item.builder(PAY, Acl.builder().permitGroups("hr").build())
                .text("salary scales")
                .build());
        out.emit(Item.builder(MENU, Access.PUBLIC).text("soup").build());
        out.checkpoint("revision 7");
    }
}
