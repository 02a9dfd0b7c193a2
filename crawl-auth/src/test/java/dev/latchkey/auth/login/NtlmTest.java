package dev.latchkey.auth.login;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.auth.testing.LoginFixture;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.testing.NtlmGate;
import dev.latchkey.testing.TestSite;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NtlmTest extends LoginFixture {
    private static final Map<String, String> PASSWORDS = Map.of("CORP\\crawler", "sésame", "CORP\\hr", "other");

    @ParameterizedTest
    @CsvSource({"NTLM, CORP\\crawler", "Negotiate, CORP/crawler"})
    void theDefaultAccountLogsInOnManyConnectionsAndPrefersNtlmToBasic(String scheme, String user) {
        NtlmGate gate = new NtlmGate(scheme, PASSWORDS);
        site.otherwise(gate.guard(name -> name + linksToPages("/", 60)));
        crawler.defaultAccount(Password.of(user, Secret.of("sésame"))).hostLoad(8);

        try (Crawler opened = open(site.url("/"))) {
            assertThat(opened.crawlOnce().indexed()).isEqualTo(61);
        }

        assertThat(sink.get(site.url("/7")).access()).isEqualTo(Access.SECURE);
        assertThat(gate.failures).hasValue(0);
        assertThat(site.requests())
                .allMatch(request -> TestSite.basicLogin(request.headers()).isEmpty());
    }

    @Test
    void logsInWhereTheCapitalOfIHasADot() {
        site.otherwise(new NtlmGate("NTLM", Map.of("CORP\\admin", "open", "CORP\\ADMIN", "open")).guard(name -> name));
        crawler.defaultAccount(Password.of("CORP\\admin", Secret.of("open")));
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));

        try (Crawler opened = open(site.url("/"))) {
            assertThat(opened.crawlOnce().indexed()).isOne();
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aConnectionThatIsLoggedInServesNoOtherIdentity() {
        site.otherwise(new NtlmGate("NTLM", PASSWORDS).guard(name -> name))
                .page("/", TestSite.linksTo("/a/1", "/hr/1", "/open/1", "/a/2", "/hr/2", "/open/2"));
        crawler.hostLoad(1)
                .credentials(
                        CredentialRule.password(site.url("/a/"), "CORP\\crawler", Secret.of("sésame")),
                        CredentialRule.password(site.url("/hr/"), "CORP\\hr", Secret.of("other")));

        try (Crawler opened = open(site.url("/"))) {
            opened.crawlOnce();
        }

        assertThat(sink.paths()).containsOnly("/", "/a/1", "/a/2", "/hr/1", "/hr/2");
        assertThat(sink.get(site.url("/a/2")).text()).isEqualTo("CORP\\crawler");
        assertThat(sink.get(site.url("/hr/2")).text()).isEqualTo("CORP\\hr");
    }

    @Test
    void aWrongPasswordIsTriedThreeTimesAndNeverWithBasic() {
        NtlmGate gate = new NtlmGate("NTLM", PASSWORDS);
        site.otherwise(gate.guard(name -> name)).page("/", linksToPages("/", 30));

        assertThat(crawlAs(Password.of("CORP\\crawler", Secret.of("wrong"))).failed())
                .isEqualTo(30);

        assertThat(gate.failures).hasValue(3);
        assertThat(site.requests())
                .allMatch(request -> TestSite.basicLogin(request.headers()).isEmpty());
    }
}
