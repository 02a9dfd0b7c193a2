package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.source.Change;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FeedWriterTest {
    private static final List<String> IN_NAMES =
            List.of("a", "É", "<", "&", "'", "\"", "]]>", "&amp;", " ", "\\", "@", "文", "😀");
    private static final List<String> IN_TEXT = Stream.concat(
                    IN_NAMES.stream(), Stream.of("\r\n", "\r", "\t", "\0", "\u0085", "\uFFFF"))
            .toList();

    private final Random random = new Random(7);

    @ParameterizedTest
    @EnumSource
    void whatIsWrittenParsesBackEqual(FeedHeader.Type type) throws IOException {
        List<Change> changes = Stream.generate(() -> change(type)).limit(500).toList();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        FeedWriter writer = FeedWriter.start(bytes, new FeedHeader("docs", type));
        for (Change change : changes) {
            writer.emit(change);
        }
        writer.finish();

        List<Change> parsed = Feeds.parse(new ByteArrayInputStream(bytes.toByteArray()));
        assertThat(parsed).hasSameSizeAs(changes);
        for (int index = 0; index < changes.size(); index++) {
            assertThat(parsed.get(index)).usingRecursiveComparison().isEqualTo(changes.get(index));
        }
    }

    @Test
    void anEmptyAclInMetadataIsNotLeftOut() throws IOException {
        Item item = Item.builder(DOCS, Access.PUBLIC)
                .metadata("google:aclusers", "")
                .build();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        FeedWriter writer = FeedWriter.start(bytes, new FeedHeader("docs", FeedHeader.Type.FULL));
        writer.emit(item);
        writer.finish();

        assertThat(Feeds.parse(new ByteArrayInputStream(bytes.toByteArray())))
                .extracting(change -> ((Item) change).metadata())
                .containsExactly(item.metadata());
    }

    @Test
    void aFeedWithAGapCannotBeFinished() throws IOException {
        FeedWriter writer = FeedWriter.start(new ByteArrayOutputStream(), new FeedHeader("docs", FeedHeader.Type.FULL));

        assertThatIllegalArgumentException().isThrownBy(() -> writer.reject(DOCS + "a", "it is locked"));
        assertThatIllegalStateException().isThrownBy(writer::finish);
    }

    @Test
    void refusesATypeThatWouldDamageTheFeed() throws IOException {
        FeedWriter writer = FeedWriter.start(new ByteArrayOutputStream(), new FeedHeader("docs", FeedHeader.Type.FULL));
        Item item = Item.builder(DOCS, Access.PUBLIC)
                .body("text/\uFFFF", () -> Feeds.bytes("text"))
                .build();

        assertThatIllegalArgumentException().isThrownBy(() -> writer.emit(item));
    }

    private Change change(FeedHeader.Type type) {
        if (type.ofGroups()) {
            return new Change.PutGroup(principal(Principal.Scope.GROUP), principals());
        }
        return switch (random.nextInt(5)) {
            case 0 -> new Change.Delete(Url.of(url()));
            case 1 -> new Change.PutAcl(Url.of(url()), acl());
            default ->
                type == FeedHeader.Type.METADATA_AND_URL
                        ? new Change.Crawl(item().build(), random.nextBoolean(), random.nextBoolean())
                        : item().text(random.nextInt(9) == 0 ? "" : text(IN_TEXT))
                                .build();
        };
    }

    private Item.Builder item() {
        Item.Builder item = Item.builder(url(), pick(List.of(Access.PUBLIC, Access.SECURE, acl())));
        if (random.nextBoolean()) {
            item.title(text(IN_TEXT))
                    .keepsAcl(random.nextBoolean())
                    .metadata(text(IN_NAMES), text(IN_TEXT))
                    .metadata("tag", text(IN_TEXT))
                    .metadata("tag", text(IN_TEXT));
        }
        if (random.nextBoolean()) {
            item.date(Instant.ofEpochSecond(random.nextInt(Integer.MAX_VALUE))).displayUrl(Url.of(url()));
        }
        return item;
    }

    private Acl acl() {
        Acl.Builder acl =
                Acl.builder().permit(principals()).deny(principals()).inheritance(pick(List.of(Inheritance.values())));
        return (random.nextBoolean() ? acl.inheritFrom(url()) : acl).build();
    }

    private Set<Principal> principals() {
        return Stream.generate(() -> principal(pick(List.of(Principal.Scope.values()))))
                .limit(random.nextInt(4))
                .collect(Collectors.toSet());
    }

    private Principal principal(Principal.Scope scope) {
        return new Principal(scope, text(IN_NAMES), text(IN_NAMES), random.nextBoolean(), random.nextBoolean());
    }

    private String url() {
        return DOCS + text(IN_NAMES) + "?q=" + text(IN_NAMES);
    }

    private String text(List<String> pieces) {
        return Stream.generate(() -> pick(pieces)).limit(random.nextInt(8)).collect(Collectors.joining("", "x", "y"));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
