package dev.latchkey.feed;

import dev.latchkey.source.Change;
import dev.latchkey.source.Change.Rejected.Restriction;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A {@code gsafeed}. */
final class DocumentFeed implements FeedParser.Feed {
    private final Elements xml;
    private final FeedHeader header;
    private boolean atChild;
    private long line;
    private long lineWithoutUrl;

    DocumentFeed(Elements xml, Optional<FeedHeader> given) throws IOException {
        this.xml = xml;
        this.atChild = xml.nextChild(1);
        try {
            this.header = given.isPresent() ? given.get() : ownHeader();
        } catch (IllegalArgumentException e) {
            throw new IOException("line " + xml.line() + ": " + e.getMessage(), e);
        }
    }

    @Override
    public FeedHeader header() {
        return header;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void readInto(Emitter out) throws IOException {
        for (; atChild; atChild = xml.nextChild(1)) {
            if (xml.name().equals("group")) {
                Attributes group = xml.attributes();
                while (xml.nextChild(2)) {
                    emitEntry(group, out);
                }
            } else if (xml.name().equals("header")) {
                readHeader();
            } else {
                // What it holds would be missed, and a full feed would then delete that.
                throw new IOException("line " + xml.line() + ": " + xml.described() + " stands outside any group");
            }
        }
        xml.finish();
        if (lineWithoutUrl > 0 && header.type().isFull()) {
            throw new IOException(
                    "line " + lineWithoutUrl + ": an entry has no url, so the feed is not taken as complete");
        }
    }

    private FeedHeader ownHeader() throws IOException {
        Map<String, String> values = Map.of();
        if (atChild && xml.name().equals("header")) {
            values = readHeader();
            atChild = xml.nextChild(1);
        }
        Attributes own = new Attributes("header", values);
        return new FeedHeader(
                own.require("datasource"),
                FeedTypes.read(own.requireChoice("feedtype", "full", "incremental", "metadata-and-url")));
    }

    private Map<String, String> readHeader() throws IOException {
        Map<String, String> values = new HashMap<>();
        while (xml.nextChild(2)) {
            String name = xml.name();
            if (name.equals("datasource") || name.equals("feedtype")) {
                values.put(name, xml.shortText());
            } else if (Set.of("group", "record", "acl").contains(name)) {
                throw new IOException("line " + xml.line() + ": " + xml.described() + " stands within the header");
            }
        }
        return values;
    }

    private void emitEntry(Attributes group, Emitter out) throws IOException {
        line = xml.line();
        Attributes entry = xml.attributes();
        if (entry.element().equals("group")) {
            throw new IOException("line " + line + ": a group cannot be within a group");
        }
        if (lineWithoutUrl == 0 && entry.get("url").isEmpty()) {
            lineWithoutUrl = line;
        }
        boolean isWeb = header.type() == FeedHeader.Type.METADATA_AND_URL;
        try (RecordReader record = new RecordReader(xml, isWeb)) {
            Change change;
            try {
                change = entry.element().equals("acl") ? acl(entry) : record.read(entry, group);
            } catch (IllegalArgumentException e) {
                Restriction ofRecord = isWeb ? Restriction.GIVEN : Restriction.OWN;
                Restriction restricts = entry.element().equals("acl")
                        ? Restriction.GIVEN
                        : record.speaksOfAccess() ? ofRecord : Restriction.NONE;
                change = new Change.Rejected(
                        entry.get("url").flatMap(Url::parse),
                        Optional.empty(),
                        restricts,
                        record.statedAccess(),
                        String.valueOf(e.getMessage()));
            }
            out.emit(change);
        }
    }

    /** A group's action is for its records. */
    private Change acl(Attributes entry) throws IOException {
        return new Change.PutAcl(Url.of(entry.require("url")), new AclReader(xml).acl());
    }
}
