package dev.latchkey.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CookieJarTest {
    private static final String PAGE = "https://www.example.com/docs/a";

    private final CookieJar jar = new CookieJar();

    @Test
    void sendsACookieOnlyWhereItBelongsAndTheLongestPathFirst() {
        jar.keep(PAGE, List.of("all=1; Path=/", "docs=2", "tls=3; Path=/; Secure", "foreign=4; Domain=example.org"));

        assertThat(jar.headerFor(PAGE)).contains("docs=2; all=1; tls=3");
        assertThat(jar.headerFor("http://www.example.com/")).contains("all=1");
        assertThat(jar.headerFor("https://example.org/docs/a")).isEmpty();
    }

    @Test
    void aLaterCookieReplacesOrDeletesAnEarlierOne() {
        jar.keep(PAGE, List.of("a=1", "b=1", "a=2", "b=; Max-Age=0"));

        assertThat(jar.headerFor(PAGE)).contains("a=2");
    }

    @Test
    void dropsHugeCookiesAndTheOldestOfTooMany() {
        jar.keep(PAGE, IntStream.range(0, 1_000).mapToObj("c%d=1"::formatted).toList());
        jar.keep(PAGE, List.of("huge=" + "x".repeat(10_000)));

        assertThat(jar.headerFor(PAGE).orElseThrow().split("; ", -1))
                .hasSize(300)
                .endsWith("c999=1");
    }
}
