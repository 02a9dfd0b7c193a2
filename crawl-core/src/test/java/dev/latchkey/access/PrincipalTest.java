package dev.latchkey.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrincipalTest {
    @ParameterizedTest
    @CsvSource({
        "corp\\ann, ann@corp.example.com, true",
        "corp.example.com/ann, ann@corp.example.com, true",
        "ann@corp.example.com, ann@corp.other.com, false",
        "ann@example.com, ann@emea.example.com, false",
        "corp\\ann@home, corp/ann@home, true",
        "corp\\ann@home, ann@corp, false",
        "' ann ', ann, true",
        "josé, jose\u0301, true",
        "'ann\u00A0lee\u00A0', ann lee, true",
        "société\\ann, ann@socie\u0301te\u0301.example.com, true"
    })
    void domainSpellingsMatchBothWays(String one, String other, boolean match) {
        assertThat(matches(Principal.user(one), other)).isEqualTo(match);
        assertThat(matches(Principal.user(other), one)).isEqualTo(match);
    }

    @ParameterizedTest
    @CsvSource({
        "STRASSE, straße, true",
        "ＡＮＮ, ann, true",
        "JOSÉ, jose\u0301, true",
        "ΟΔΟΣ, οδος, true",
        "ADMIN, admın, false",
        "jose, josé, false"
    })
    void ignoringCaseIsUnicodeCaseFolding(String entry, String user, boolean match) {
        assertThat(matches(Principal.user(entry).ignoringCase(), user)).isEqualTo(match);
        assertThat(matches(Principal.user(entry), user)).isFalse();
    }

    @Test
    void anUnqualifiedNameIsNotSplit() {
        Principal whole = Principal.user("sales/ann").unqualified();

        assertThat(matches(whole, "ann@sales")).isFalse();
        assertThat(Acl.builder().permit(whole).build().decideAlone(Identity.of(whole)))
                .isEqualTo(Decision.PERMIT);
    }

    @ParameterizedTest
    @CsvSource({"zürich, true", "ZÜRICH, true", "zu\u0308rich, true", "zurich, false"})
    void aBarReachesEverySpellingOfItsNamespace(String namespace, boolean barred) {
        Identity ann = Identity.of(Principal.user("ann").inNamespace(namespace))
                .possiblyInGroups(List.of(Principal.barred("it is early").inNamespace("zürich")));

        assertThat(ann.whyBarred().isPresent()).isEqualTo(barred);
    }

    private static boolean matches(Principal entry, String user) {
        return Acl.builder().permit(entry).build().decideAlone(Identity.user(user)) == Decision.PERMIT;
    }

    @Test
    void refusesANameWithHalfOfASurrogatePair() {
        assertThat(Principal.group("team \uD83D\uDE00").name()).hasSize(7);
        assertThatThrownBy(() -> Principal.group("team \uD83D")).isInstanceOf(IllegalArgumentException.class);
    }
}
