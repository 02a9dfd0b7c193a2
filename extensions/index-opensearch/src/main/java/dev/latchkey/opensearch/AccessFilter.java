package dev.latchkey.opensearch;

import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.Decision;
import dev.latchkey.index.Visibility;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What ACLs alone say of some documents for one reader.
 *
 * @param shown the documents that are seen whatever their URL
 * @param checked the decisions on the accesses with which a document is seen if it passes a check
 * @param terms how many accesses it names
 */
record AccessFilter(Clause shown, Map<DocumentAccess, Decision> checked, int terms) {
    /** The parts of a {@link Visibility} that stay the same from one search to the next. */
    record Reader(boolean includesPublic, AclEvaluator evaluator, Set<Decision> shown, Set<Decision> checked) {
        static Reader of(Visibility visibility) {
            return new Reader(
                    visibility.includesPublic(), visibility.evaluator(), visibility.shown(), visibility.checked());
        }
    }

    static Clause withAccess(Collection<DocumentAccess> accesses) {
        return Clause.terms(
                Fields.ACCESS, accesses.stream().map(DocumentAccess::term).toList());
    }

    /** Decides accesses some thousands at a time, and keeps only those that the reader may see. */
    static final class Builder {
        private static final int MAX_UNDECIDED = 10_000;

        private final Reader reader;
        private final ViewAcls acls;
        private final List<DocumentAccess> undecided = new ArrayList<>();
        private final Set<DocumentAccess> shown = new LinkedHashSet<>();
        private final Map<DocumentAccess, Decision> checked = new LinkedHashMap<>();
        private int added;

        Builder(Reader reader, ViewAcls acls) {
            this.reader = reader;
            this.acls = acls;
            if (reader.includesPublic()) {
                shown.add(DocumentAccess.PUBLIC);
            }
        }

        Builder addAll(List<DocumentAccess> accesses) throws IOException {
            for (DocumentAccess access : accesses) {
                add(access);
            }
            return this;
        }

        void add(DocumentAccess access) throws IOException {
            added++;
            if (!access.equals(DocumentAccess.PUBLIC)) {
                undecided.add(access);
            }
            if (undecided.size() == MAX_UNDECIDED) {
                decide();
            }
        }

        int added() {
            return added;
        }

        /** It hides each secure document whose access was not added. */
        AccessFilter build() throws IOException {
            decide();
            return new AccessFilter(withAccess(shown), checked, shown.size() + checked.size());
        }

        /** The filter for all accesses of a point in time. No document has another, so it can name the rest where those are fewer. */
        AccessFilter buildForAll(List<DocumentAccess> all) throws IOException {
            addAll(all).decide();
            List<DocumentAccess> rest =
                    all.stream().filter(access -> !shown.contains(access)).toList();
            return rest.size() < shown.size()
                    ? new AccessFilter(
                            Clause.exists(Fields.ACCESS).without(withAccess(rest)),
                            checked,
                            rest.size() + checked.size())
                    : build();
        }

        private void decide() throws IOException {
            acls.decide(undecided, reader.evaluator()).forEach((access, decision) -> {
                if (reader.shown().contains(decision)) {
                    shown.add(access);
                } else if (reader.checked().contains(decision)) {
                    checked.put(access, decision);
                }
            });
            undecided.clear();
        }
    }
}
