package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SightTest {
    private static final String MENU = "wiki://pages/menu";
    private static final String PAY = "wiki://pages/pay";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @BeforeEach
    void put() {
        latchkey.appliance()
                .put(
                        Document.builder(MENU, Access.PUBLIC).text("soup").build(),
                        Document.builder(PAY, Acl.builder().permitGroups("hr").build())
                                .text("bands")
                                .build());
    }

    @Test
    void passesWhatIsTrue() {
        Sight ann = latchkey.user("ann", "hr");

        ann.sees(PAY).seesOnly(PAY, "WIKI://pages/menu").searching("soup").doesNotSee(PAY);
        ann.searching("absent").seesNothing();
        assertThat(latchkey.visitor().urls()).containsExactly(MENU);
    }

    @Test
    void aDenialNeedsADocumentThatIsThereAndHidden() {
        latchkey.visitor().isDenied(PAY);
        latchkey.user("pat").isDenied(PAY);

        for (String url : List.of(PAY + "-misspelt", MENU)) {
            assertThatThrownBy(() -> latchkey.user("pat").isDenied(url)).isInstanceOf(AssertionError.class);
        }
        assertThatThrownBy(() -> latchkey.user("pat").searching("absent").isDenied(MENU))
                .hasMessageContaining("is not denied");
        assertThatThrownBy(() -> latchkey.visitor().doesNotSee()).hasMessageContaining("seesNothing");
    }

    @Test
    void aMissingDocumentFailsWithItsExplanation() {
        assertThatThrownBy(() -> latchkey.user("bob").sees(MENU, PAY))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("does not see " + PAY)
                .hasMessageEndingWith(
                        latchkey.appliance().explain(PAY, Identity.user("bob")).toString());
    }

    @Test
    void aDocumentTooManyFails() {
        Sight ann = latchkey.user("ann", "hr");

        assertThatThrownBy(() -> ann.doesNotSee(PAY)).hasMessageContaining("sees " + PAY);
        assertThatThrownBy(() -> ann.seesOnly(MENU)).hasMessageContaining("also sees " + PAY);
        assertThatThrownBy(ann::seesNothing).hasMessageContaining("also sees " + MENU);
    }

    @Test
    void seesAThousandDuplicatesAndRefusesToJudgeMore() {
        latchkey.appliance()
                .put(IntStream.range(0, 1_000)
                        .mapToObj(number -> Document.builder("wiki://copies/" + number, Access.PUBLIC)
                                .text("same")
                                .build())
                        .toList());

        assertThat(latchkey.visitor().searching("same").urls()).hasSize(1_000);
        assertThatThrownBy(() -> latchkey.visitor().doesNotSee(PAY)).hasMessageContaining("more than 1000");
    }

    @Test
    void aDocumentThatAFailingRuleHidesProvesNothing() {
        AuthzRule failing = (identity, batch) -> {
            throw new IOException("down");
        };
        latchkey.open(builder ->
                        builder.authorization(AuthzTable.builder().add(failing).build()))
                .put(Document.builder(PAY, Access.SECURE).text("bands").build());

        assertThatThrownBy(() -> latchkey.user("ann").doesNotSee(PAY)).hasMessageContaining("partial");
    }
}
