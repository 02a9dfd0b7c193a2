package dev.latchkey.document.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassageCutterTest {
    private static final String SENTENCE = "This sentence has forty characters here. ";

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\n\n", "\r\n", "\r\n\r\n", "\n \n\t"})
    void eachParagraphIsAPassage(String separator) {
        List<String> paragraphs = Stream.of(10, 20, 12)
                .map(count -> SENTENCE.repeat(count).strip())
                .toList();

        assertThat(cut(String.join(separator, paragraphs), 1_500)).isEqualTo(paragraphs);
    }

    @Test
    void shortParagraphsAndWrappedLinesStayTogether() {
        String wrapped = "a line that goes on and\n".repeat(30) + "ends.";

        assertThat(cut("One.\n\nTwo.\n\nThree.", 1_500)).hasSize(1);
        assertThat(cut(wrapped + "\n\n" + wrapped, 1_500)).containsExactly(wrapped, wrapped);
    }

    @Test
    void aLongParagraphIsCutBetweenSentencesAndLeavesNoScrap() {
        assertThat(cut(SENTENCE.repeat(38), 1_500))
                .hasSize(2)
                .allSatisfy(passage ->
                        assertThat(passage).startsWith("This").endsWith("here.").hasSizeGreaterThan(500));
    }

    @Test
    void noPassageCrossesASectionOrIsOnlyTheHeadingOfOthers() {
        Optional<Section.Place> second = Optional.of(Section.Place.page(2));
        Document document = Document.builder("docs://a/", Access.PUBLIC)
                .text(
                        "Intro\nGuide\nLeave\nAsk.\nEnd",
                        List.of(
                                new Section(6, 11, List.of("Guide"), Optional.empty()),
                                new Section(12, 22, List.of("Guide", "Leave"), second)))
                .build();

        assertThat(PassageCutter.cut(document, 1_500))
                .containsExactly(
                        new Section(0, 5, List.of(), Optional.empty()),
                        new Section(12, 22, List.of("Guide", "Leave"), second),
                        new Section(23, 26, List.of(), Optional.empty()));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void anyTextIsCutWithinTheLimitAndLosesNoCharacter(long seed) {
        Random random = new Random(seed);
        List<String> pieces = List.of("word ", "End. ", "\n", "\r\n\r\n", "😀", "文。", "x", " ");
        String text = Stream.generate(
                        () -> pieces.get(random.nextInt(pieces.size())).repeat(random.nextInt(8) == 0 ? 300 : 1))
                .limit(400)
                .collect(joining());
        int maxLength = 100 + random.nextInt(400);

        List<String> passages = cut(text, maxLength);

        assertThat(passages)
                .allSatisfy(passage -> assertThat(passage)
                        .hasSizeBetween(1, maxLength)
                        .isEqualTo(new String(passage.strip().getBytes(UTF_8), UTF_8)));
        assertThat(String.join("", passages)).isEqualToIgnoringWhitespace(text);
    }

    private static List<String> cut(String text, int maxLength) {
        return PassageCutter.cut(
                        Document.builder("docs://a/", Access.PUBLIC).text(text).build(), maxLength)
                .stream()
                .map(passage -> text.substring(passage.start(), passage.end()))
                .toList();
    }
}
