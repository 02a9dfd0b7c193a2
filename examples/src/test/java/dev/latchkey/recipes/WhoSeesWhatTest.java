package dev.latchkey.recipes;

import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.testkit.LoopbackSite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

// begin
class WhoSeesWhatTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void payBandsFollowTheirAcl() {
        LoopbackSite site = latchkey.site().page("/menu", "Soup of the day").pageFor("/pay", "Pay bands", "hr");
        latchkey.appliance().crawlOnce();

        latchkey.visitor().seesOnly(site.url("/menu"));
        latchkey.user("ann", "hr").searching("bands").sees(site.url("/pay"));

        site.pageFor("/pay", "Pay bands", "board");
        latchkey.appliance().crawlOnce();

        latchkey.user("ann", "hr").isDenied(site.url("/pay"));
    }
}
// end
