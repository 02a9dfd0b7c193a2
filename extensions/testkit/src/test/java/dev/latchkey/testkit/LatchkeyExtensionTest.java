package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LatchkeyExtensionTest {
    private static final List<Appliance> USED = new ArrayList<>();

    /** Static, so that one extension serves every test. */
    @RegisterExtension
    static final LatchkeyExtension latchkey = new LatchkeyExtension();

    @AfterAll
    static void everyApplianceIsClosed() {
        for (Appliance appliance : USED) {
            assertThatThrownBy(() -> appliance.put(document())).hasMessageContaining("closed");
        }
    }

    @Test
    void crawlsItsSiteWithTheAclsOfThePages() {
        LoopbackSite site = latchkey.site().page("/open", "lunch").pageFor("/pay", "bands", "pay roll", "R&D, east");

        latchkey.appliance().crawlOnce();

        latchkey.visitor().seesOnly(site.url("/open"));
        latchkey.user("bob", "sales").seesOnly(site.url("/open"));
        latchkey.user("ann", "pay roll").seesOnly(site.url("/open"), site.url("/pay"));
        latchkey.user("cat", "R&D, east").sees(site.url("/pay"));
    }

    @RepeatedTest(2)
    void eachTestStartsAfresh() {
        latchkey.visitor().seesNothing();
        assertThat(latchkey.site().requests()).isEmpty();
        assertThat(latchkey.clock().instant()).isBefore("2030-01-08T00:00:00Z");

        latchkey.appliance().put(document());
        USED.add(latchkey.appliance());
        USED.add(latchkey.open(builder -> builder.startAt(latchkey.site().url("/"))));
        latchkey.appliance().crawlOnce();
        latchkey.clock().advance(Duration.ofDays(1));
    }

    @Test
    void anOpenedApplianceIsTheCurrentOneAndRunsOnTheClock() {
        latchkey.clock().freeze();
        Appliance opened = latchkey.open(builder -> builder.connector("empty", (checkpoint, out) -> {}));

        opened.sources().sync("empty");

        assertThat(latchkey.appliance()).isSameAs(opened);
        assertThat(opened.sources().status("empty").lastFullPass())
                .contains(latchkey.clock().instant());
    }

    private static Document document() {
        return Document.builder("wiki://pages/1", Access.PUBLIC).text("lunch").build();
    }
}
