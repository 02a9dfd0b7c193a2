package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.source.Change;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Markup that would fill the heap, were there enough of it. */
class OddFeedsTest {
    private static final String START = "<gsafeed><header><datasource>a</datasource><feedtype>full</feedtype></header>"
            + "<group><record url='http://example.com/' action='delete'>";
    private static final String END = "</record></group></gsafeed>";
    private static final int TOO_LONG = 11_000_000;

    @ParameterizedTest
    @ValueSource(
            strings = {
                START + "<",
                START + "<a ",
                START + "<a b='",
                START + "<?",
                START + "&",
                START + "<!--",
                "<!DOCTYPE a SYSTEM '"
            })
    void refusesEndlessMarkup(String start) {
        assertThatIOException()
                .isThrownBy(() -> read(start + "a".repeat(TOO_LONG)))
                .withMessageContaining("markup of more than 10 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<n%d/>", "<a n%d=''/>", "<a xmlns:n%d='b'/>", "<?n%d?>", "&n%d;"})
    void refusesEverNewNames(String markup) {
        String names = IntStream.range(0, 20_000).mapToObj(markup::formatted).collect(Collectors.joining());

        assertThatIOException()
                .isThrownBy(() -> read(START + names + END))
                .withMessageContaining("different XML names");
    }

    @ParameterizedTest
    @CsvSource({"<content>b&nbsp;, </content>", "<content><![CDATA[, ]]></content>"})
    void skipsTextOfAnyLength(String before, String after) throws IOException {
        assertThat(read(START + before + "a".repeat(TOO_LONG) + after + END))
                .containsExactly(new Change.Delete(Url.of("http://example.com/")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"&lt;p&gt;a&amp;b", "&#x41;", "A", "\r\n", "é"})
    void longTextIsNoMarkup(String piece) throws IOException {
        assertThat(read(START + "<content>" + piece.repeat(TOO_LONG / piece.length()) + "</content>" + END))
                .hasSize(1);
    }

    private static List<Change> read(String feed) throws IOException {
        List<Change> changes = new ArrayList<>();
        XmlFeedParser.create()
                .open(new ByteArrayInputStream(feed.getBytes(UTF_8)), Optional.empty())
                .readInto(changes::add);
        return changes;
    }
}
