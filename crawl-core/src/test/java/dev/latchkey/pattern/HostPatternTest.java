package dev.latchkey.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.url.Url;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostPatternTest {
    @ParameterizedTest
    @CsvSource({
        "example.com/, https://hr.example.com/a, true",
        "example.com/, smb://example.com/a, true",
        "example.com/, https://myexample.com/a, false",
        "example.com/, https://example.com.evil.test/, false",
        "example.com/, https://evil.test/example.com/, false",
        "example.com/a.html$, https://evil.test/?example.com/a.html, false",
        ".example.com/, https://hr.example.com/, true",
        "https://example.com/, https://hr.example.com/, false",
        "https://example.com/, http://example.com/, false",
        "^HTTPS://Example.COM:8443/a, https://example.com:8443/ab, true",
        "https://example.com:443/, https://example.com:8443/, false",
        "https://bücher.example/, https://xn--bcher-kva.example/, true",
        "http://[::1]:8080/, http://[::1]:8080/a, true",
        "^https://example.com, https://example.com.evil.test/, false",
        "wiki/, https://wiki/a, true",
        "com/, https://example.com/, false"
    })
    void coversOnlyItsOwnHost(String pattern, String url, boolean covered) {
        assertThat(HostPattern.gsa(pattern).covers(Url.of(url))).isEqualTo(covered);
    }

    @ParameterizedTest
    @CsvSource({
        "https://*.example.com/*, https://hr.example.com/a, true",
        "https://*.example.com/*, https://evil.test/x.example.com/, false",
        "*://wiki/*, http://wiki/a, true",
        "*://wiki/*, http://evil.test/?x://wiki/, false",
        "\\\\files\\hr\\*, smb://files/hr/a, true"
    })
    void aWildcardCannotLeadElsewhere(String path, String url, boolean covered) {
        assertThat(HostPattern.of(UrlPattern.sharePointWildcard(path)).covers(Url.of(url)))
                .isEqualTo(covered);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/secure/",
                ".pdf$",
                "https://",
                "^https://",
                "contains:example.com/",
                "regexp:^https://a/",
                ":8080/",
                "file:///srv/"
            })
    void refusesAPatternThatNamesNoHost(String pattern) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostPattern.gsa(pattern))
                .withMessageContaining("start it with a host");
    }

    @Test
    void refusesAWildcardWithinTheHost() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostPattern.of(UrlPattern.sharePointWildcard("http://intra*/hr/*")));
    }

    @ParameterizedTest
    @CsvSource({
        "http://a.test/, http://a.test/secure/, true",
        "a.test/, https://b.a.test:8443/x, true",
        "http://a.test/, http://a.test/, true",
        "http://a.test/secure/, http://a.test/, false",
        "http://a.test/, a.test/secure/, false",
        "http://a.test:80/, http://a.test/secure/, false",
        "http://a.test/x$, http://a.test/x, false"
    })
    void knowsWhenItIncludesAnother(String first, String second, boolean included) {
        assertThat(HostPattern.gsa(first).includes(HostPattern.gsa(second))).isEqualTo(included);
    }
}
