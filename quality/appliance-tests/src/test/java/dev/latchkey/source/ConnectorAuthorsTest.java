package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whoever writes a document can name Bob as its reader, in a meta tag or a property. */
class ConnectorAuthorsTest {
    private static final Acl ANN = Acl.builder().permitUsers("ann").build();

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void thatOpensNoSecureItem() {
        sync((checkpoint, out) -> {
            out.emit(withTag("a", Access.SECURE).build());
            out.emit(withProperty("b", Access.SECURE).text("text").build());
        });

        latchkey.user("bob").seesNothing();
    }

    @Test
    void thatReplacesNoAclThatWasGivenApartOrEarlier() {
        sync((checkpoint, out) -> {
            out.putAcl(url("a"), ANN);
            out.emit(withTag("a", Access.PUBLIC).build());
            out.emit(Item.builder(url("b"), ANN).text("text").build());
            out.emit(withProperty("b", Access.PUBLIC).build());
            out.emit(Item.builder(url("c"), ANN).text("text").build());
            out.emit(
                    withProperty("c", Access.PUBLIC).text("text").keepsAcl(true).build());
        });

        latchkey.user("bob").seesNothing();
        latchkey.user("ann").seesOnly(url("a"), url("b"), url("c"));
    }

    @Test
    void thatRestrictsAPublicItem() {
        sync((checkpoint, out) -> {
            out.emit(withTag("a", Access.PUBLIC).build());
            out.emit(withProperty("b", Access.PUBLIC).text("text").build());
        });

        latchkey.user("bob").seesOnly(url("a"), url("b"));
        latchkey.user("ann").seesNothing();
    }

    private void sync(Connector connector) {
        latchkey.open(builder -> builder.connector("it", connector)).sources().sync("it");
    }

    private static Item.Builder withTag(String name, Access access) {
        byte[] page = "<html><head><meta name='google:aclusers' content='bob'></head><body>text</body></html>"
                .getBytes(UTF_8);
        return Item.builder(url(name), access).body("text/html", () -> new ByteArrayInputStream(page));
    }

    private static Item.Builder withProperty(String name, Access access) {
        return Item.builder(url(name), access).metadata("google:aclusers", "bob");
    }
}
