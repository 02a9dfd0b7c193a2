package dev.latchkey.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A folder of queries with their right answers, and of the documents or the site that they ask about. See {@code docs/ranking.md}. */
record JudgedSet(Path folder) {
    static final int DEPTH = 10;

    record Text(String id, String title, String body) {}

    /** A manual below Debian's documentation, without the pages from which the judgments were taken. */
    record Manual(String path, String withheld) {}

    /** A question with the id of the paragraph that answers it, and the words of the answer. */
    record Question(String text, String paragraph, String answer) {}

    static List<JudgedSet> all() throws IOException {
        String sets = System.getProperty("relevance.sets", "");
        if (sets.isEmpty()) {
            throw new IllegalArgumentException("Set RELEVANCE_SETS to a folder of judged sets: see docs/ranking.md");
        }
        try (Stream<Path> folders = Files.list(Path.of(sets))) {
            return folders.sorted().map(JudgedSet::new).toList();
        }
    }

    static String format(double score) {
        return String.format(Locale.ROOT, "%.3f", score);
    }

    /** Its name ends in the code, unless that is English. */
    String language() {
        return name().matches(".*-[a-z]{2}") ? name().substring(name().length() - 2) : "en";
    }

    String name() {
        return String.valueOf(folder.getFileName());
    }

    Optional<Manual> manual() throws IOException {
        return Files.exists(folder.resolve("site.tsv"))
                ? rowsOf("site.tsv").stream().findFirst().map(row -> new Manual(row.get(0), row.get(1)))
                : Optional.empty();
    }

    List<Text> texts() throws IOException {
        return rowsOf("documents.tsv").stream()
                .map(row -> new Text(row.get(0), row.get(1), row.get(2)))
                .toList();
    }

    /** The mean nDCG of an engine. */
    double score(Function<String, List<String>> engine) throws IOException {
        return reportedQueries().stream()
                .mapToDouble(query ->
                        ndcg(engine.apply(query.get(0)), Set.of(query.get(1).split(" ", -1))))
                .average()
                .orElseThrow();
    }

    /** None unless its queries come with answers. */
    List<Question> questions() throws IOException {
        return reportedQueries().stream()
                .filter(row -> row.size() > 2 && !row.get(2).isEmpty())
                .map(row -> new Question(row.get(0), row.get(1), row.get(2)))
                .toList();
    }

    /** The second query and every other one after it. The weights were chosen on the rest. */
    private List<List<String>> reportedQueries() throws IOException {
        List<List<String>> queries = rowsOf("queries.tsv");
        return IntStream.iterate(1, line -> line < queries.size(), line -> line + 2)
                .mapToObj(queries::get)
                .toList();
    }

    private static double ndcg(List<String> found, Set<String> right) {
        double reached = IntStream.range(0, Math.min(DEPTH, found.size()))
                .filter(place -> right.contains(found.get(place)))
                .mapToDouble(JudgedSet::discount)
                .sum();
        return reached
                / IntStream.range(0, Math.min(DEPTH, right.size()))
                        .mapToDouble(JudgedSet::discount)
                        .sum();
    }

    private static double discount(int place) {
        return 1 / Math.log(place + 2.0);
    }

    private List<List<String>> rowsOf(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .map(line -> List.of(line.split("\t", -1)))
                .toList();
    }
}
