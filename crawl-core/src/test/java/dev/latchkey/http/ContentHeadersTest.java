package dev.latchkey.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.testing.TestSite;
import dev.latchkey.url.Url;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContentHeadersTest {
    private final TestSite site = TestSite.start();

    @AfterEach
    void stopSite() {
        site.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            attachment; filename=plan.pdf                                | plan.pdf
            inline;FILENAME = Annual report.pdf; size=7                  | Annual report.pdf
            filename="a; \\"b\\", c.pdf"                                 | a; "b", c.pdf
            attachment; filename="EUR.txt"; filename*=UTF-8'en'%e2%82%ac+1.txt | €+1.txt
            attachment; filename*=iso-8859-1''f%FCr.txt                  | für.txt
            attachment; filename*=no-such''x.txt; filename=plain.txt     | plain.txt
            attachment; filename="f%C3%BCr%20Sie.txt"                    | für Sie.txt
            attachment; filename="100% wool.txt"                         | 100% wool.txt
            attachment; filename="C:\\temp\\plan.pdf"                    | plan.pdf
            attachment; filename*=UTF-8''..%2Fpl%0Aan.pdf                | plan.pdf
            attachment; filename=""                                      |
            attachment                                                   |
            """)
    void readsTheFileName(String header, String name) throws IOException {
        assertThat(contentWith("Content-Disposition: " + header).fileName().orElse(null))
                .isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            de-CH        | de
            en-US, en-GB | en
            de, fr       |
            *            |
            """)
    void readsTheLanguageIfThereIsOnlyOne(String header, String language) throws IOException {
        assertThat(contentWith("Content-Language: " + header).language().orElse(null))
                .isEqualTo(language);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            </a.pdf>; rel=canonical                                           | /a.pdf
            <s.css>; rel=preload; title="a, b", <b,c;d>; REL="self Canonical" | /files/b,c;d
            </a.pdf>; rel=canonical; anchor="/other"                          |
            </a.pdf>; rel=alternate; title="rel=canonical"                    |
            <; rel=canonical                                                  |
            """)
    void readsTheCanonicalUrl(String header, String path) throws IOException {
        assertThat(contentWith("Link: " + header).canonicalUrl().map(Url::path).orElse(null))
                .isEqualTo(path);
    }

    private Content contentWith(String header) throws IOException {
        site.page("/files/7", "text", header);
        try (HttpFetcher fetcher = HttpFetcher.create()) {
            Content content = (Content) fetcher.fetch(FetchRequest.of(Url.of(site.url("/files/7"))));
            content.body().close();
            return content;
        }
    }
}
