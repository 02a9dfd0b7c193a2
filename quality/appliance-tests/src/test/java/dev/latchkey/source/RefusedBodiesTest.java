package dev.latchkey.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.Sources;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RefusedBodiesTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    static List<IOException> refusals() {
        return List.of(new TryLaterException("refused", Duration.ofHours(1)), new LoginFailedException("refused"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void endThePassEvenIfTheConnectorGoesOn(IOException refusal) {
        AtomicBoolean refusing = new AtomicBoolean();
        AtomicInteger opened = new AtomicInteger();
        AtomicInteger thrown = new AtomicInteger();
        Appliance appliance = latchkey.open(builder -> builder.connector("it", (checkpoint, out) -> {
            for (String url : List.of("crm://it/1", "crm://it/2")) {
                Item.Builder item = !refusing.get()
                        ? Item.builder(url, Access.PUBLIC).text(url)
                        : Item.builder(url, Acl.nobody()).body("text/plain", () -> {
                            opened.incrementAndGet();
                            throw refusal;
                        });
                try {
                    out.emit(item.build());
                } catch (IOException e) {
                    thrown.incrementAndGet();
                }
            }
        }));
        appliance.sources().sync("it");
        refusing.set(true);

        assertThat(appliance.sources().sync("it").failure()).contains("refused");
        assertThat(opened).hasValue(1);
        assertThat(thrown).hasValue(2);
        latchkey.visitor().seesOnly("crm://it/2");
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void keepAFullFeedFromDeletingEvenIfItsParserGoesOn(IOException refusal) {
        Sources sources = latchkey.open(builder -> builder.follow("https://www.example.com/"))
                .sources();
        Item.Builder first =
                Item.builder("https://www.example.com/1", Access.PUBLIC).text("first");
        Item second = Item.builder("https://www.example.com/2", Access.PUBLIC)
                .text("second")
                .build();
        sources.feed(new CarelessFeed(List.of(first.build(), second)), InputStream.nullInputStream());
        first.body("text/plain", () -> {
            throw refusal;
        });

        PassReport report =
                sources.feed(new CarelessFeed(List.of(first.build(), second)), InputStream.nullInputStream());

        assertThat(report.failure()).contains("refused");
        latchkey.visitor().seesOnly("https://www.example.com/1", "https://www.example.com/2");
    }

    private record CarelessFeed(List<Item> items) implements FeedParser, FeedParser.Feed {
        @Override
        public Feed open(InputStream feed, Optional<FeedHeader> header) {
            return this;
        }

        @Override
        public FeedHeader header() {
            return new FeedHeader("it", FeedHeader.Type.FULL);
        }

        @Override
        public void readInto(Emitter out) {
            for (Item item : items) {
                try {
                    out.emit(item);
                } catch (IOException ignored) {
                    // This is the parser's mistake.
                }
            }
        }

        @Override
        public long line() {
            return 1;
        }
    }
}
