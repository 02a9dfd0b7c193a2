package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.limits.Limits;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlScannerTest {
    private static final Extractor EXTRACTOR = Extractor.create(Limits.defaults());
    private static final List<String> PIECES = List.of(String.join(
                    "|",
                    "<|>|</|/|=|'|\"| |\n|-|!|?|;|x|y|é|1",
                    "<p>|</p>|<DIV |</div>|<b>|</b>|<li>|<br/>|<span title=|</span ",
                    "<a href=|<A HREF='|<a id=\"x>\" href=y href=z>|</a>|<meta name=m content=",
                    "<!--|-->|--!>|<!doctype |<?xml |&|&amp|&amp;|&lt;|&notit;|&#233;|&#x80;|&#|&nosuch;",
                    "<script>|</script>|</SCRIPT |</scriptx>|<style>|</style>|<iframe>|</iframe>")
            .split("\\|"));

    @AfterAll
    static void close() {
        EXTRACTOR.close();
    }

    @Test
    void agreesWithJsoupsTreeOnMalformedPages() throws Exception {
        Random random = new Random(7);
        for (int round = 0; round < 20_000; round++) {
            String html = random.ints(random.nextInt(25), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining("", "<body>", " end"));
            Document tree = Jsoup.parse(html);
            List<String> links = tree.select("a[href]").stream()
                    .map(link -> link.attr("href").split("#", -1)[0].trim())
                    .filter(link -> !link.isEmpty())
                    .distinct()
                    .toList();
            List<String> metaTags = tree.select("meta[name=m]").stream()
                    .map(meta -> meta.attr("content").strip())
                    .toList();
            tree.select("iframe").remove();

            Extraction page = read(html);

            assertThat(withoutSpaces(page.text())).as(html).isEqualTo(withoutSpaces(tree.wholeText()));
            assertThat(page.links().targets()).as(html).isEqualTo(links);
            assertThat(page.metadata().all("m")).as(html).isEqualTo(metaTags);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            \uFEFFa<script><!-- write("<script>x</script>") --></script>b -> ab
            a<textarea><b>&lt;</textarea>b -> a <b>< b
            <svg><title/><style/><text><![CDATA[a<b]]></text></svg>c -> a<b c
            <svg><title>a</svg>b<svg><style>c</svg>d -> b d
            <svg/><title>a</title><![CDATA[b]]>c -> c
            <template><template>a</template>b</template>c -> c
            a<xmp><b>&lt;</xmp>b -> a <b>&lt; b
            a<plaintext></plaintext>&lt; -> a </plaintext>&lt;
            a<b class="x -> a
            1 < 2 </ -> 1 < 2 </
            """)
    void readsAsABrowserDoes(String html, String text) throws Exception {
        assertThat(read(html).text().replace('\n', ' ')).isEqualTo(text);
    }

    private static Extraction read(String html) throws Exception {
        return EXTRACTOR.extract(RawContent.of("", "text/html; charset=utf-8", html.getBytes(UTF_8)));
    }

    private static String withoutSpaces(String text) {
        return text.replaceAll("[\\s\\p{Cntrl}]", "");
    }
}
