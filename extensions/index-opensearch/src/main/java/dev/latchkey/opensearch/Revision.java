package dev.latchkey.opensearch;

import dev.latchkey.access.Principal;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Works out the one write that takes a record, as it was found, through some changes. */
record Revision(Key key, Optional<Records.Found> found) {
    /** Empty if there was no record and need be none. */
    Optional<Write> after(List<Change> changes) throws IOException {
        return key.isGroup()
                ? ofGroup(changes.stream().map(Change.OfGroup.class::cast).toList())
                : ofUrl(changes.stream().map(Change.OfUrl.class::cast).toList());
    }

    private Optional<Write> ofUrl(List<Change.OfUrl> changes) throws IOException {
        Url url = changes.get(0).url();
        UrlRecord record = found.map(stored -> UrlRecord.of(stored.fields())).orElse(UrlRecord.BLANK);
        Optional<byte[]> content = Optional.empty();
        for (Change.OfUrl change : changes) {
            if (change.content().isPresent() && !change.stamp().isBefore(record.stamp())) {
                content = change.content();
            }
            record = change.effect().apply(record);
        }
        if (record.equals(UrlRecord.BLANK)) {
            return deletion(url);
        }
        if (record.isDocument() && content.isEmpty()) {
            return Optional.of(Write.amend(key, version().orElseThrow(), record.fields(url), url));
        }
        byte[] fields = Json.bytesOf(record.fields(url));
        return Optional.of(Write.replace(
                key, version(), record.isDocument() ? Json.merge(fields, content.orElseThrow()) : fields, url));
    }

    private Optional<Write> ofGroup(List<Change.OfGroup> changes) throws IOException {
        Principal group = changes.get(0).group();
        GroupRecord record =
                found.map(stored -> GroupRecord.of(stored.fields())).orElse(GroupRecord.BLANK);
        for (Change.OfGroup change : changes) {
            record = record.put(change.group(), change.members(), change.stamp());
        }
        return record.equals(GroupRecord.BLANK)
                ? deletion(group)
                : Optional.of(Write.replace(key, version(), Json.bytesOf(record.fields()), group));
    }

    private Optional<Write> deletion(Object subject) {
        return version().map(version -> Write.delete(key, version, subject));
    }

    private Optional<Version> version() {
        return found.map(Records.Found::version);
    }
}
