package dev.latchkey.feed;

import com.ctc.wstx.stax.WstxOutputFactory;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Writes a GSA feed as a stream. Only {@link #finish()} makes it well-formed, so a full feed whose writer failed half-way deletes
 * nothing. Being an {@link Emitter}, it can also take a connector's output. A feed has no place for an item's version, and
 * holds dates to the second.
 */
public final class FeedWriter implements Emitter {
    private final XMLStreamWriter xml;
    private final AclWriter acls;
    private final RecordWriter records;
    private final FeedHeader.Type type;
    private boolean intact = true;

    private FeedWriter(XMLStreamWriter xml, FeedHeader.Type type) {
        this.xml = xml;
        this.type = type;
        this.acls = new AclWriter(xml, type.ofGroups());
        this.records = new RecordWriter(xml, acls);
    }

    /** Starts a feed in UTF-8. The stream stays the caller's to close. */
    public static FeedWriter start(OutputStream out, FeedHeader header) throws IOException {
        try {
            FeedWriter writer =
                    new FeedWriter(new WstxOutputFactory().createXMLStreamWriter(out, "UTF-8"), header.type());
            writer.writeStart(header);
            return writer;
        } catch (XMLStreamException e) {
            throw new IOException("The feed cannot be written: " + e.getMessage(), e);
        }
    }

    /**
     * Writes a change.
     *
     * @throws IllegalArgumentException if this type of feed cannot say it. After any failure, the feed cannot be finished
     */
    @Override
    public void emit(Change change) throws IOException {
        whileIntact(() -> write(change));
    }

    /** Ends the feed, and flushes the stream. */
    public void finish() throws IOException {
        whileIntact(() -> {
            xml.writeEndDocument();
            xml.flush();
        });
    }

    private interface Step {
        void run() throws XMLStreamException, IOException;
    }

    private void whileIntact(Step step) throws IOException {
        if (!intact) {
            throw new IllegalStateException("Something could not be written, so the feed is incomplete");
        }
        intact = false;
        try {
            step.run();
        } catch (XMLStreamException e) {
            throw new IOException("The feed cannot be written: " + e.getMessage(), e);
        }
        intact = true;
    }

    private void writeStart(FeedHeader header) throws XMLStreamException {
        String root = type.ofGroups() ? "xmlgroups" : "gsafeed";
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeDTD("<!DOCTYPE " + root + " PUBLIC \"-//Google//DTD GSA Feeds//EN\" \"\">");
        xml.writeStartElement(root);
        if (!type.ofGroups()) {
            xml.writeStartElement("header");
            element("datasource", header.source());
            element("feedtype", FeedTypes.wordFor(type));
            xml.writeEndElement();
            xml.writeStartElement("group");
        }
    }

    private void write(Change change) throws XMLStreamException, IOException {
        boolean isWeb = type == FeedHeader.Type.METADATA_AND_URL;
        xml.writeCharacters("\n");
        if (type.ofGroups() != change instanceof Change.PutGroup) {
            throw cannotSay(change);
        } else if (change instanceof Change.PutGroup group) {
            acls.membership(group);
        } else if (change instanceof Item item && !isWeb) {
            records.withContent(item);
        } else if (change instanceof Change.Crawl crawl && isWeb) {
            records.toCrawl(crawl);
        } else if (change instanceof Change.PutAcl put) {
            acls.acl(put.acl(), Optional.of(put.url()));
        } else if (change instanceof Change.Delete delete) {
            records.toDelete(delete.url());
        } else {
            throw cannotSay(change);
        }
    }

    private void element(String name, String text) throws XMLStreamException {
        xml.writeStartElement(name);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private IllegalArgumentException cannotSay(Change change) {
        return new IllegalArgumentException("A feed of type " + type + " cannot hold a "
                + change.getClass().getSimpleName()
                + (change instanceof Change.PutGroup ? ": groups need a FULL_GROUPS or INCREMENTAL_GROUPS one" : ""));
    }
}
