package dev.latchkey.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.document.Metadata;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class UrlRecordCodecTest {
    private static final Notes NOTES = new Notes(
                    Metadata.builder()
                            .add("team", "hr")
                            .add("team", "Büro 東京")
                            .add("long", "x".repeat(20_000))
                            .build(),
                    Optional.of(Url.of("https://example.com/a")),
                    true,
                    true,
                    false)
            .dated(Optional.of(Instant.parse("2001-09-09T01:46:40.123Z")));
    private static final List<UrlRecord.Slot> SLOTS = List.of(
            new UrlRecord.Slot(Part.DOCUMENT, Source.CRAWL, AccessRef.PUBLIC, NOTES),
            new UrlRecord.Slot(Part.HOST_ACL, Source.HOST, new AccessRef("one"), Notes.NONE),
            new UrlRecord.Slot(Part.SOURCE_ACL, Source.connector("wiki"), new AccessRef("two"), Notes.NONE),
            new UrlRecord.Slot(
                    Part.CRAWL_ORDER,
                    Source.feed("web"),
                    AccessRef.SECURE,
                    Notes.WITHHELD.awaiting(Optional.of("ticket/7"))),
            new UrlRecord.Slot(Part.ERASURE, Source.HOST, AccessRef.SECURE, Notes.NONE));

    @Test
    void readsBackEveryStateAndPart() throws IOException {
        for (UrlRecord.State state : UrlRecord.State.values()) {
            UrlRecord record = new UrlRecord(state, SLOTS);

            assertThat(UrlRecordCodec.decode(UrlRecordCodec.encode(record))).isEqualTo(record);
        }
    }

    @Test
    void theStoredFormOfAPublicDocumentIsFixed() throws IOException {
        UrlRecord record = UrlRecord.ofFormat1(UrlRecord.State.DOCUMENT, AccessRef.PUBLIC, Optional.empty());
        String stored = "01010004686f7374067075626c69630000";

        assertThat(HexFormat.of().formatHex(UrlRecordCodec.encode(record))).isEqualTo(stored);
        assertThat(UrlRecordCodec.decode(HexFormat.of().parseHex("ff" + stored + "ff"), 1, stored.length() / 2))
                .isEqualTo(record);
    }

    @Test
    void refusesARecordThatIsCutShortOrZeroed() {
        byte[] bytes = UrlRecordCodec.encode(new UrlRecord(UrlRecord.State.DOCUMENT, SLOTS));

        for (int length : List.of(0, 1, 5, 100, bytes.length - 1)) {
            assertThatIOException().isThrownBy(() -> UrlRecordCodec.decode(bytes, 0, length));
        }
        assertThatIOException().isThrownBy(() -> UrlRecordCodec.decode(new byte[20]));
    }
}
