package dev.latchkey.recipes;

import dev.latchkey.access.Acl;
import dev.latchkey.source.Connector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A complete connector, with ACLs, deletions and checkpoints. */
// begin
public final class TicketConnector implements Connector {
    /** A ticket as the tracker has it. Each change, to its readers too, gives it the tracker's next revision. */
    public record Ticket(int id, long revision, String text, String reporter, String team, boolean deleted) {}

    /** The client of your repository. */
    public interface Tracker {
        /** Some of the tickets that changed after a revision, oldest first; none at the end. */
        List<Ticket> changedAfter(long revision) throws IOException;
    }

    private final Tracker tracker;

    public TicketConnector(Tracker tracker) {
        this.tracker = tracker;
    }

    @Override
    public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
        long reached = checkpoint.map(Long::parseLong).orElse(0L);
        List<Ticket> page = tracker.changedAfter(reached);
        while (!page.isEmpty()) {
            for (Ticket ticket : page) {
                emit(ticket, out);
                reached = ticket.revision();
            }
            out.checkpoint(String.valueOf(reached));
            page = tracker.changedAfter(reached);
        }
    }

    private static void emit(Ticket ticket, Emitter out) throws IOException {
        String url = "https://tracker.example.com/tickets/" + ticket.id();
        if (ticket.deleted()) {
            out.delete(url);
            return;
        }
        Acl readers = Acl.builder()
                .permitUsers(ticket.reporter())
                .permitGroups(ticket.team())
                .build();
        out.emit(Item.builder(url, readers)
                .title("Ticket " + ticket.id())
                .text(ticket.text())
                .build());
    }
}
// end
