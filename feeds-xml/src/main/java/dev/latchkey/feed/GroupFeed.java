package dev.latchkey.feed;

import dev.latchkey.access.Principal;
import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.FeedParser;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** An {@code xmlgroups} feed. */
final class GroupFeed implements FeedParser.Feed {
    private final Elements xml;
    private final FeedHeader header;
    private long line;

    GroupFeed(Elements xml, FeedHeader header) {
        this.xml = xml;
        this.header = header;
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
        long unnamed = 0;
        while (xml.nextChild(1)) {
            line = xml.line();
            Change change = membership();
            unnamed = change instanceof Change.Rejected rejected
                            && rejected.group().isEmpty()
                    ? line
                    : unnamed;
            out.emit(change);
        }
        xml.finish();
        if (unnamed > 0 && header.type().isFull()) {
            throw new IOException("line " + unnamed + ": a group cannot be told, so the feed is not taken as complete");
        }
    }

    private Change membership() throws IOException {
        Optional<Principal> group = Optional.empty();
        Set<Principal> members = new HashSet<>();
        AclReader reader = new AclReader(xml);
        try {
            if (!xml.name().equals("membership")) {
                throw new IllegalArgumentException("it is " + xml.described() + ", in the place of a membership");
            }
            for (int depth = xml.depth(); xml.nextChild(depth); ) {
                if (xml.name().equals("members")) {
                    while (xml.nextChild(depth + 1)) {
                        reader.principal().ifPresent(members::add);
                    }
                } else if (group.isEmpty()) {
                    group = reader.principal();
                } else {
                    throw new IllegalArgumentException("its members must be within a members element");
                }
            }
            return new Change.PutGroup(
                    group.orElseThrow(() -> new IllegalArgumentException("it names no group")), members);
        } catch (IllegalArgumentException e) {
            return new Change.Rejected(
                    Optional.empty(), group, Change.Rejected.Restriction.NONE, String.valueOf(e.getMessage()));
        }
    }
}
