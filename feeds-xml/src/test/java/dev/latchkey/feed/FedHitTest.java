package dev.latchkey.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a hit keeps of a fed record, through a hook that builds each document anew. */
class FedHitTest {
    private static final Instant MONDAY = Instant.parse("2026-01-05T12:00:00Z");
    private static final Instant TUESDAY = Instant.parse("2026-01-06T12:00:00Z");

    private final AtomicReference<Instant> now = new AtomicReference<>(MONDAY);
    private final Appliance appliance = Appliance.builder()
            .index(LuceneIndex.inMemory())
            .follow(Feeds.DOCS)
            .clock(now::get)
            .hook(given -> Optional.of(Document.builder(given.url(), given.access())
                    .text(given.text())
                    .metadata(given.metadata())
                    .metadata("seenBy", "hook")
                    .build()))
            .build();

    @AfterEach
    void close() {
        appliance.close();
    }

    @Test
    void theTimeOfIndexingMovesOnlyWhenTheRecordChanges() {
        assertThat(hitAfter("<content>pay</content>").indexed()).contains(MONDAY);

        now.set(TUESDAY);

        assertThat(hitAfter("<content>pay</content>").indexed()).contains(MONDAY);
        assertThat(hitAfter("<content>pay bands</content>").indexed()).contains(TUESDAY);
    }

    @Test
    void namesKeepTheirSpellingAlsoWhenALongValueIsCutAndAnEmptyOneIsDropped() {
        Hit hit = hitAfter("<metadata><meta name='productName' content='" + "x".repeat(9_000)
                + "'/><meta name='colour' content=''/></metadata><content>pay</content>");

        assertThat(hit.metadata().asMap().keySet())
                .map(hit.metadata()::spellingOf)
                .containsExactly("productName", "seenBy");
    }

    @Test
    void aRecordThatOnlySpellsANameOtherwiseChangesIt() {
        for (String name : new String[] {"productname", "productName", "productname"}) {
            Hit hit = hitAfter("<metadata><meta name='" + name + "' content='x'/></metadata><content>pay</content>");

            assertThat(hit.metadata().spellingOf(name)).isEqualTo(name);
        }
    }

    private Hit hitAfter(String parts) {
        Feeds.apply(appliance, Feeds.incremental(Feeds.record("a", "", parts)));
        return appliance.search("pay", Identity.anonymous()).hits().get(0);
    }
}
