package dev.latchkey.serve.frontend;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.spi.Keywords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The GSA's format for query expansion. Each line is one of these. Immutable.
 *
 * <pre>
 * pto = paid time off
 * laptop &gt; notebook
 * {car, auto, motor car}
 * </pre>
 */
public final class SynonymFile {
    private static final int MAX_SET = 32;

    private static final Pattern SET = Pattern.compile("\\{(.*)}");
    private static final Pattern PAIR = Pattern.compile("([^=>]*)(=?>|=)([^=>]*)");
    private static final Pattern NOT_IN_A_TERM = Pattern.compile("[,;{}=<>]|\\s#");

    /** A word or phrase, and those that it finds too. */
    private record Expansion(String typed, List<String> alsoFound) {}

    private final List<Expansion> expansions;

    private SynonymFile(List<Expansion> expansions) {
        this.expansions = expansions;
    }

    /**
     * The synonyms in a file.
     *
     * @throws IOException if the file cannot be read, or is neither UTF-8 nor marked with its encoding
     * @throws IllegalArgumentException with the line and cause, for a line of another form
     */
    public static SynonymFile read(Path file) throws IOException {
        return EntryLines.readStrictly(file, SynonymFile::parse);
    }

    /** The same for a text. Each line of another form is left out, and {@code faults} is told its number and why. */
    public static SynonymFile parse(String text, Consumer<String> faults) {
        return new SynonymFile(EntryLines.parse(EntryLines.of(text), SynonymFile::expansionsIn, faults).stream()
                .flatMap(List::stream)
                .toList());
    }

    /** The same synonyms, but that these words are never expanded, as the GSA's blacklist has it. */
    public SynonymFile neverExpanding(Collection<String> words) {
        Set<List<String>> blacklist = words.stream().map(Keywords::askedFor).collect(toSet());
        return new SynonymFile(expansions.stream()
                .filter(expansion -> !blacklist.contains(Keywords.keysOf(expansion.typed())))
                .toList());
    }

    /** A profile with these synonyms. The format writes a hyphen as a space, so a term is also known with hyphens for its spaces. */
    public RankingProfile toProfile() {
        RankingProfile.Builder profile = RankingProfile.builder();
        for (Expansion expansion : expansions) {
            String[] others = expansion.alsoFound().toArray(String[]::new);
            profile.expand(expansion.typed(), others).expand(expansion.typed().replace(' ', '-'), others);
        }
        return profile.build();
    }

    private static Optional<List<Expansion>> expansionsIn(String written) {
        // A spreadsheet adds quotation marks, and empty cells at the end.
        String line = ListText.strip(StringUtils.stripEnd(written.replace("\"", ""), ",;\t "));
        if (!ListText.isEntry(line)) {
            return Optional.empty();
        }
        Matcher set = SET.matcher(line);
        if (set.matches()) {
            return Optional.of(bothWays(Stream.of(set.group(1).split("[,;\t]", -1))
                    .map(SynonymFile::term)
                    .toList()));
        }
        Matcher pair = PAIR.matcher(line);
        if (!pair.matches()) {
            throw new IllegalArgumentException(
                    "synonyms are written as a = b, a > b or {a, b, c}, with one of these on a line");
        }
        String left = term(pair.group(1));
        String right = term(pair.group(3));
        return Optional.of(
                pair.group(2).equals("=")
                        ? bothWays(List.of(left, right))
                        : List.of(new Expansion(left, List.of(right))));
    }

    private static List<Expansion> bothWays(List<String> terms) {
        if (terms.size() > MAX_SET) {
            throw new IllegalArgumentException("a set has at most " + MAX_SET + " terms");
        }
        return terms.stream()
                .map(typed -> new Expansion(
                        typed,
                        terms.stream().filter(other -> !other.equals(typed)).toList()))
                .toList();
    }

    private static String term(String written) {
        String term = ListText.strip(written).replaceAll("\\h+", " ");
        if (NOT_IN_A_TERM.matcher(term).find()) {
            throw new IllegalArgumentException(
                    '"' + term + "\" is not one term: write several as {a, b, c}, and a comment on a line of its own");
        }
        if (Keywords.keysOf(term).size() > RankingProfile.MAX_SYNONYM_WORDS) {
            throw new IllegalArgumentException("a term has at most " + RankingProfile.MAX_SYNONYM_WORDS + " words");
        }
        return term;
    }
}
