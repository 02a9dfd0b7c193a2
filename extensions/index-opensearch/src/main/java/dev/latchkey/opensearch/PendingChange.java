package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** An {@link IndexChange}, from when its call returns until the server has its effect. */
sealed interface PendingChange {
    Key key();

    /** None for a change that only restates what is stored, since that is never late. */
    FencingToken token();

    /** What a failure is reported for. */
    Object subject();

    /**
     * For a reclaimable token below the {@linkplain Sweep#floor floor}: whether the change would alter a record that may have lost a
     * higher token. A record that holds a reclaimable token as low as the change's has lost none, since a record begun anew takes none
     * below the floor.
     */
    boolean mayUndoReclaimed(Optional<Records.Found> found) throws IOException;

    default boolean hasReclaimableToken() {
        return token().isReclaimable();
    }

    default boolean rederives() {
        return false;
    }

    /**
     * A change to what a URL holds.
     *
     * @param access the reference to the change's access
     * @param acls the ACLs that the record will refer to
     * @param content the fields of a document that is put, as a JSON object
     */
    record OfUrl(
            Key key,
            IndexChange.OfUrl change,
            FencingToken token,
            AccessRef access,
            List<Acl> acls,
            Optional<byte[]> content)
            implements PendingChange {
        FencedRecord applyTo(FencedRecord record) {
            return record.after(change, access, token);
        }

        @Override
        public Object subject() {
            return change.url();
        }

        @Override
        public boolean mayUndoReclaimed(Optional<Records.Found> found) throws IOException {
            FencedRecord record = FencedRecord.of(found);
            return token.isBeforeAllReclaimable(record.tokens().values().stream())
                    && !applyTo(record).equals(record);
        }

        @Override
        public boolean rederives() {
            return change instanceof IndexChange.Rederive;
        }
    }

    /** A change to one source's definition of a group. */
    record OfGroup(Key key, Principal group, FencingToken token, UnaryOperator<GroupRecord> effect)
            implements PendingChange {
        @Override
        public Object subject() {
            return group;
        }

        @Override
        public boolean mayUndoReclaimed(Optional<Records.Found> found) throws IOException {
            GroupRecord record = GroupRecord.of(found);
            return token.isBeforeAllReclaimable(record.tokens())
                    && !effect.apply(record).equals(record);
        }
    }
}
