package dev.latchkey.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {
    static Stream<Arguments> cases() throws IOException {
        try (InputStream table = ConformanceTest.class.getResourceAsStream("url-patterns.tsv")) {
            return new String(table.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .skip(1)
                    .map(line -> Arguments.of((Object[]) line.split("\t", -1)));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void behavesAsGoogleDescribes(String patterns, String url, String expected, String why) {
        String text = patterns.replace(" | ", "\n");
        if (expected.equals("invalid")) {
            assertThatThrownBy(() -> PatternList.parse(text), "%s", why).isInstanceOf(InvalidPatternException.class);
        } else {
            assertThat(PatternList.parse(text).matches(url)).as(why).isEqualTo(expected.equals("match"));
        }
    }
}
