package dev.latchkey.opensearch;

import dev.latchkey.access.Principal;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.Base64;
import org.apache.lucene.util.BytesRef;

/** A {@link StoredGroup} as one term: the group in Base64, where it grants, and its source, with a space between each. */
final class GroupTerms {
    private static final String GLOBAL = "global";
    private static final String LOCAL = "local";

    private GroupTerms() {}

    /** @throws IllegalArgumentException if the server would refuse the term */
    static String encode(StoredGroup stored) throws IOException {
        String group = Base64.getEncoder().encodeToString(AclBytes.encode(stored.group()).bytes);
        return Sizes.term(group + ' ' + (stored.global() ? GLOBAL : LOCAL) + ' ' + stored.source(), "The group's name");
    }

    /** Format 1 wrote the group alone, which counts as the host's. */
    static StoredGroup decode(String term) throws IOException {
        String[] words = term.split(" ", 3);
        Principal group =
                AclBytes.decodePrincipal(new BytesRef(Base64.getDecoder().decode(words[0])));
        return words.length == 1
                ? StoredGroup.ofHost(group)
                : new StoredGroup(group, Source.parse(words[2]), words[1].equals(GLOBAL));
    }
}
