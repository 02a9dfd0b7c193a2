package dev.latchkey.serve;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectoryFilterTest {
    @RegisterExtension
    final Served served = new Served();

    private Client client;

    @BeforeEach
    void serve() throws IOException {
        client = served.client(server -> server);
    }

    @Test
    void showsTwoHitsOfAFolderAndLinksToTheRest() throws IOException {
        putInOrder("a/1", "b/1", "a/2", "a/3", "a/deeper/1");

        Gsp gsp = Gsp.search(client, "q=note&client=main");

        assertThat(gsp.titles()).containsExactly("a/1", "a/2", "b/1", "a/deeper/1");
        assertThat(gsp.all("//R[@L='2']/T")).containsExactly("a/2");
        assertThat(gsp.one("//R[HN]/T")).isEqualTo("a/2");
        assertThat(gsp.one("//HN")).isEqualTo("example.com/a/");
        assertThat(gsp.all("//FI")).hasSize(1);
        assertThat(gsp.one("//M")).isEqualTo("5");
        assertThat(Gsp.search(client, "q=note&client=main&as_sitesearch=" + gsp.one("//HN/@U"))
                        .titles())
                .containsExactly("a/1", "a/2", "a/3", "a/deeper/1");
    }

    @Test
    void saysNothingOfAFolderWithOnlyTwoHitsThatTheSearcherMayRead() throws IOException {
        putInOrder("a/1", "a/2");
        served.kit
                .appliance()
                .put(Document.builder("http://example.com/a/secret", Access.SECURE)
                        .text("note")
                        .build());

        Gsp gsp = Gsp.search(client, "q=note&filter=1");

        assertThat(gsp.all("//R[@L='2']/T")).containsExactly("a/2");
        assertThat(gsp.all("//HN | //FI")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "filter=1, 2",
        "filter=s, 2",
        "client=main, 2",
        "client=main&filter=0, 3",
        "client=main&filter=p, 3",
        "num=10, 3",
        "filter=1&sitesearch=example.com, 3",
        "filter=1&sort=date, 3"
    })
    void appliesAsTheParametersSay(String parameters, int hits) throws IOException {
        putInOrder("a/1", "a/2", "a/3");

        assertThat(Gsp.search(client, "q=note&" + parameters).titles()).hasSize(hits);
    }

    @Test
    void pagesNeitherRepeatNorSkipAHit() throws IOException {
        Random random = new Random(22);
        String[] paths = IntStream.range(0, 300)
                .mapToObj(number -> random.nextInt(1 + number / 15) + "/" + number)
                .toArray(String[]::new);
        putInOrder(paths);
        List<String> expected = Gsp.search(client, "q=note&num=1000").titles().stream()
                .collect(groupingBy(path -> path.substring(0, path.indexOf('/'))))
                .values()
                .stream()
                .flatMap(folder -> folder.stream().limit(2))
                .toList();

        List<String> paged = new ArrayList<>();
        List<String> next = List.of("/search?output=xml&q=note&filter=1&num=3");
        while (!next.isEmpty()) {
            Gsp page = Gsp.of(client.get(next.get(0)));
            paged.addAll(page.titles());
            next = page.all("//NU");
        }

        assertThat(paged).hasSizeGreaterThan(20).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void givesTheLastPageForAStartPastWhatIsListed() throws IOException {
        putInOrder("a/1", "a/2", "a/3", "a/4", "a/5", "a/6", "b/1");

        assertThat(Gsp.search(client, "q=note&filter=1&num=2&start=4").titles()).containsExactly("b/1");
    }

    /** Each ranks below those before it, as its text is longer. */
    private void putInOrder(String... paths) {
        served.kit
                .appliance()
                .put(IntStream.range(0, paths.length)
                        .mapToObj(rank -> Document.builder("http://example.com/" + paths[rank], Access.PUBLIC)
                                .title(paths[rank])
                                .text("note" + " filler".repeat(5 * rank))
                                .build())
                        .toList());
    }
}
