package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.bytes;
import static dev.latchkey.feed.Feeds.full;
import static dev.latchkey.feed.Feeds.parse;
import static dev.latchkey.feed.Feeds.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.source.Change;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import dev.latchkey.testkit.LoopbackSite;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFeedParserTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\r\n\r\n<?xml version='1.0'?>\r\n",
                "\uFEFF<?xml version='1.0' encoding='utf-8'?>",
                "\uFEFF\r\n<?xml version='1.0' encoding='ISO-8859-1'?>",
                "\uFEFF<?xml version='1.0' encoding='windows-1252'?>",
                "<?xml version='1.0' encoding='UTF8'?>",
                "<!DOCTYPE gsafeed PUBLIC \"-//Google//DTD GSA Feeds//EN\" \"\">",
                "<!DOCTYPE gsafeed PUBLIC \"-//Google//DTD GSA Feeds//EN\" \"gsafeed.dtd\">",
                "<!DOCTYPE other SYSTEM 'other.dtd'><!-- made by a script -->"
            })
    void readsThePrologsThatClientsWrite(String prolog) throws IOException {
        assertThat(only(prolog + full(record("a", "café"))).text()).hasValue("café");
    }

    @ParameterizedTest
    @CsvSource({"ISO-8859-1, ISO-8859-1", "windows-1252, windows-1252", "UTF-16, UTF-16", "x-UTF-16LE-BOM, utf-16"})
    void readsTheDeclaredCharset(Charset charset, String declared) throws IOException {
        String feed = "<?xml version='1.0' encoding='" + declared + "'?>" + full(record("a", "café"));

        assertThat(parse(new ByteArrayInputStream(feed.getBytes(charset))))
                .isEqualTo(parse(bytes(full(record("a", "café")))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Tue, 6 Nov 2007 12:45:26 GMT",
                "Tue, 06 Nov 2007 13:45:26 +0100",
                "Tue, 06 Nov 2007 04:45:26 PST",
                "6 Nov 2007 12:45:26 GMT",
                "2007-11-06T12:45:26Z"
            })
    void readsDates(String date) throws IOException {
        assertThat(only(full(record("a", "last-modified='" + date + "'", ""))).date())
                .hasValue(Instant.parse("2007-11-06T12:45:26Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<content><![CDATA[pa]]>&#121;s</content>",
                "<content encoding='base64binary'>cGF5cw==</content>",
                "<content encoding='base64binary'>\n cGF5\r\n cw\n</content>",
                "<content encoding='base64compressed'>eJwrSKwsBgAETAG+</content>"
            })
    void decodesContent(String content) throws IOException {
        assertThat(only(full(record("a", "", content))).text()).hasValue("pays");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "last-modified='01/02/2024' | | is no date, or could be two",
                "authmethod='magic' | | authmethod",
                "authmetod='ntlm' | | unknown attribute authmetod",
                "action='remove' | | action",
                " | <content encoding='base64binary'>a*b=</content> | not Base64",
                " | <content><b>bold</b></content> | CDATA",
                " | <content>&nbsp;</content> | &nbsp;",
                " | <metadata><meta name='a'/></metadata> | has no content",
                " | &lt;acl/&gt; | loose text",
                " | <acl>ann</acl> | loose text in the place of a principal",
                " | <metadata>a=b</metadata> | loose text in the place of a meta",
                " | <acls/> | unknown element acls",
                " | <acl><principal scope='user'>ann</principal></acl> | has no access",
                " | <acl><principal scope='role' access='deny'>x</principal></acl> | scope",
                " | <acl inheritance-type='maybe'/> | inheritance-type"
            })
    void aBadRecordCostsOnlyItself(String attributes, String parts, String cause) throws IOException {
        List<Change> changes = parse(bytes(full(
                record("bad", attributes == null ? "" : attributes, parts == null ? "" : parts), record("good", "x"))));

        assertThat(changes).hasSize(2).last().isInstanceOf(Item.class);
        assertThat(changes.get(0)).isInstanceOfSatisfying(Change.Rejected.class, rejected -> {
            assertThat(rejected.url()).hasValue(Url.of(DOCS + "bad"));
            assertThat(rejected.cause()).contains(cause);
        });
    }

    @Test
    void aHeaderThatEnclosesTheRecordsIsNoEmptyFeed() {
        String feed = full(record("a", "one")).replace("</header>", "").replace("</group>", "</group></header>");

        for (Optional<FeedHeader> given :
                List.of(Optional.<FeedHeader>empty(), Optional.of(new FeedHeader("docs", FeedHeader.Type.FULL)))) {
            assertThatIOException()
                    .isThrownBy(() -> XmlFeedParser.create()
                            .open(Feeds.bytes(feed), given)
                            .readInto(change -> {}))
                    .withMessageContaining("the element group stands within the header");
        }
    }

    @Test
    void readsLongContentExactly() throws IOException {
        String piece = "ab\r\n&#x1F600;\r<![CDATA[]\r\n]]>&amp;😀";

        assertThat(only(full(record("a", piece.repeat(5_000)))).text()).hasValue("ab\n😀\n]\n&😀".repeat(5_000));
        assertThat(only(full(record("a", "a\r\n&#x1F600;\r".repeat(5_000)))).text())
                .hasValue("a\n😀\n".repeat(5_000));
    }

    @Test
    void neitherADtdNorAnEntityIsRead(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "swordfish");
        try (LoopbackSite site = new LoopbackSite()) {
            String doctype = """
                <!DOCTYPE gsafeed SYSTEM '%s' [
                  <!ENTITY file SYSTEM '%s'> <!ENTITY web SYSTEM '%s'> <!ENTITY %% more SYSTEM '%s'> %%more;
                  <!ENTITY a 'xx'> <!ENTITY b '&a;&a;'>
                ]>""".formatted(site.url("/dtd"), secret.toUri(), site.url("/entity"), site.url("/more"));

            assertThat(parse(bytes(doctype + full(record("a", "&file;"), record("b", "&web;"), record("c", "&b;")))))
                    .hasSize(3)
                    .hasOnlyElementsOfType(Change.Rejected.class)
                    .asString()
                    .doesNotContain("swordfish");
            assertThat(site.requests()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "authmethod='&login;' | the entity &login;",
                "authmethod='ntlm' AuthMethod='none' | authmethod is given twice",
                "authmethod='ntlm' xmlns:a='b' a:authmethod='none' | authmethod is given twice"
            })
    void noAttributeIsLostWithoutAWord(String attributes, String cause) {
        String feed = "<!DOCTYPE gsafeed [<!ENTITY login 'ntlm'>]>" + full(record("a", attributes, ""));

        assertThatIOException().isThrownBy(() -> parse(bytes(feed))).withMessageContainingAll("line 2", cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"&lt;record url='http://example.com/'/&gt;", "<![CDATA[<record/>]]>"})
    void aFullFeedWhoseRecordsAreEscapedIsNotTakenForEmpty(String records) {
        assertThatIOException()
                .isThrownBy(() -> parse(bytes(full(records))))
                .withMessageContainingAll("line 2", "not taken as complete");
    }

    @Test
    void membersInLooseTextAreNotTakenForNone() throws IOException {
        String feed = "<xmlgroups><membership><principal scope='group'>barred</principal>"
                + "<members>ann</members></membership></xmlgroups>";

        assertThat(parse(bytes(feed))).singleElement().isInstanceOf(Change.Rejected.class);
    }

    @Test
    void anUnknownAttributeOfAGroupCostsItsRecords() throws IOException {
        String feed = full(record("a", "text")).replace("<group>", "<group authmethod='ntlm'>");

        assertThat(parse(bytes(feed))).singleElement().asString().contains("group has the unknown attribute");
    }

    @Test
    void anyNumberOfEntitiesInContentCostsOneRecord() throws IOException {
        List<Change> changes = parse(bytes(full(record("a", "&nbsp;".repeat(110_000)), record("b", "text"))));

        assertThat(changes).hasSize(2).last().isInstanceOf(Item.class);
    }

    @Test
    void aFeedThatIsCutAnywhereFails() {
        String feed = full(record("a", "", "<acl/><content>text</content>"));

        for (int length = 0; length < feed.length(); length++) {
            String start = feed.substring(0, length);
            assertThatIOException().as(start).isThrownBy(() -> parse(bytes(start)));
        }
    }

    @Test
    void readsALongValueOfMetadata() throws IOException {
        String value = "x".repeat(2_000_000);

        Item item = only(full(record("a", "", "<metadata><meta name='a' content='" + value + "'/></metadata>")));

        assertThat(item.metadata().orElseThrow().all("a")).containsExactly(value);
    }

    @Test
    void limitsAreNamed() {
        assertThatIOException()
                .isThrownBy(() -> parse(bytes(full(record("a", "", "<x>".repeat(200))))))
                .withMessageContaining("100");
        assertThatIOException()
                .isThrownBy(() -> XmlFeedParser.create()
                        .feedBytes(5_000)
                        .open(bytes(full(record("a", "x".repeat(9_000)))), Optional.empty())
                        .readInto(change -> {}))
                .withMessageContaining("limit");
    }

    private static Item only(String feed) throws IOException {
        List<Change> changes = parse(bytes(feed));
        assertThat(changes).singleElement().isInstanceOf(Item.class);
        return (Item) changes.get(0);
    }
}
