package dev.latchkey.smb;

import dev.latchkey.access.Principal;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whom the SID of an entry stands for. One of the server's own groups, which no directory knows, includes its members.
 *
 * @param namesKnown whether each of the SIDs has a name
 * @param membersKnown false for such a group whose members cannot be read
 */
record Trustee(List<Principal> sids, List<Principal> names, boolean namesKnown, boolean membersKnown) {
    List<Principal> all() {
        return Stream.concat(sids.stream(), names.stream()).toList();
    }

    Trustee and(Trustee member) {
        return new Trustee(
                Stream.concat(sids.stream(), member.sids.stream()).toList(),
                Stream.concat(names.stream(), member.names.stream()).toList(),
                namesKnown && member.namesKnown,
                membersKnown && member.membersKnown);
    }
}
