package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.source.Connector;
import dev.latchkey.source.ConnectorSchedule;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import dev.latchkey.testing.MapSink;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Sources of many batches, which are written in the background. */
class LargeSourceTest {
    private static final int ITEMS = 3_500;

    private final Connector all = (checkpoint, out) -> {
        for (int number = checkpoint.map(Integer::parseInt).orElse(0); number < ITEMS; number++) {
            out.emit(item(number, "first"));
            out.checkpoint(String.valueOf(number + 1));
        }
    };

    @Test
    void theLastWordOnADocumentStandsWhicheverBatchItIsIn() {
        MapSink sink = new MapSink();
        try (Crawler crawler = open(sink, (checkpoint, out) -> {
            for (int number = 0; number < ITEMS; number++) {
                out.emit(item(number, "first"));
                if (number % 1_100 == 1_099) {
                    out.emit(item(number - 101, "second"));
                    out.delete(urlOf(number - 102));
                }
            }
        })) {
            crawler.sources().sync("it");
        }

        assertThat(sink.paths()).hasSize(ITEMS - 3).doesNotContain("/997", "/2097", "/3197");
        assertThat(sink.get(urlOf(998)).text()).isEqualTo("second");
        assertThat(sink.get(urlOf(3_198)).text()).isEqualTo("second");
    }

    @Test
    void aDocumentThatTheIndexRefusesIsReportedAndCostsNoOther() {
        MapSink sink = new MapSink() {
            @Override
            public synchronized void put(Document document) throws IOException {
                if (document.url().toString().equals(urlOf(500))) {
                    throw new IllegalArgumentException("too odd");
                }
                super.put(document);
            }
        };
        try (Crawler crawler = open(sink, all)) {
            assertThat(crawler.sources().sync("it").rejections())
                    .map(PassReport.Rejection::url)
                    .containsExactly(urlOf(500));
        }

        assertThat(sink.paths()).hasSize(ITEMS - 1);
    }

    @Test
    void aFailureOfTheIndexEndsThePassAndNoCheckpointSkipsWhatWasLost() {
        AtomicBoolean full = new AtomicBoolean(true);
        MapSink sink = new MapSink() {
            @Override
            public synchronized void put(Document document) throws IOException {
                if (document.url().toString().equals(urlOf(1_500)) && full.getAndSet(false)) {
                    throw new IOException("the disk is full");
                }
                super.put(document);
            }
        };
        try (Crawler crawler = open(sink, all)) {
            assertThatThrownBy(() -> crawler.sources().sync("it"))
                    .isInstanceOf(CrawlException.class)
                    .hasMessageContaining("the disk is full");
            assertThat(crawler.sources().sync("it").failure()).isEmpty();
        }

        assertThat(sink.paths()).hasSize(ITEMS);
    }

    private static Crawler open(MapSink sink, Connector connector) {
        return Crawler.builder()
                .connector("it", connector, ConnectorSchedule.defaults())
                .build(CrawlScope.builder().build(), sink);
    }

    private static Item item(int number, String text) {
        return Item.builder(urlOf(number), Access.PUBLIC).text(text).build();
    }

    private static String urlOf(int number) {
        return "crm://records/" + number;
    }
}
