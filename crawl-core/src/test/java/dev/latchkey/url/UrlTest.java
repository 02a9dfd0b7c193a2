package dev.latchkey.url;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            HTTP://Example.COM -> http://example.com/
            http://example.com:80/a -> http://example.com/a
            https://example.com:443/a#part -> https://example.com/a
            http://example.com/a/./b/../c -> http://example.com/a/c
            http://example.com/a/%2e%2E/c -> http://example.com/c
            http://example.com/%7eann/%c3%a9 -> http://example.com/~ann/%C3%A9
            http://example.com/é b -> http://example.com/%C3%A9%20b
            http://example.com/100%?a=%zz -> http://example.com/100%25?a=%25zz
            http://bücher.example/ -> http://xn--bcher-kva.example/
            http://ann:secret@example.com/ -> http://example.com/
            http://[0:0::1]:8080/ -> http://[::1]:8080/
            SMB://ann:secret@Files/Share/a b/../C -> smb://files/Share/C
            file:///srv/a b -> file:///srv/a%20b
            """)
    void givesOneSpellingToOneResource(String written, String normal) {
        assertThat(Url.of(written)).hasToString(normal);
    }

    @Test
    void neverMergesTwoResources() {
        List<String> paths = List.of(
                "/",
                "/index.html",
                "/a",
                "/A",
                "/a/",
                "/a//",
                "/a/b",
                "/a%2Fb",
                "/a%252Fb",
                "/a+b",
                "/a%20b",
                "/a%2Bb",
                "/a;v=1",
                "/a?",
                "/a?x=1&y=2",
                "/a?y=2&x=1",
                "/a?x=1%26y=2",
                "/a?x",
                "/a?x=",
                "/a%3Fx",
                "/a%23b",
                ":81/");

        assertThat(paths.stream().map(path -> Url.of("http://example.com" + path)))
                .doesNotHaveDuplicates();
        assertThat(Url.of("db://host/a\\b")).isNotEqualTo(Url.of("db://host/a/b"));
        assertThat(Url.of("db://host/a\tb")).isNotEqualTo(Url.of("db://host/ab"));
    }

    @Test
    void normalFormIsStable() {
        Random random = new Random(1);
        String[] pieces = {"%", "2", "e", "E", "5", "4", "1", ".", "/", "?", "#", "\\", " ", "é", "'", "|", "%2", "%25"
        };
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "http://host/" : "smb://host/");
            random.ints(8, 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            Url once = Url.of(text.toString());

            assertThat(Url.of(once.toString())).as(text.toString()).isEqualTo(once);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            http://example.com/a/b?q -> c -> http://example.com/a/c
            http://example.com/a/b?q -> ?r -> http://example.com/a/b?r
            http://example.com/a/b -> ..\\c -> http://example.com/c
            https://example.com/a/b -> //other.example/c -> https://other.example/c
            http://example.com/a/b -> smb://files/share/ -> smb://files/share/
            smb://files:4455/share/a/ -> ../b -> smb://files:4455/share/b
            smb://files/share/ -> //other/share/ -> smb://other/share/
            smb://files/share/ -> http://example.com/ -> http://example.com/
            """)
    void resolvesLinks(String page, String link, String target) {
        assertThat(Url.of(page).resolve(link)).contains(Url.of(target));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mailto:ann@example.com",
                "javascript:go()",
                "javascript://host/",
                " JavaScript://host/%0Ago()",
                "vbscript://host/a",
                "data:text/html,x",
                "http://bad host/"
            })
    void findsNoUrlInOtherLinks(String link) {
        assertThat(Url.of("http://example.com/").resolve(link)).isEmpty();
    }

    /** A fragment changes no link's target, but takes it off the short way for plain links. */
    @Test
    void plainLinksLeadWhereTheParserLeads() {
        Random random = new Random(2);
        String[] pieces = {"a", "B1", "../", "./", "/", ".", "..", "-", "x.html", "?", ":"};
        List<Url> pages = Stream.of("http://h/", "http://h/a//b/c?d/e", "smb://h:1/a/b/", "file:///a")
                .map(Url::of)
                .toList();
        for (int round = 0; round < 20_000; round++) {
            StringBuilder link = new StringBuilder();
            random.ints(random.nextInt(6), 0, pieces.length).forEach(piece -> link.append(pieces[piece]));
            Url page = pages.get(random.nextInt(pages.size()));

            assertThat(page.resolve(link.toString())).as("%s on %s", link, page).isEqualTo(page.resolve(link + "#top"));
        }
    }

    @Test
    void escapesQueryInThePageCharset() {
        Url page = Url.of("http://example.com/");

        assertThat(page.resolve("é?q=é東", ISO_8859_1))
                .contains(Url.of("http://example.com/%C3%A9?q=%E9%26%2326481%3B"));
        assertThat(page.resolve("?q=é", UTF_16)).contains(Url.of("http://example.com/?q=%C3%A9"));
    }

    @Test
    void namesItsParts() {
        Url url = Url.of("https://[::1]:8443/hr/annual%20report.pdf?page=2");

        assertThat(url.host()).isEqualTo("[::1]");
        assertThat(url.origin()).isEqualTo("https://[::1]:8443");
        assertThat(url.path()).isEqualTo("/hr/annual%20report.pdf");
        assertThat(url.fileName()).isEqualTo("annual report.pdf");
    }

    @Test
    void keepsPasswordOutOfItsError() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Url.of("http://ann:secret@bad host/"))
                .withMessage("\"http://bad host/\" is not a URL of the form scheme://host/path");
    }

    @Test
    void theShortWayForPlainUrlsGivesWhatTheParserGives() {
        List<String> schemes = List.of("http", "https", "smb", "file", "crm", "HTTP", "x-y", "");
        List<String> hosts = List.of(
                "a", "localhost", "xn--a", "a-b.c", "A", "a.", "a..b", "1.2.3.4", "0x7f.1", "u@a", "", "a".repeat(70));
        List<String> ports = List.of("", "", ":80", ":443", ":445", ":8080", ":0080", ":59999", ":65536", ":");
        List<String> steps = List.of("/", "/", "a", "Z9", "-", "_", ".", "..", "%41", "?", "#", " ", "\\", "é");
        Random random = new Random(10);
        int plain = 0;
        for (int round = 0; round < 100_000; round++) {
            String text = Stream.of(schemes, List.of("://"), hosts, ports, List.of("/"), steps, steps, steps)
                    .limit(5 + random.nextInt(4))
                    .map(choices -> choices.get(random.nextInt(choices.size())))
                    .collect(Collectors.joining());
            plain += PlainLinks.rootOfNormalUrl(text) < 0 ? 0 : 1;
            Function<Url, List<String>> parts = url -> List.of(url.scheme(), url.authority(), url.toString());

            assertThat(Url.parse(text).map(parts))
                    .as(text)
                    .isEqualTo(Url.parseFully(text).map(parts));
        }
        assertThat(plain).isGreaterThan(1_000);
    }

    @Test
    void aLinkKeepsItsFragmentWithNothingInItThatEndsAnAttribute() {
        Url link = Url.ofLink("HTTP://ann:secret@Example.com/app?a=1#/doc/\"é <b>?x#y");

        assertThat(link).hasToString("http://example.com/app?a=1#/doc/%22%C3%A9%20%3Cb%3E?x#y");
        assertThat(Url.ofLink(link.toString())).isEqualTo(link);
        assertThat(link.withoutFragment()).isEqualTo(Url.of(link.toString())).isNotEqualTo(link);
        assertThat(link.path()).isEqualTo("/app");
        assertThat(Url.parseLink("javascript://host/#%0Aalert(1)")).isEmpty();
    }
}
