package dev.latchkey.testkit;

import dev.latchkey.access.Acl;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A repository in memory that numbers its changes. It forgets what is deleted, so only a full pass can tell. */
final class Journal implements ConnectorContract.Repository {
    private record Entry(long number, Item item) {}

    private final Map<String, Entry> entries = new HashMap<>();
    private final UnaryOperator<Connector> fault;
    private long changes;
    private boolean down;

    Journal(UnaryOperator<Connector> fault) {
        this.fault = fault;
    }

    @Override
    public Connector connector() {
        return fault.apply(this::traverse);
    }

    @Override
    public String put(String id, String text, String reader) {
        String url = "journal://entries/" + id;
        Acl acl = Acl.builder().permitUsers(reader).build();
        changes++;
        entries.put(id, new Entry(changes, Item.builder(url, acl).text(text).build()));
        return url;
    }

    @Override
    public void delete(String id) {
        entries.remove(id);
    }

    @Override
    public void breakDown() {
        down = true;
    }

    private void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        if (down) {
            throw new IOException("the journal is down");
        }
        long reached = checkpoint.map(Long::parseLong).orElse(0L);
        List<Entry> later = entries.values().stream()
                .filter(entry -> entry.number() > reached)
                .sorted(Comparator.comparingLong(Entry::number))
                .toList();
        for (Entry entry : later) {
            out.emit(entry.item());
            out.checkpoint(String.valueOf(entry.number()));
        }
    }
}
