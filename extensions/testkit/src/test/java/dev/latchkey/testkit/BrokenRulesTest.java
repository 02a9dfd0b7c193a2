package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BrokenRulesTest {
    private static final Identity ANN = Identity.user("ann");

    private volatile boolean down;

    @Test
    void oneThatIgnoresWhoAsksFails() {
        AuthzRuleContract contract = contractOf((identity, url) -> Decision.PERMIT);

        assertThatThrownBy(contract::keepsItsAnswersApartWhenManyAskAtOnce).hasMessageContaining("not the stranger");
    }

    @Test
    void oneThatIgnoresTheUrlFails() {
        AuthzRuleContract contract =
                contractOf((identity, url) -> identity.equals(ANN) ? Decision.PERMIT : Decision.DENY);

        assertThatThrownBy(contract::permitsNothingOfAnotherSourceEvenInTheSameBatch)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("PERMIT");
    }

    @Test
    void oneThatLeavesAnOutageToLaterRowsFails() {
        AuthzRuleContract contract = contractOf((identity, url) -> down ? Decision.INDETERMINATE : Decision.DENY);

        assertThatThrownBy(contract::deniesOrThrowsInAnOutageSoThatNoLaterRowPermits)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("INDETERMINATE");
    }

    private AuthzRuleContract contractOf(AuthzRule.UrlCheck check) {
        return () -> new AuthzRuleContract.Setting(
                AuthzRule.oneByOne("broken", check),
                "crm://accounts/1",
                ANN,
                Identity.user("bob"),
                Optional.of(() -> down = true));
    }
}
