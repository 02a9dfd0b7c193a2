package dev.latchkey.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.compatibility.Compatibility.Break;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that the check can fail. The nested types stand for today's API, and each line for a release's dump. */
public class CompatibilityTest {
    private static final List<Break> SIZE_IS_GONE = List.of(new Break("Shelf.size", "gone"));

    public record Shelf(List<String> titles) {
        public static final int MAX = 10;

        public static int count(String[] titles) {
            return titles.length;
        }

        public void save() throws IOException {}

        void sort() {}
    }

    public interface Reader {
        void read(String title);

        default void rest() {}
    }

    interface Hidden {}

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            type removed        | Desk         | Desk#size () -> int
            type hidden         | Hidden       | Hidden interface
            other kind          | Shelf        | Shelf interface
            made final          | Shelf        | Shelf extensible
            supertype dropped   | Shelf        | Shelf extends java.lang.AutoCloseable
            method removed      | Shelf.size   | Shelf#size () -> int
            method hidden       | Shelf.sort   | Shelf#sort () -> void
            new exception       | Shelf.save   | Shelf#save () -> void
            varargs dropped     | Shelf.count  | Shelf#count static (java.lang.String...) -> int
            type argument       | Shelf.titles | Shelf#titles () -> java.util.List<java.net.URI>
            no longer static    | Shelf.titles | Shelf#titles static () -> java.util.List<java.lang.String>
            new parameter       | Shelf.new    | Shelf#new ()
            field's type        | Shelf.MAX    | Shelf#MAX static long
            new abstract method | Reader.read  | Reader interface
            """)
    void findsABreak(String change, String name, String released) {
        assertThat(breaksOf(released)).extracting(Break::name).containsExactly("CompatibilityTest." + name);
    }

    @Test
    void newMembersAndNewDefaultsAreNoBreaks() {
        assertThat(breaksOf(
                        "Shelf class",
                        "Shelf#new (java.util.List<java.lang.String>)",
                        "Shelf#MAX static int",
                        "Shelf#save () -> void throws java.io.IOException",
                        "Reader extensible",
                        "Reader#read abstract (java.lang.String)",
                        "Reader#rest abstract ()"))
                .isEmpty();
    }

    @Test
    void aBreakMustBeAccepted() {
        assertThat(Compatibility.violations(SIZE_IS_GONE, List.of(), "`Shelf.size` is gone"))
                .containsExactly("Shelf.size is broken; gone");
    }

    @Test
    void anAcceptedBreakMustBeInTheChangelog() {
        assertThat(Compatibility.violations(SIZE_IS_GONE, List.of("Shelf.size"), "`Shelf.size()` is gone"))
                .isEmpty();
        assertThat(Compatibility.violations(SIZE_IS_GONE, List.of("Shelf.size"), "`Shelf.sizeOf` is gone"))
                .containsExactly("Shelf.size is accepted, but the changelog does not name it in backticks");
    }

    @Test
    void whatIsNotBrokenCannotBeAccepted() {
        assertThat(Compatibility.violations(List.of(), List.of("Shelf.size"), "`Shelf.size` is gone"))
                .containsExactly("Shelf.size is accepted, but is not broken");
    }

    private static List<Break> breaksOf(String... released) {
        return Compatibility.breaksOf(Stream.of(released)
                .map(line -> Signature.parse(CompatibilityTest.class.getName() + '$' + line))
                .toList());
    }
}
