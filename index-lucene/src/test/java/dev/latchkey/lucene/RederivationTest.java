package dev.latchkey.lucene;

import static dev.latchkey.lucene.Indexes.find;
import static dev.latchkey.lucene.Indexes.list;
import static dev.latchkey.lucene.Indexes.url;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RederivationTest {
    private static final Identity ANN = Identity.user("ann");
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();

    @TempDir
    Path folder;

    @Test
    void anApplianceReindexesUnderAnotherAnalyzerUnlessThatIsRefused() throws InterruptedException {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            appliance.put(page("a", FOR_ANN).text("Die Rechnungen").build());
        }

        try (Analyzer german = new GermanAnalyzer()) {
            assertThatThrownBy(() -> LuceneIndex.builder()
                            .analyzer(german)
                            .refuseOtherAnalyzer()
                            .open(folder))
                    .hasMessageContaining("another analyzer");
            try (Appliance appliance = Appliance.builder()
                    .index(LuceneIndex.builder().analyzer(german).open(folder))
                    .build()) {
                appliance.awaitReindexing();

                assertThat(appliance.search("Rechnung", ANN).hits()).hasSize(1);
            }
        }
    }

    @Test
    void anotherAnalyzerOutdatesEachRecordUntilItIsDerivedAgain() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            index.put(page("a", FOR_ANN).text("Die Häuser der Stadt").build());
            index.put(page("b", "Alte Häuser"));
        }

        try (Analyzer german = new GermanAnalyzer();
                LuceneIndex index = LuceneIndex.builder().analyzer(german).open(folder)) {
            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).containsExactly("a", "b");

            index.write(new IndexChange.Rederive(url("a")));
            index.put(page("c", "Neue Häuser"));
            index.commit();

            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).containsExactly("b");
            assertThat(find(index, "Haus", ANN)).containsExactly("a", "c");
            assertThat(find(index, "Haus", Identity.anonymous())).containsExactly("c");
        }

        try (LuceneIndex index = LuceneIndex.open(folder)) {
            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).containsExactly("a", "c");
        }
    }

    @Test
    void rederivingUndoesNoWriteThatRacesWithIt() throws IOException {
        List<String> names =
                IntStream.range(0, 600).mapToObj(number -> "p" + number).toList();
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (String name : names) {
                index.put(page(name, "old"));
            }
            CyclicBarrier together = new CyclicBarrier(2);
            index.commit();
            CompletableFuture<Void> rederiving = CompletableFuture.runAsync(
                    () -> names.forEach(name -> writeWith(together, index, new IndexChange.Rederive(url(name)))));

            for (int number = 0; number < names.size(); number++) {
                Url url = url(names.get(number));
                IndexChange change = number % 2 == 0
                        ? new IndexChange.Remove(url, Part.DOCUMENT)
                        : new IndexChange.PutAcl(Source.HOST, url, FOR_ANN);
                writeWith(together, index, change);
            }
            rederiving.join();
            index.commit();

            assertThat(find(index, "old", Identity.anonymous())).isEmpty();
            assertThat(find(index, "old", ANN)).hasSize(names.size() / 2);
        }
    }

    private static void writeWith(CyclicBarrier together, LuceneIndex index, IndexChange change) {
        try {
            together.await();
            index.write(change);
        } catch (IOException | InterruptedException | BrokenBarrierException e) {
            throw new IllegalStateException(e);
        }
    }
}
