package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Metadata;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Optional;
import java.util.zip.DeflaterInputStream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes {@code record} elements. */
record RecordWriter(XMLStreamWriter xml, AclWriter acls) {
    /** A multiple of three, so that the pieces of Base64 join without padding. */
    private static final int BYTES_AT_ONCE = 3 * 1024;

    void withContent(Item item) throws XMLStreamException, IOException {
        start(item);
        aclAndMetadata(item);
        content(item);
        xml.writeEndElement();
    }

    void toCrawl(Change.Crawl crawl) throws XMLStreamException {
        start(crawl.item());
        if (crawl.immediately()) {
            xml.writeAttribute("crawl-immediately", "true");
        }
        if (crawl.once()) {
            xml.writeAttribute("crawl-once", "true");
        }
        aclAndMetadata(crawl.item());
        xml.writeEndElement();
    }

    void toDelete(Url url) throws XMLStreamException {
        xml.writeEmptyElement("record");
        xml.writeAttribute("url", url.toString());
        xml.writeAttribute("mimetype", "text/plain");
        xml.writeAttribute("action", "delete");
    }

    private void start(Item item) throws XMLStreamException {
        String type = item.body().map(Item.Body::contentType).orElse("text/plain; charset=utf-8");
        if (!XmlText.canHold(type)) {
            throw new IllegalArgumentException("The type of " + item.url() + " has a character that XML cannot hold");
        }
        xml.writeStartElement("record");
        xml.writeAttribute("url", item.url().toString());
        xml.writeAttribute("mimetype", type);
        xml.writeAttribute("authmethod", item.access().equals(Access.PUBLIC) ? "none" : "httpsso");
        if (item.displayUrl().isPresent()) {
            xml.writeAttribute("displayurl", item.displayUrl().get().toString());
        }
        if (item.date().isPresent()) {
            xml.writeAttribute(
                    "last-modified", RFC_1123_DATE_TIME.format(item.date().get().atZone(ZoneOffset.UTC)));
        }
    }

    private void aclAndMetadata(Item item) throws XMLStreamException {
        if (item.access() instanceof Acl acl) {
            acls.acl(acl, Optional.empty());
        }
        if (item.metadata().isPresent() || item.keepsAcl() || !item.title().isBlank()) {
            metadata(item);
        }
    }

    private void metadata(Item item) throws XMLStreamException {
        xml.writeStartElement("metadata");
        if (item.keepsAcl()) {
            xml.writeAttribute("overwrite-acls", "false");
        }
        meta(RecordReader.TITLE, item.title());
        Metadata metadata = item.metadata().orElse(Metadata.empty());
        for (String name : metadata.asMap().keySet()) {
            for (String value : metadata.all(name)) {
                meta(metadata.spellingOf(name), value);
            }
        }
        xml.writeEndElement();
    }

    /** An empty value says nothing, except in an ACL, where it still makes the document secure. */
    private void meta(String name, String value) throws XMLStreamException {
        if (name.isBlank() || (value.isBlank() && !RecordReader.isOfAcl(name))) {
            return;
        }
        boolean plain = XmlText.canHold(name) && XmlText.canHold(value);
        xml.writeEmptyElement("meta");
        if (!plain) {
            xml.writeAttribute("encoding", "base64binary");
        }
        xml.writeAttribute("name", plain ? name : base64(name.getBytes(UTF_8)));
        xml.writeAttribute("content", plain ? value : base64(value.getBytes(UTF_8)));
    }

    private void content(Item item) throws XMLStreamException, IOException {
        if (item.text().filter(XmlText::canHold).isPresent()) {
            xml.writeStartElement("content");
            xml.writeCharacters(item.text().get());
            xml.writeEndElement();
        } else if (item.text().isPresent()) {
            compressed(new ByteArrayInputStream(item.text().get().getBytes(UTF_8)));
        } else if (item.body().isPresent()) {
            compressed(item.body().get().opener().open());
        }
    }

    private void compressed(InputStream content) throws XMLStreamException, IOException {
        try (InputStream bytes = new DeflaterInputStream(content)) {
            xml.writeStartElement("content");
            xml.writeAttribute("encoding", "base64compressed");
            for (byte[] piece = bytes.readNBytes(BYTES_AT_ONCE);
                    piece.length > 0;
                    piece = bytes.readNBytes(BYTES_AT_ONCE)) {
                xml.writeCharacters(base64(piece));
            }
            xml.writeEndElement();
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
