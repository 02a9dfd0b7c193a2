package dev.latchkey.query;

import static dev.latchkey.query.Query.allOf;
import static dev.latchkey.query.Query.anyOf;
import static dev.latchkey.query.Query.not;
import static dev.latchkey.query.Query.parse;
import static dev.latchkey.query.Query.phrase;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;

class QueryParserTest {
    private static final Query A = phrase("a");
    private static final Query B = phrase("b");
    private static final Query C = phrase("c");

    @Test
    void orBindsTighterThanAnd() {
        assertThat(parse("a b OR c")).isEqualTo(allOf(A, anyOf(B, C)));
        assertThat(parse("a OR b OR c")).isEqualTo(anyOf(A, B, C));
        assertThat(parse("a or b")).isEqualTo(allOf(A, phrase("or"), B));
    }

    @Test
    void anOrThatJoinsNothingIsDropped() {
        assertThat(parse("OR a OR")).isEqualTo(A);
        assertThat(parse("a OR -b")).isEqualTo(allOf(A, not(B)));
        assertThat(parse("OR")).isEqualTo(phrase("OR"));
        assertThat(parse("a \"OR\" b")).isEqualTo(allOf(A, phrase("OR"), B));
    }

    @Test
    void anAndInCapitalsOnlySaysWhatIsImplied() {
        assertThat(parse("a AND b OR c")).isEqualTo(allOf(A, anyOf(B, C)));
        assertThat(parse("a AND -b")).isEqualTo(allOf(A, not(B)));
        assertThat(parse("AND")).isEqualTo(phrase("AND"));
        assertThat(parse("a \"AND\" and")).isEqualTo(allOf(A, phrase("AND"), phrase("and")));
    }

    @Test
    void quotesOfAnyKindMakeAPhraseEvenUnclosed() {
        assertThat(parse("“a b” c")).isEqualTo(allOf(phrase("a b"), C));
        assertThat(parse("c \"a b")).isEqualTo(allOf(C, phrase("a b")));
    }

    @Test
    void minusExcludesOnlyAtTheStartOfAWord() {
        assertThat(parse("a\u00A0-b -\"b c\"")).isEqualTo(allOf(A, not(B), not(phrase("b c"))));
        assertThat(parse("a-b")).isEqualTo(phrase("a-b"));
        assertThat(parse("a - b")).isEqualTo(allOf(A, phrase("-"), B));
        assertThat(parse("a --force")).isEqualTo(allOf(A, phrase("--force")));
    }

    @Test
    @Timeout(value = 20, threadMode = ThreadMode.SEPARATE_THREAD)
    void aLongRunOfDotsThatIsNoRangeIsReadAtOnce() {
        String name = "a:" + ".".repeat(500_000) + ":";

        assertThat(parse("inmeta:" + name)).isEqualTo(Query.hasMetadata(name));
    }

    @Test
    void aQueryThatAsksForNothingMatchesNothing() {
        assertThat(parse(" ")).isEqualTo(anyOf());
        assertThat(parse("-a")).isEqualTo(anyOf());
    }

    @Test
    void aBarIsAnOrAlsoBetweenOperatorsInBrackets() {
        assertThat(parse("a | b")).isEqualTo(anyOf(A, B));
        assertThat(parse("a ( site:b.example | site:c.example )"))
                .isEqualTo(allOf(A, anyOf(Query.site("b.example"), Query.site("c.example"))));
    }

    @Test
    void aRangeOfDaysMayBeInJulianDayNumbers() {
        Query days = Query.dated(Range.between(LocalDate.of(2015, 1, 1), LocalDate.of(2015, 1, 5)));

        assertThat(parse("daterange:2457024-2457028")).isEqualTo(days);
        assertThat(parse("daterange:2457024..2457028")).isEqualTo(days);
    }

    @Test
    void aRangeOfNumbersMayHaveCurrencySigns() {
        assertThat(parse("inmeta:price:$5..$10")).isEqualTo(Query.metadataNumber("price", Range.between(5.0, 10.0)));
    }

    @Test
    void aLinksTargetNeedsNoScheme() {
        assertThat(parse("link:example.com/a"))
                .isEqualTo(anyOf(Query.linkingTo("http://example.com/a"), Query.linkingTo("https://example.com/a")));
    }
}
