package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.crawl.Sources;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.FeedStatus;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.source.ConnectorStatus;
import dev.latchkey.source.OrphanedConnector;
import dev.latchkey.source.PassReport;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How feeds and connectors have fared. */
record SourcesPage(Appliance appliance, Optional<FeedIntake> intake, Pages pages) {
    private static final int MOST_FEEDS = 200;

    record View(boolean hasPort, long backlog, List<Feed> feeds, List<Connector> connectors, List<Orphan> orphans) {}

    record Feed(String source, String kind, Instant received, Status status, Optional<PassReport> report) {}

    record Connector(
            String name,
            Status status,
            long documents,
            Optional<Instant> lastFullPass,
            Optional<Instant> nextPass,
            Optional<PassReport> report) {}

    record Orphan(String name, Status status, long documents, String permissionsAge) {}

    Reply show(Call call) {
        Sources sources = sources();
        List<Feed> feeds = intake.map(FeedIntake::feeds).orElse(List.of()).stream()
                .sorted(Comparator.comparingLong(FeedStatus::id).reversed())
                .limit(MOST_FEEDS)
                .map(SourcesPage::feed)
                .toList();
        List<Connector> connectors =
                sources.connectors().stream().map(this::connector).toList();
        List<Orphan> orphans =
                sources.orphans().stream().map(SourcesPage::orphan).toList();
        int backlog = intake.map(FeedIntake::backlog).orElse(0);
        View view = new View(intake.isPresent(), backlog, feeds, connectors, orphans);
        return pages.show(call, "sources", "Sources", view);
    }

    /** An appliance with nothing to crawl still has sources if it has a crawl state, and all its connectors are then orphans. */
    private Sources sources() {
        try {
            return appliance.sources();
        } catch (IllegalStateException withoutState) {
            throw new Refusal(404, "This appliance is read-only, or has no start URL, follow pattern or connector");
        }
    }

    private static Feed feed(FeedStatus feed) {
        String tone = switch (feed.state()) {
            case ACCEPTED, IN_PROGRESS -> "plain";
            case COMPLETED -> "good";
            case COMPLETED_WITH_ERROR -> "warn";
            case FAILED_IN_ERROR -> "bad";
        };
        String kind = feed.isRemoval()
                ? "removal"
                : feed.header().type().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return new Feed(feed.header().source(), kind, feed.received(), Status.of(feed.state(), tone), feed.report());
    }

    private Connector connector(String name) {
        ConnectorStatus status = appliance.sources().status(name);
        return new Connector(
                name,
                status.running()
                        ? new Status("In progress", "plain")
                        : status.lastPass().map(SourcesPage::statusOf).orElse(new Status("Not yet run", "plain")),
                status.documents(),
                status.lastFullPass(),
                status.nextPass(),
                status.lastPass());
    }

    private static Orphan orphan(OrphanedConnector connector) {
        String age = connector
                .permissionsAge()
                .map(time -> time.toDays() + " d " + time.toHoursPart() + " h " + time.toMinutesPart() + " min old")
                .orElse("of unknown age");
        return new Orphan(connector.name(), new Status("Orphaned", "warn"), connector.documents(), age);
    }

    private static Status statusOf(PassReport pass) {
        if (pass.failure().isPresent()) {
            return new Status("Failed", "bad");
        }
        return pass.rejected() > 0 ? new Status("Completed with error", "warn") : new Status("Completed", "good");
    }
}
