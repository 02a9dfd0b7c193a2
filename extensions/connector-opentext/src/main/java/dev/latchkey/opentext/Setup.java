package dev.latchkey.opentext;

import dev.latchkey.access.Principal;
import dev.latchkey.credential.Credential;
import dev.latchkey.http.RepositoryClient;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * What the builder was told.
 *
 * @param roots the IDs of the folders to index
 * @param searchers whom a user stands for
 * @param displayUrl has {@link #ID} in it
 */
record Setup(
        Site site,
        RepositoryClient client,
        Credential account,
        List<Long> roots,
        Function<OpenTextUser, List<Principal>> searchers,
        Clearances clearances,
        boolean confirmsAllLive,
        String displayUrl,
        int maxOpenBodies) {
    static final String ID = "{id}";

    /** What becomes of a document with a security clearance level or a supplemental marking. */
    enum Clearances {
        LEFT_OUT,
        EVALUATED,
        /** The server is said to have none. It is still asked, since the module may have been installed since. */
        ABSENT
    }

    Api open() throws IOException {
        return open(account);
    }

    Api open(Credential ticket) throws IOException {
        return new Api(new Rest(site, client.open(ticket)));
    }

    Clearance clearanceOf(long node, Api api) throws IOException {
        try {
            return api.clearanceOfNode(node);
        } catch (RequestFailedException e) {
            if (e.mayBeUnknownCall() && clearances == Clearances.ABSENT) {
                return Clearance.NONE;
            }
            String cure =
                    e.mayBeUnknownCall() ? " (if the server lacks that module, call serverHasNoClearances())" : "";
            throw new RequestFailedException("its security clearance is unknown" + cure + ": " + e.getMessage(), e);
        }
    }
}
