package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two appliances on one index. Part of {@link OpenSearchIT}. */
abstract class OpenSearchSharing {
    private static final String PAGE = "test://docs/a";
    private static final String OTHER_PAGE = "test://docs/b";
    private static final String FOLDER = "test://docs/folder";
    private static final Identity ANN = Identity.user("ann");
    private static final Principal STAFF = Principal.group("staff");
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();
    private static final Acl FOR_STAFF =
            Acl.builder().permit(STAFF).inheritance(Inheritance.CHILD_OVERRIDES).build();

    private final RemoteIndex remote;
    private final OpenSearchIndex hereIndex;
    private final Appliance here;
    private final OpenSearchIndex thereIndex;
    private final Appliance there;
    private final Sight ann;

    OpenSearchSharing(RemoteIndex remote) {
        this.remote = remote;
        this.hereIndex = remote.open();
        this.here = Appliance.builder().index(hereIndex).build();
        this.thereIndex = remote.open();
        this.there = Appliance.builder().index(thereIndex).build();
        this.ann = Sight.of(here, ANN);
    }

    @AfterEach
    void closeAppliances() {
        here.close();
        there.close();
    }

    @Test
    void aRevocationThroughOneHoldsInTheOthersNextRead() {
        here.put(page(PAGE, Acl.builder().inheritFrom(FOLDER).build()));
        here.putAcl(FOLDER, FOR_STAFF);
        here.putGroup(STAFF, Principal.group("payroll"));
        here.putGroup(Principal.group("payroll"), Principal.user("ann"));
        assertAnnReads(true);

        there.putAcl(FOLDER, Acl.nobody());
        assertAnnReads(false);
        there.putAcl(FOLDER, FOR_STAFF);
        assertAnnReads(true);
        there.putGroup(Principal.group("payroll"), Principal.user("bob"));
        assertAnnReads(false);
        there.putAcl(PAGE, FOR_ANN);
        assertAnnReads(true);
        there.remove(PAGE);
        assertAnnReads(false);
    }

    @Test
    void aLateWriteUndoesNeitherANewerDocumentNorItsRemoval() throws IOException {
        thereIndex.at(5).put(page(PAGE, Acl.nobody()));
        thereIndex.at(5).remove(Url.of(OTHER_PAGE));
        thereIndex.commit();

        hereIndex.at(4).put(page(PAGE, FOR_ANN));
        hereIndex.at(4).put(page(OTHER_PAGE, Access.PUBLIC));
        hereIndex.commit();
        ann.seesNothing();

        hereIndex.at(5).put(page(PAGE, FOR_ANN));
        hereIndex.put(page(OTHER_PAGE, Access.PUBLIC));
        hereIndex.commit();
        ann.seesOnly(PAGE, OTHER_PAGE);

        thereIndex.at(4).put(page(PAGE, FOR_ANN).toBuilder().text("older").build());
        thereIndex.at(4).hide(Url.of(PAGE));
        thereIndex.at(4).putParent(Url.of(PAGE), FOR_STAFF);
        thereIndex.at(4).remove(Url.of(OTHER_PAGE));
        thereIndex.commit();
        ann.searching("salary").seesOnly(PAGE, OTHER_PAGE);
    }

    @Test
    void aLateWriteRestoresNeitherAnAclNorAMembership() throws IOException {
        here.put(page(PAGE, Access.SECURE), page(OTHER_PAGE, FOR_STAFF));
        thereIndex.at(5).removeAcl(Url.of(PAGE));
        thereIndex.at(5).putGroup(STAFF, Set.of());
        thereIndex.commit();

        grantAt(4);
        ann.seesNothing();
        grantAt(6);
        ann.seesOnly(PAGE, OTHER_PAGE);

        thereIndex.at(8).putAcl(Url.of(PAGE), Acl.nobody());
        thereIndex.at(7).put(page(PAGE, FOR_ANN));
        thereIndex.at(7).removeAcl(Url.of(PAGE));
        thereIndex.commit();
        ann.seesOnly(OTHER_PAGE);
    }

    /** Shards go into a snapshot at different moments, so a restored index can lack an ACL that was just being written. */
    @Test
    void aLostAclCostsOnlyItsDocumentsUntilTheyArePutAgain() throws IOException {
        there.put(page(PAGE, FOR_ANN));
        String hits = remote.send("GET", "/_search?_source=false");
        for (String id : new ObjectMapper().readTree(hits).findValuesAsText("_id")) {
            if (id.startsWith("n")) {
                remote.send("DELETE", "/_doc/" + id);
            }
        }
        there.put(page(OTHER_PAGE, Access.PUBLIC));

        ann.seesOnly(OTHER_PAGE);
        here.put(page(PAGE, FOR_ANN));
        ann.seesOnly(PAGE, OTHER_PAGE);
    }

    @Test
    void anIndexThatWasReplacedIsNeitherReadNorWritten() throws IOException {
        OpenSearchIndex stale = remote.open();
        stale.put(page(PAGE, Access.PUBLIC));
        ann.seesNothing();

        remote.send("DELETE", "");
        remote.open().close();

        assertThatExceptionOfType(UncheckedIOException.class)
                .isThrownBy(ann::urls)
                .withMessageContaining("has been replaced");
        assertThatExceptionOfType(IOException.class)
                .isThrownBy(stale::close)
                .withMessageContaining("has been replaced");
    }

    private void grantAt(long stamp) throws IOException {
        hereIndex.at(stamp).putAcl(Url.of(PAGE), FOR_ANN);
        hereIndex.at(stamp).putGroup(STAFF, Set.of(Principal.user("ann")));
        hereIndex.commit();
    }

    private void assertAnnReads(boolean expected) {
        assertThat(ann.urls().contains(PAGE)).as("hit").isEqualTo(expected);
        assertThat(here.cachedCopy(PAGE, ANN).isPresent()).as("cached copy").isEqualTo(expected);
        assertThat(here.complete("sal", ANN).contains("salary"))
                .as("completion")
                .isEqualTo(expected);
    }

    private static Document page(String url, Access access) {
        return Document.builder(url, access).text("salary").build();
    }
}
