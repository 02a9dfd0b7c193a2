package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.source.Change;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Other people's feeds, in a folder whose {@code index.tsv} says what each holds. They are not ours to ship. */
@EnabledIfSystemProperty(named = "feeds.corpus", matches = ".+")
class FeedCorpusTest {
    static Stream<Map<String, String>> rows() throws IOException {
        List<String[]> table = Files.readAllLines(inCorpus("index.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .toList();
        String[] names = table.get(0);
        return table.stream()
                .skip(1)
                .map(row -> IntStream.range(0, names.length)
                        .boxed()
                        .collect(Collectors.toMap(column -> names[column], column -> row[column])));
    }

    @ParameterizedTest
    @MethodSource("rows")
    void holdsWhatTheIndexSays(Map<String, String> row) throws IOException {
        String file = Files.readString(inCorpus(row.get("file")), ISO_8859_1);
        byte[] feed = (row.get("file").endsWith(".multipart")
                        ? file.substring(file.indexOf("<?xml"), file.lastIndexOf("--<<--"))
                        : file)
                .getBytes(ISO_8859_1);

        List<Change> changes = Feeds.parse(new ByteArrayInputStream(feed));

        assertThat(changes).noneMatch(Change.Rejected.class::isInstance);
        assertThat(changes)
                .filteredOn(change ->
                        change instanceof Item || change instanceof Change.Crawl || change instanceof Change.Delete)
                .hasSize(Integer.parseInt(row.get("records")));
        assertThat(changes).filteredOn(Change.PutAcl.class::isInstance).hasSize(Integer.parseInt(row.get("acls")));
        assertThat(changes)
                .filteredOn(Change.PutGroup.class::isInstance)
                .hasSize(Integer.parseInt(row.get("memberships")));
        if (row.get("root").equals("gsafeed")) {
            assertThat(XmlFeedParser.create()
                            .open(new ByteArrayInputStream(feed), Optional.empty())
                            .header())
                    .isEqualTo(new FeedHeader(row.get("datasource"), FeedTypes.read(row.get("feedtype"))));
        }
    }

    private static Path inCorpus(String name) {
        return Path.of(System.getProperty("feeds.corpus"), name);
    }
}
