package dev.latchkey.opensearch;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.index.AccessRef;
import dev.latchkey.index.IndexChange;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** An {@link IndexChange}, from when its call returns until the server has its effect. */
sealed interface PendingChange {
    Key key();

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

        boolean rederives() {
            return change instanceof IndexChange.Rederive;
        }
    }

    /** A change to one source's definition of a group. */
    record OfGroup(Key key, Principal group, UnaryOperator<GroupRecord> effect) implements PendingChange {}
}
