package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.recipes.TicketConnector.Ticket;
import dev.latchkey.recipes.TicketConnector.Tracker;
import dev.latchkey.search.Hit;
import dev.latchkey.source.ConnectorSchedule;
import java.time.Duration;
import java.util.List;

/** Makes one pass of a connector, and searches what it gave. */
public final class RunAConnector {
    private RunAConnector() {}

    public static void main(String[] args) {
        List<Ticket> tickets = List.of(
                new Ticket(1, 1, "The printer jams", "ann", "support", false),
                new Ticket(2, 2, "A payslip was left in the printer", "bob", "hr", false));
        Tracker tracker = revision ->
                tickets.stream().filter(ticket -> ticket.revision() > revision).toList();
        // begin
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .connector("tickets", new TicketConnector(tracker), ConnectorSchedule.every(Duration.ofMinutes(5)))
                .build()) {
            appliance.sources().sync("tickets"); // or appliance.start(), to keep to the schedule

            for (Hit hit : appliance.search("printer", Identity.user("ann"))) {
                System.out.println(hit.title()); // Ticket 1
            }
        }
        // end
    }
}
