package dev.latchkey.source;

import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.testkit.LatchkeyExtension;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RefusedGroupsTest {
    private static final Principal TEMPS = Principal.group("temps");
    private static final Principal PAT = Principal.user("pat");

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void aGroupThatTheIndexRefusesDeniesEveryoneUntilItIsStored() {
        Principal tooLong = Principal.user("x".repeat(40_000));
        Script script = new Script()
                .then(out -> out.emit(new Change.PutGroup(TEMPS, Set.of(PAT, tooLong))))
                .then(out -> out.emit(new Change.PutGroup(TEMPS, Set.of(PAT))));
        Appliance appliance = latchkey.open(builder -> builder.connector("it", script));
        Acl acl = Acl.builder().permitGroups("staff").denyGroups("temps").build();
        appliance.put(Document.builder(url("pay"), acl).text("pay").build());

        assertThat(appliance.sources().sync("it").rejections()).hasSize(1);
        latchkey.user("pat", "staff").seesOnly();
        latchkey.user("ann", "staff").seesOnly();

        appliance.sources().sync("it");
        latchkey.user("pat", "staff").seesOnly();
        latchkey.user("ann", "staff").seesOnly(url("pay"));
    }
}
