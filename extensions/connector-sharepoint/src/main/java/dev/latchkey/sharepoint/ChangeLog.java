package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.ExpiredCheckpointException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Applies the site collection's change log, from the last token to its end.
 *
 * @param now the site collection's token at the start of this attempt
 */
record ChangeLog(
        Settings settings,
        Rest rest,
        Emitter out,
        People people,
        Progress progress,
        Checkpoints checkpoints,
        ChangeToken now) {
    private static final List<String> SUBJECTS =
            List.of("Item", "List", "Web", "Site", "Group", "User", "SecurityPolicy");
    private static final List<String> EVENTS = List.of(
            "Add",
            "Update",
            "SystemUpdate",
            "DeleteObject",
            "Rename",
            "Move",
            "Restore",
            "RoleAssignmentAdd",
            "RoleAssignmentDelete",
            "RoleDefinitionAdd",
            "RoleDefinitionUpdate",
            "RoleDefinitionDelete",
            "GroupMembershipAdd",
            "GroupMembershipDelete");

    /** A token from before the log's start, which has two codes; one of another object; and one out of range. */
    private static final Pattern BAD_TOKEN =
            Pattern.compile("-2146232832|-2130575172|-2130575173|-2146233086|InvalidChangeToken");

    void replay() throws IOException {
        if (progress.token().mayHaveExpiredBy(now)) {
            throw new ExpiredCheckpointException("the change log may not reach back to the last pass");
        }
        for (List<LogEntry> page = nextPage(); !page.isEmpty(); page = nextPage()) {
            if (page.get(page.size() - 1).token().equals(progress.token())) {
                return;
            }
            checkpoints.save();
            apply(page);
            checkpoints.save();
        }
    }

    private List<LogEntry> nextPage() throws IOException {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ObjectNode query = body.putObject("query");
        query.putObject("__metadata").put("type", "SP.ChangeQuery");
        query.putObject("ChangeTokenStart").put("StringValue", progress.token().text());
        SUBJECTS.forEach(subject -> query.put(subject, true));
        EVENTS.forEach(event -> query.put(event, true));
        try {
            return rest.post(settings.site().resource() + "/GetChanges", body).results().stream()
                    .map(LogEntry::new)
                    .toList();
        } catch (UnreadableException e) {
            if (BAD_TOKEN.matcher(e.code()).find()) {
                throw new ExpiredCheckpointException(
                        "the change log does not reach back to the last pass: " + e.getMessage());
            }
            throw e;
        }
    }

    /** What a page names several times is read once, at its first entry, as that already gives the state after all of them. */
    private void apply(List<LogEntry> page) throws IOException {
        ItemChanges items = new ItemChanges(settings, rest, out, progress, checkpoints, page);
        Set<Integer> groups = new HashSet<>();
        for (LogEntry entry : page) {
            Entity about = entry.entity();
            switch (entry.subject()) {
                case ItemChanges.SUBJECT -> items.apply(entry);
                case "SP.ChangeGroup" -> {
                    if (groups.add(about.number("GroupId"))) {
                        people.emitGroup(about.number("GroupId"));
                    }
                }
                case "SP.ChangeList" -> {
                    progress.outdateSurveyBefore(entry.token());
                    progress.of(about.guid("ListId")).outdate();
                }
                case "SP.ChangeUser" -> applyToUser(entry);
                default -> applyToSite(entry);
            }
            progress.token(entry.token());
            checkpoints.saveIfWorthwhile();
        }
    }

    /** A user who is renamed or removed may be named in any scope. */
    private void applyToUser(LogEntry entry) throws IOException {
        if (entry.isAddition()) {
            return;
        }
        progress.outdateSurveyBefore(entry.token());
        progress.outdateLists(Bookmark::namesPeople);
        if (entry.isDeletion()) {
            progress.groups().askForAll();
        } else {
            people.queueGroupsOf(entry.entity().number("UserId"));
        }
    }

    /** The survey has the permissions of sites and lists already, so only those of items are in doubt. */
    private void applyToSite(LogEntry entry) throws UnreadableException {
        progress.outdateSurveyBefore(entry.token());
        if (entry.breaksInheritance()) {
            progress.outdateLists(any -> true);
        } else if (entry.reachesBelow()) {
            progress.outdateLists(Bookmark::namesPeople);
        }
    }
}
