package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.embed.EmbeddingOptions;
import dev.latchkey.fixture.TopicEmbedder;
import dev.latchkey.search.SearchResults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class EmbedderFailuresTest extends SearchFixture {
    private static final Identity ANN = Identity.user("ann");
    private static final String[] TOPICS = {"car automobile vehicle", "printer toner"};

    private volatile boolean down;

    @Test
    void whileItIsDownSearchesGoByWordsAndSaySoAndAfterwardsItCatchesUp() {
        restart(Appliance.builder().embedder(new TopicEmbedder(TOPICS) {
            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                failIfDown();
                return super.embed(passages);
            }

            @Override
            public float[] embedQuery(String query) throws IOException {
                failIfDown();
                return super.embedQuery(query);
            }
        }));
        down = true;
        appliance.put(page("a", "vehicle"), page("b", "toner"));

        assertThatThrownBy(appliance::awaitEmbeddings)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("no route");
        assertThat(appliance.embeddingStatus().orElseThrow().backlog()).isEqualTo(2);
        assertThat(appliance.embeddingStatus().orElseThrow().failure().orElseThrow())
                .contains("no route");
        assertThat(find("vehicle")).containsExactly("a");
        assertThat(appliance.search("vehicle", ANN).degraded()).isTrue();
        assertThat(appliance.passages("vehicle", ANN, 5).degraded()).isTrue();

        down = false;
        appliance.awaitEmbeddings();

        assertThat(find("automobile")).containsExactly("a");
        assertThat(appliance.search("vehicle", ANN).degraded()).isFalse();
        assertThat(appliance.embeddingStatus().orElseThrow().failure()).isEmpty();
    }

    @Test
    void aPassageThatItRefusesOrGivesABadVectorCostsOneDocument() {
        restart(Appliance.builder().embedder(new TopicEmbedder(TOPICS) {
            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                if (String.join(" ", passages).contains("refused")) {
                    throw new IllegalStateException("Not this one");
                }
                return String.join(" ", passages).contains("odd")
                        ? passages.stream()
                                .map(passage -> new float[] {Float.NaN, 1})
                                .toList()
                        : super.embed(passages);
            }
        }));
        appliance.put(page("a", "refused car"), page("b", "odd car"), page("c", "vehicle"));

        assertThatThrownBy(appliance::awaitEmbeddings).hasMessageContaining(SITE + "a was not embedded");
        assertThat(appliance.embeddingStatus().orElseThrow().backlog()).isEqualTo(2);
        assertThat(find("automobile")).containsExactly("c");
    }

    @Test
    void aSearchWaitsForItNoLongerThanTheTimeOut() {
        restart(Appliance.builder().modelTimeout(Duration.ofMillis(20)).embedder(new TopicEmbedder(TOPICS) {
            @Override
            public float[] embedQuery(String query) throws IOException {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
                throw new IOException("Interrupted");
            }
        }));
        appliance.put(page("a", "vehicle"));

        SearchResults results = appliance.search("vehicle", ANN);

        assertThat(names(results)).containsExactly("a");
        assertThat(results.degraded()).isTrue();
    }

    @Test
    void erasedTextIsSentNoFurther() {
        TopicEmbedder erasing = new TopicEmbedder(TOPICS) {
            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                appliance.erase(SITE + "a");
                return super.embed(passages);
            }
        };
        restart(Appliance.builder()
                .embedder(erasing, EmbeddingOptions.defaults().batchSize(1)));

        appliance.put(page("a", "One car. ".repeat(50) + "\n\n" + "Two cars. ".repeat(50)));
        appliance.awaitEmbeddings();

        assertThat(erasing.embedded()).hasSize(1);
    }

    @Test
    void closingStopsOneThatSwallowsTheInterrupt() throws InterruptedException {
        Semaphore calls = new Semaphore(0);
        restart(Appliance.builder().embedder(new TopicEmbedder(TOPICS) {
            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                calls.release();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    throw new IOException(e);
                }
                return List.of();
            }
        }));
        appliance.put(page("a", "car"));
        calls.acquire();

        appliance.close();

        assertThat(calls.availablePermits()).isZero();
    }

    @Test
    void otherDimensionsUnderTheSameNameAreReported() {
        restart(Appliance.builder().embedder(new TopicEmbedder(TOPICS) {
            @Override
            public List<float[]> embed(List<String> passages) throws IOException {
                return super.embed(passages).stream()
                        .map(vector -> down ? Arrays.copyOf(vector, 3) : vector)
                        .toList();
            }

            @Override
            public float[] embedQuery(String query) throws IOException {
                return embed(List.of(query)).get(0);
            }
        }));
        appliance.put(page("a", "car"));
        appliance.awaitEmbeddings();
        down = true;
        appliance.put(page("b", "vehicle"));

        assertThatThrownBy(appliance::awaitEmbeddings).hasMessageContaining("give the embedder a new name");
        assertThat(appliance.search("car", ANN).degraded()).isTrue();
    }

    private void failIfDown() throws IOException {
        if (down) {
            throw new IOException("no route");
        }
    }
}
