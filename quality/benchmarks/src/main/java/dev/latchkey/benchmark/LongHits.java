package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import java.nio.file.Path;

/** Searches ten long documents and ten short ones, for words that stand near their ends. */
final class LongHits {
    private static final int HITS = 10;
    private static final int LONG_TEXT = 2_400_000;
    private static final int SHORT_TEXT = 2_000;
    private static final int WARM_UPS = 2_000;
    private static final int SEARCHES_PER_RUN = 100;
    private static final int WORDS_AFTER = 50;

    /** One word is nowhere else, and the other is the commonest. */
    private static final String QUERY = "needle " + Words.ofRank(1);

    private LongHits() {}

    static void run(Bench bench) throws Exception {
        try (Appliance longTexts = fill(bench.empty("long"), LONG_TEXT);
                Appliance shortTexts = fill(bench.empty("short"), SHORT_TEXT)) {
            Bench.race(WARM_UPS, () -> search(longTexts), () -> search(shortTexts));
            Bench.Race race =
                    Bench.race(SEARCHES_PER_RUN * bench.runs(), () -> search(longTexts), () -> search(shortTexts));
            Bench.print(
                    "Ten hits on texts of 2.4 MB: times as long",
                    race.ours(),
                    "texts of 2 KB " + race.other(),
                    race.ours().median() / race.other().median(),
                    Target.atMost(3));
        }
    }

    private static Appliance fill(Path folder, int length) {
        Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(folder)).build();
        Words words = new Words(6);
        appliance.update(changes -> {
            for (int number = 0; number < HITS; number++) {
                StringBuilder text = new StringBuilder();
                while (text.length() < length) {
                    text.append(words.next(10)).append(' ');
                }
                changes.put(Document.builder("docs://texts/" + number, Access.PUBLIC)
                        .language("en")
                        .text(text + QUERY + ' ' + words.next(WORDS_AFTER))
                        .build());
            }
        });
        return appliance;
    }

    private static double search(Appliance appliance) throws Exception {
        return Bench.time(() -> Bench.require(
                appliance.search(QUERY, Identity.anonymous()).hits().stream()
                        .filter(hit -> hit.snippet().html().contains("<b>needle</b>"))
                        .count(),
                (long) HITS,
                "snippets"));
    }
}
