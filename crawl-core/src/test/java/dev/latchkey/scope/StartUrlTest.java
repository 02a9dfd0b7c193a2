package dev.latchkey.scope;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartUrlTest {
    private final CrawlScope.Builder builder = new CrawlScope.Builder("intranet"::equals);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP://Example.com:80/My Files/",
                "http://localhost:8080/@ann/",
                "http://127.0.0.1/",
                "http://[::1]/@ann",
                "http://intranet/",
                "smb://files.example.com/hr/",
                "file:///srv/docs/",
                "googledb://staff/",
                "http://example.com/?next=a,http://b/"
            })
    void acceptsAndCrawls(String url) {
        CrawlScope scope = builder.startAt(url, url).build();

        assertThat(scope.startUrls()).containsExactly(Url.of(url));
        assertThat(scope.test(url).indexed()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            http://www.example.com => write "http://www.example.com/"
            http://www.example.com?a=1 => write "http://www.example.com/?a=1"
            www.example.com => write "https://www.example.com/"
            http:/www.example.com/ => write "http://www.example.com/"
            \\\\files.example.com\\hr\\ => write "smb://files.example.com/hr/"
            smb://files.example.com\\hr => write "smb://files.example.com/hr"
            smb://files.example.com/C#/ => write "smb://files.example.com/C%23/"
            /srv/docs/ => write "file:///srv/docs/"
            http://www/ => does not resolve
            smb:// => no valid host
            http:///docs/ => no valid host
            http://example.com:99999/ => no valid host
            http://example.com/ # ours => comment
            http://a.example/ http://b.example/ => two entries
            """)
    void saysHowToCorrect(String url, String advice) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.startAt(url))
                .withMessageContaining(advice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://ann:secret@example.com/",
                "http://secret@example.com",
                "smb://ann:secret/1@example.com/",
                "http://ann:1#secret@example.com/",
                "http://ann:secret #1@example.com/",
                "http:/ann:secret@example.com/",
                "ann:secret@example.com/"
            })
    void refusesCredentialsWithoutShowingThem(String url) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.startAt(url))
                .withMessageNotContaining("secret")
                .withMessageNotContaining("ann");
    }

    @Test
    void readsAFileAndNamesABadLine(@TempDir Path folder) throws IOException {
        Path good = Files.writeString(folder.resolve("good.txt"), "# ours\r\n\r\n http://example.com/é \r\n", UTF_16);
        Path bad = Files.writeString(folder.resolve("bad.txt"), "\nhttp://example.com\n");

        assertThat(builder.startAtUrlsIn(good).build().startUrls()).containsExactly(Url.of("http://example.com/é"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.startAtUrlsIn(bad))
                .withMessageStartingWith(bad + ", line 2: Start URL");
    }

    @Test
    void proposesTheMissingFollowPattern() {
        builder.startAt("http://example.com:8080/@ann/index.html").follow("example.net/");

        assertThatIllegalArgumentException()
                .isThrownBy(builder::build)
                .withMessageEndingWith("add \"http://example.com:8080/@ann/\"");
    }

    @Test
    void mayBeExcluded() {
        CrawlScope scope = builder.startAt("http://example.com/a/")
                .follow("example.com/")
                .doNotCrawl("/a/")
                .build();

        assertThat(scope.test(scope.startUrls().get(0)).crawled()).isFalse();
    }
}
