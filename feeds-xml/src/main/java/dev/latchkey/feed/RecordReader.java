package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads one {@code record}, whose parts may come in any order. Closing it deletes its content. */
final class RecordReader implements Closeable {
    static final String TITLE = "google:title";
    private static final String LEGACY_ACL = "google:acl";
    private static final long MOST_METADATA_CHARACTERS = 20_000_000;
    private static final int CHARACTERS_OF_OVERHEAD = 50;
    private static final Set<String> ATTRIBUTES = Set.of(
            "url",
            "displayurl",
            "action",
            "mimetype",
            "last-modified",
            "lock",
            "authmethod",
            "crawl-immediately",
            "crawl-once",
            "scoring",
            "pagerank",
            "feedrank");
    private static final Set<String> OF_GROUP = Set.of("action", "pagerank", "feedrank");

    private final Elements xml;
    private final boolean isWeb;
    private Optional<Acl> acl = Optional.empty();
    private Optional<Metadata.Builder> metadata = Optional.empty();
    private Optional<SpooledContent> content = Optional.empty();
    private boolean keepsAcl;

    private boolean mayHaveAcl;
    private long metadataCharacters;
    private Optional<IllegalArgumentException> fault = Optional.empty();

    RecordReader(Elements xml, boolean isWeb) {
        this.xml = xml;
        this.isWeb = isWeb;
    }

    Change read(Attributes record, Attributes group) throws IOException {
        if (!record.element().equals("record")) {
            mayHaveAcl = true;
            throw new IllegalArgumentException("it is " + xml.described() + ", in the place of a record or an acl");
        }
        Url url = Url.of(record.require("url"));
        if (isDelete(record, group)) {
            return new Change.Delete(url);
        }
        mayHaveAcl = !record.get("authmethod").orElse("none").equalsIgnoreCase("none");
        for (int depth = xml.depth(); xml.nextChild(depth); ) {
            tolerating(this::readPart);
        }
        if (fault.isPresent()) {
            throw fault.get();
        }
        group.only(OF_GROUP);
        Item item = item(url, record.only(ATTRIBUTES));
        return isWeb
                ? new Change.Crawl(item, record.flag("crawl-immediately", false), record.flag("crawl-once", false))
                : item;
    }

    /** Whether a name of metadata is that of a part of an ACL. */
    static boolean isOfAcl(String name) {
        return name.strip().toLowerCase(Locale.ROOT).startsWith(LEGACY_ACL);
    }

    /** Whether it said anything of who may read it, even if that could not be read. */
    boolean speaksOfAccess() {
        return mayHaveAcl;
    }

    /** Its {@code acl}, if its fault lies elsewhere. */
    Optional<Access> statedAccess() {
        return acl.map(Access.class::cast);
    }

    @Override
    public void close() throws IOException {
        if (content.isPresent()) {
            content.get().close();
        }
    }

    private interface Part {
        void read() throws IOException;
    }

    /** Reads on after a fault, to learn whether an ACL follows. */
    private void tolerating(Part part) throws IOException {
        try {
            part.read();
        } catch (IllegalArgumentException e) {
            note(e);
        }
    }

    private void note(IllegalArgumentException found) {
        fault = fault.or(() -> Optional.of(found));
    }

    private boolean isDelete(Attributes record, Attributes group) {
        try {
            return record.choice("action", "add", "delete")
                    .or(() -> group.choice("action", "add", "delete"))
                    .equals(Optional.of("delete"));
        } catch (IllegalArgumentException e) {
            note(e);
            return false;
        }
    }

    private void readPart() throws IOException {
        switch (xml.name()) {
            case "acl" -> readAcl();
            case "metadata" -> readMetadata();
            case "content" -> readContent();
            case Elements.LOOSE_TEXT -> {
                mayHaveAcl = true;
                throw new IllegalArgumentException("it has loose text, outside its content");
            }
            default -> {
                mayHaveAcl = true;
                throw new IllegalArgumentException("it has the unknown element " + xml.name());
            }
        }
    }

    private void readAcl() throws IOException {
        mayHaveAcl = true;
        if (acl.isPresent() || xml.attributes().get("url").isPresent()) {
            throw new IllegalArgumentException("a record has at most one acl, and that has no url of its own");
        }
        acl = Optional.of(new AclReader(xml).acl());
    }

    private void readMetadata() throws IOException {
        Metadata.Builder values = metadata.orElseGet(Metadata::builder);
        metadata = Optional.of(values);
        Attributes attributes = xml.attributes();
        tolerating(() -> keepsAcl |= !attributes.only(Set.of("overwrite-acls")).flag("overwrite-acls", true));
        for (int depth = xml.depth(); xml.nextChild(depth); ) {
            tolerating(() -> readMeta(xml.attributes(), values));
        }
    }

    private void readMeta(Attributes meta, Metadata.Builder values) {
        if (!meta.element().equals("meta")) {
            mayHaveAcl = true;
            throw new IllegalArgumentException("it has " + xml.described() + " in the place of a meta");
        }
        mayHaveAcl |= meta.get("name").filter(RecordReader::isOfAcl).isPresent();
        boolean encoded = meta.choice("encoding", "base64binary").isPresent();
        String name = encoded ? decode(meta.require("name")) : meta.require("name");
        boolean ofAcl = isOfAcl(name);
        mayHaveAcl |= ofAcl;
        String value =
                meta.values().containsKey("content") ? meta.get("content").orElse("") : meta.require("content");
        metadataCharacters += CHARACTERS_OF_OVERHEAD + name.length() + value.length();
        if (metadataCharacters > MOST_METADATA_CHARACTERS) {
            throw new IllegalArgumentException("it has more than 20 MB of metadata");
        }
        String text = encoded ? decode(value) : value;
        // An empty part of an ACL still makes the document secure.
        if (ofAcl || !text.isBlank()) {
            values.add(name, text);
        }
    }

    private void readContent() throws IOException {
        if (content.isPresent()) {
            throw new IllegalArgumentException("it has more than one content");
        }
        if (!isWeb) {
            SpooledContent spooled = new SpooledContent(
                    xml.attributes().only(Set.of("encoding")).choice("encoding", "base64binary", "base64compressed"));
            content = Optional.of(spooled);
            spooled.fill(xml);
        }
    }

    private Item item(Url url, Attributes record) {
        boolean secure = !record.choice("authmethod", "none", "httpbasic", "ntlm", "httpsso", "negotiate")
                .orElse("none")
                .equals("none");
        Item.Builder item = Item.builder(
                        url.toString(), acl.map(Access.class::cast).orElse(secure ? Access.SECURE : Access.PUBLIC))
                .keepsAcl(keepsAcl);
        metadata.ifPresent(values -> {
            values.build().first(TITLE).ifPresent(item::title);
            item.metadata(values.remove(TITLE).build());
        });
        content.ifPresent(
                spooled -> item.body(spooled.typeOf(record.get("mimetype").orElse("")), spooled::open));
        record.get("displayurl").map(Url::ofLink).ifPresent(item::displayUrl);
        record.get("last-modified")
                .map(date -> WrittenDate.parse(date)
                        .orElseThrow(() -> new IllegalArgumentException("its last-modified \"" + date
                                + "\" is no date, or could be two: write it as in Tue, 6 Nov 2007 12:45:26 GMT")))
                .ifPresent(item::date);
        return item.build();
    }

    private static String decode(String base64) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Base64.getDecoder().decode(base64.replaceAll("\\s", ""))))
                    .toString();
        } catch (IllegalArgumentException | CharacterCodingException e) {
            throw new IllegalArgumentException(
                    "an encoded meta is not UTF-8 in Base64, in both its name and its content", e);
        }
    }
}
