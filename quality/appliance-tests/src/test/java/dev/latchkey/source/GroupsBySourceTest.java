package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.testkit.LatchkeyExtension;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GroupsBySourceTest {
    private static final Principal HR = Principal.group("hr");
    private static final Acl FOR_HR = Acl.builder().permitGroups("hr").build();
    private static final Acl NOT_FOR_HR =
            Acl.builder().permitUsers("ann", "pat").denyGroups("hr").build();
    private static final String FILE = "docs://files/pay";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Script wiki = new Script();
    private Appliance appliance;

    @BeforeEach
    void defineTheGroupTwice() {
        appliance = latchkey.open(builder -> builder.connector("wiki", wiki));
        appliance.putGroup(HR, Principal.user("ann"));
        wiki.then(out -> {
            out.putGroup(HR, List.of(Principal.user("pat")));
            out.emit(Item.builder(url("page"), FOR_HR).text("text").build());
            out.checkpoint("1");
        });
        appliance.sources().sync("wiki");
    }

    @Test
    void aPlainConnectorsGroupPermitsOnlyOnItsOwnDocuments() {
        appliance.put(Document.builder(FILE, FOR_HR).build());

        latchkey.user("ann").seesOnly(FILE, url("page"));
        latchkey.user("pat").seesOnly(url("page"));
    }

    @Test
    void theMembersOfBothAreDeniedUntilTheirOwnSourceWithdrawsThem() {
        appliance.put(Document.builder(FILE, NOT_FOR_HR).build());
        latchkey.user("ann").doesNotSee(FILE);
        latchkey.user("pat").doesNotSee(FILE);

        wiki.then(out -> out.deleteGroup(HR));
        appliance.sources().sync("wiki");

        latchkey.user("ann").doesNotSee(FILE);
        latchkey.user("pat").seesOnly(FILE);
    }

    @Test
    void aConnectorDoesNotTakeOverAnothersSecureDocumentWithMetadata() {
        appliance.put(Document.builder(FILE, FOR_HR).text("pay").build());
        wiki.then(out -> out.emit(
                Item.builder(FILE, Access.PUBLIC).metadata("team", "red").build()));

        assertThat(appliance.sources().sync("wiki").rejections())
                .singleElement()
                .asString()
                .contains("another source's");

        latchkey.user("pat").doesNotSee(FILE);
        latchkey.user("ann").sees(FILE);
    }

    @Test
    void removingAConnectorLeavesTheHostsMembers() {
        appliance.put(Document.builder(FILE, FOR_HR).build());

        appliance.sources().removeConnector("wiki");

        latchkey.user("ann").seesOnly(FILE);
    }
}
