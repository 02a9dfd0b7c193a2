package dev.latchkey.recipes;

import dev.latchkey.recipes.TicketConnector.Ticket;
import dev.latchkey.source.Connector;
import dev.latchkey.testkit.ConnectorContract;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

// begin
class TicketConnectorTest implements ConnectorContract {
    @Override
    public Repository newRepository() {
        return new TrackerInMemory();
    }

    private static final class TrackerInMemory implements Repository {
        private final Map<String, Ticket> tickets = new HashMap<>();
        private long revision;
        private boolean down;

        @Override
        public Connector connector() {
            return new TicketConnector(this::changedAfter);
        }

        @Override
        public String put(String id, String text, String reader) {
            tickets.put(id, new Ticket(Integer.parseInt(id), ++revision, text, reader, "support", false));
            return "https://tracker.example.com/tickets/" + id;
        }

        @Override
        public void delete(String id) {
            tickets.put(id, new Ticket(Integer.parseInt(id), ++revision, "", "", "", true));
        }

        @Override
        public void breakDown() {
            down = true;
        }

        private List<Ticket> changedAfter(long reached) throws IOException {
            if (down) {
                throw new IOException("the tracker is down");
            }
            return tickets.values().stream()
                    .filter(ticket -> ticket.revision() > reached)
                    .sorted(Comparator.comparingLong(Ticket::revision))
                    .limit(2)
                    .toList();
        }
    }
}
// end
