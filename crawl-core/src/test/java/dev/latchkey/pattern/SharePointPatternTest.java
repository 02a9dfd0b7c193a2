package dev.latchkey.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.url.Url;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharePointPatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            http://site/*.jpg; http://site/a/b.JPG; true
            http://site/*.jpg; http://site/a.jpg.html; false
            http://site/*; http://site:8080/a; false
            http://site.example/hr/*; http://site.example./hr/a; true
            smb://Files/hr/*; smb://files:445/hr/a; true
            http://site:*/*; http://site/a; true
            http://*/*; http://site:8080/a?b; true
            http://*/*; https://site/; false
            *://site/*; https://site/; true
            *draft*; smb://files/a/Drafts/b; true
            http://site; http://site/a/b; true
            http://site/menu; http://site/menu/a; false
            http://site/a.aspx?id=*; http://site/a.aspx?id=1; true
            HTTP://Bücher.example:80/CAFÉ (1)/*; http://bücher.example/café (1)/a; true
            http://site/%7eann/My%20Files/*; http://site/~ann/My Files/a; true
            \\\\Files\\c$\\C# 100%\\*; smb://files/c$/C%23%20100%25/a; true
            \\\\files\\hr; smb://files/hr/; true
            file://files/hr/*; smb://files/hr/a; true
            file:///srv/*; file:///srv/a; true
            """)
    void wildcardsCoverTheWholeUrl(String path, String url, boolean expected) {
        assertThat(UrlPattern.sharePointWildcard(path).matches(Url.of(url).toString()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            \\\\fileshare\\.*; smb://fileshare/a/b; true
            \\\\fileshare\\((private)|(temp))\\.*; smb://fileshare/Temp/b; true
            \\\\fileshare\\((private)|(temp))\\.*; smb://fileshare/public/b; false
            \\\\fileshare\\c$\\My Files\\.*; smb://fileshare/c$/My Files/b; true
            http://site/default.aspx[?]ssn=.*; http://site/default.aspx?ssn=1; true
            http://site/default.aspx[?]ssn=.*; http://site/default.aspx?a=1&ssn=1; false
            http://site/[0-9]{3}; http://site/1234; false
            """)
    void regularExpressionsCoverTheWholeUrl(String path, String url, boolean expected) {
        assertThat(UrlPattern.sharePointRegex(path).matches(Url.of(url).toString()))
                .isEqualTo(expected);
    }

    @Test
    void matchesCaseOnlyAfterTheHost() {
        UrlPattern wildcard = UrlPattern.sharePointWildcardMatchCase("HTTP://Site/HR/*");
        UrlPattern regex = UrlPattern.sharePointRegexMatchCase("\\\\FILES\\HR\\.*");

        assertThat(wildcard.matches("http://site/HR/a")).isTrue();
        assertThat(wildcard.matches("http://site/hr/a")).isFalse();
        assertThat(regex.matches("smb://files/HR/a")).isTrue();
        assertThat(regex.matches("smb://files/hr/a")).isFalse();
    }

    @Test
    void refusesWhatCouldNeverMatch() {
        assertThatThrownBy(() -> UrlPattern.sharePointWildcard("site/hr/*")).hasMessageContaining("*://site/hr/*");
        assertThatThrownBy(() -> UrlPattern.sharePointRegex("https?://site/.*")).hasMessageContaining("plain scheme");
        assertThatThrownBy(() -> UrlPattern.sharePointRegex("http://site/.*\\.pdf"))
                .hasMessageContaining(".*[.]pdf");
    }
}
