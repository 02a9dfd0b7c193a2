package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.limits.Limits;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.TextNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RealPagesIT {
    @ParameterizedTest
    @EnumSource
    void everyPageHasTheWordsAndLinksOfJsoupsTree(RealSite site) throws Exception {
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            for (String path : site.pages()) {
                Path file = Path.of(site.root() + path);
                Document tree = Jsoup.parse(file);
                tree.select("img").forEach(image -> image.replaceWith(new TextNode(' ' + image.attr("alt") + ' ')));
                List<String> links = tree.select("a[href], link[rel=next], link[rel=prev], iframe").stream()
                        .map(link -> (link.attr("href") + link.attr("src")).split("#", -1)[0].trim())
                        .filter(link -> !link.isEmpty() && !link.startsWith("mailto:"))
                        .distinct()
                        .toList();

                Extraction page = extractor.extract(RawContent.of("", "text/html", Files.readAllBytes(file)));

                assertThat(page.title()).as(path).isEqualTo(tree.title());
                assertThat(words(page.text()))
                        .as(path)
                        .isEqualTo(words(tree.body().text()));
                assertThat(page.links().targets()).as(path).isEqualTo(links);
            }
        }
    }

    private static List<String> words(String text) {
        return List.of(text.replace("\u200B", "").strip().split("[\\s\\u00A0]+", -1));
    }
}
