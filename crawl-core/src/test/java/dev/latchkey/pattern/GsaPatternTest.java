package dev.latchkey.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.url.Url;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GsaPatternTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            HTTP://WWW.Example.com/Docs/ => http://www.example.com/Docs/a
            .Example.COM/ => https://hr.example.com/
            example.com/ => https://example.com./
            example.com/My Documents/ => http://example.com/My Documents/a
            example.com/caf%c3%a9/ => http://example.com/café/
            example.com/café/ => http://example.com/cafe%CC%81/
            example.com/caf%e9/ => http://example.com/caf%E9/
            example.com/%7Eann/ => http://example.com/~ann/
            /Budget (2020)/ => http://example.com/Budget%20%282020%29/
            /100%/ => http://example.com/100%/
            /R&D/ => http://example.com/R%26D/
            smb://FILES/C#/ => smb://files/C%23/a.cs
            smb://files:445/c$/ => smb://files/c$/a
            http://example.com:80/ => http://example.com/
            example.com:443/ => https://example.com/
            http://example.com:*/ => http://example.com/
            :8080/ => http://example.com:8080/
            example.com</>docs/ => http://example.com/docs/
            .Bücher.example/ => http://www.bücher.example/
            smb://bücher.example/ => smb://bücher.example/a
            http://[0:0:0:0:0:0:0:1]:8080/ => http://[::1]:8080/
            file:///srv/My Files/ => file:///srv/My Files/a
            smb:// => smb://files/a
            ^HTTP://WWW. => http://www.example.com/
            ^http://Example.com:80/é$ => http://example.com/é
            résumé.pdf$ => http://example.com/résumé.pdf
            Contains:top secret => http://example.com/top secret/
            contains:name=O'Neil => http://example.com/?name=O'Neil
            contains:HR.Example.com:80/Example => http://hr.example.com/Example
            contains:bücher.example => http://bücher.example/
            contains:\\001 => http://example.com/%01
            regexpignorecase:/CAFÉ/ => http://example.com/café/
            regexpIgnoreCase:/[^\\x00-\\x7F][一-龥]\\pL$ => http://example.com/é日a
            regexp:/caf[éè]/ => http://example.com/café/
            regexp:/My\\\\sDocuments/ => http://example.com/My Documents/
            regexp:/%7eann/caf%c3%a9%20%28 => http://example.com/~ann/café (1)
            regexp:^HTTP://(HR|Legal)\\\\.Example\\\\.com:80/ => http://legal.example.com/
            regexp://bücher\\\\.example/ => http://bücher.example/
            regexp:/nothing|/x => http://example.com/x
            regexp:/xy?z => http://example.com/xz
            regexp:/[[:digit:]]{,2}/ => http://example.com/12/
            regexp:/([[:digit:]]+)/\\\\1$ => http://example.com/12/12
            regexp:/([]&[]+)/\\\\1$ => http://example.com/[&]/[&]
            regexpIgnoreCase:/(é)/\\\\1$ => http://example.com/É/é
            regexp:\\\\<old\\\\> => http://example.com/an-old-page
            +-old.xls$ => http://example.com/q1-old.xls
            """)
    void matchesTheNormalFormOfWhatPeopleType(String pattern, String url) {
        assertThat(UrlPattern.gsa(pattern).matches(Url.of(url).toString())).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            example.com:80/ => https://example.com/
            example.com/ => http://example.com@example.net/
            example.com/a/b => http://example.com/a%2Fb
            contains:&print= => http://example.com/?q=%26print%3D
            contains:Secret => http://example.com/secret
            regexp:http://Example.com/Secret => http://example.com/secret
            regexp:^[^%]*$ => http://example.com/a%20b
            regexp:(80|90) => http://example.com/
            regexp:/([[:digit:]]+)/\\\\1$ => http://example.com/dig/dig
            """)
    void keepsDifferentResourcesApart(String pattern, String url) {
        assertThat(UrlPattern.gsa(pattern).matches(url)).isFalse();
    }

    @Test
    void matchesAnyFolderNameAsTyped() {
        Random random = new Random(1);
        String alphabet = "gZ é日'\"<{}|^`()[]&+=,;@!~*%_";
        for (int round = 0; round < 500; round++) {
            StringBuilder name = new StringBuilder("x");
            random.ints(6, 0, alphabet.length()).forEach(index -> name.append(alphabet.charAt(index)));
            String typed = "HTTP://Example.com:80/" + name + "/";
            String url = Url.of(typed).toString();
            for (String pattern :
                    List.of(typed, "^" + typed + "$", "/" + name + "/", name + "/$", "contains:" + typed)) {
                assertThat(UrlPattern.gsa(pattern).matches(url))
                        .as("%s on %s", pattern, url)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            \\\\files\\public\\ => write "smb://files/public/"
            -\\\\files\\public\\ => write "-smb://files/public/"
            C:\\docs\\ => write "file:///C:/docs/"
            smb://files/hr\\pay/ => write "smb://files/hr/pay/"
            *.doc => write ".doc$"
            *.doc$ => write ".doc$"
            .doc => write ".doc$"
            *draft* => write "contains:draft"
            http://*.example.com/ => write ".example.com/"
            http://.example.com/ => write ".example.com/"
            coffee => write "contains:coffee"
            go?to=/a => write "contains:go?to=/a"
            www.example.com => write "www.example.com/"
            http://www.example.com => write "http://www.example.com/"
            ^http://www.example.com$ => write "^http://www.example.com/$"
            ^/docs/ => write "</>docs/"
            \\.pdf$ => write "regexp:\\.pdf$"
            regex:a$ => write "regexp:a$"
            contains: draft => write "contains:draft"
            –.zip$ => write "-.zip$"
            contains: => nothing after
            www?:example.com/ => not supported
            /hr/ # private => keep "/hr/"
            .gif$ .jpg$ => two entries
            /My\u00A0Files/ => U+00A0
            "/hr/" => quotation marks
            regexp:[:digit:] => [[:digit:]]
            regexp:[[:digits:]] => unknown POSIX class
            regexp:(a)\\2 => group 2
            regexpIgnoreCase:[\\x{100}-\\x{2000}] => cannot ignore case
            regexp:(?i)[^é-日] => cannot ignore case
            regexp:a) => closes no group
            regexp:(a)(?=b)\\1 => not a regular expression
            regexp:((a{1000}){1000}){1000} => limit of 10000
            regexp:a{99999999999} => limit of 1000
            """)
    void saysHowToCorrectABadLine(String line, String advice) {
        assertThatThrownBy(() -> PatternList.of("# first", line))
                .isInstanceOf(InvalidPatternException.class)
                .hasMessageStartingWith("Line 2: ")
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# note", "-.zip$", "/a/\n/b/"})
    void refusesWhatIsNotOnePattern(String text) {
        assertThatThrownBy(() -> UrlPattern.gsa(text)).isInstanceOf(InvalidPatternException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://ann:secret@host/", "ann:secret@host/", "smb://ann:secret/1@host/"})
    void refusesAPasswordWithoutShowingIt(String text) {
        assertThatThrownBy(() -> UrlPattern.gsa(text))
                .isInstanceOf(InvalidPatternException.class)
                .hasMessageNotContaining("secret");
    }

    @Test
    void printsAsItsText() {
        assertThat(UrlPattern.gsa(" Example.com/é ")).hasToString("Example.com/é");
    }

    @Test
    void decidesNestedRepeatsInLinearTime() {
        assertThat(UrlPattern.gsa("regexp:(a+)+$").matches("http://h/" + "a".repeat(8_000) + "!"))
                .isFalse();
    }

    @Test
    void givesUpOnRunawayBackReferences() {
        String url = "http://h/" + "a".repeat(8_000);
        for (String expression : List.of("(a*)(a*)(a*)\\1\\2\\3!", "$" + "(|)".repeat(60) + "\\1^", "(a|b)*\\1!")) {
            assertThatThrownBy(() -> UrlPattern.gsa("regexp:" + expression).matches(url))
                    .isInstanceOf(UndecidedMatchException.class);
        }
    }

    @Test
    void parsesOrRefusesAnyText() {
        Random random = new Random(2);
        List<String> starts = List.of("", "^", "regexp:", "regexp:(a)\\1", "contains:", "http://");
        String alphabet = "aB1/:.*?$^\\[]{}()|%é,@ -QE";
        for (int round = 0; round < 5_000; round++) {
            StringBuilder text = new StringBuilder(starts.get(random.nextInt(starts.size())));
            random.ints(random.nextInt(7), 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
            try {
                UrlPattern pattern = UrlPattern.gsa(text.toString());
                assertThat(PatternList.of(pattern.toString()).matches(text.toString()))
                        .isEqualTo(pattern.matches(text.toString()));
            } catch (InvalidPatternException e) {
                assertThat(e).hasMessageStartingWith("Pattern ");
            }
        }
    }
}
