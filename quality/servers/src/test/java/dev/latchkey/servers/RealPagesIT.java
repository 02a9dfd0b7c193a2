package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.document.Section;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.limits.Limits;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.rig.Nginx;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares what is read of real pages with jsoup's tree, from which selectors written for each site remove its boilerplate. */
class RealPagesIT {
    private static final Pattern SPACE = Pattern.compile("[\\s\\u00A0]+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u200B\\u00AD\\uFEFF]");

    /** A footnote's mark or a second link starts a word for us and not for jsoup. Nothing else should. */
    private static final double MAX_SHARE_OF_SPLIT_WORDS = 0.0001;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRESQL | .navheader, .navfooter
            JDK        | header[role=banner], footer[role=contentinfo], nav, noscript
            APACHE     | p.menu, a.permalink
            """)
    void everyPageKeepsItsOwnTextHeadingsAndLinks(RealSite site, String boilerplate) throws Exception {
        long words = 0;
        List<String> split = new ArrayList<>();
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            for (String path : site.pages()) {
                Path file = Path.of(site.root() + path);
                Document tree = treeOf(file);

                Extraction page = extractor.extract(RawContent.of("", "text/html", Files.readAllBytes(file)));

                assertThat(page.title()).as(path).isEqualTo(tree.title());
                assertThat(page.links().targets()).as(path).isEqualTo(linksOf(tree));
                tree.select(boilerplate).remove();
                List<String> own = wordsOf(tree.body().text());
                List<String> read = wordsOf(page.text());
                assertThat(String.join("", read)).as(path).isEqualTo(String.join("", own));
                assertSectionsFollowHeadings(path, page, tree);
                Set<String> whole = new HashSet<>(read);
                own.stream().filter(word -> !whole.contains(word)).forEach(split::add);
                words += own.size();
            }
        }
        assertThat(split).hasSizeLessThan((int) (MAX_SHARE_OF_SPLIT_WORDS * words));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POSTGRESQL | /index.html    | /sql-vacuum.html     | Prev      | .navheader, .navfooter
            APACHE     | /en/index.html | /en/mod/mod_dir.html | Copyright | #page-header, #path, .up, #footer, .bottomlang
            """)
    void aCrawlStripsOnlyWhatStandsAroundThePages(
            RealSite site, String start, String example, String repeated, String frame) throws Exception {
        try (Nginx nginx = Nginx.serve(site.root(), folder.resolve("nginx"))) {
            try (Appliance appliance = Appliance.builder()
                    .index(LuceneIndex.open(folder.resolve("index")))
                    .startAt(nginx.url(start))
                    .build()) {
                appliance.crawlOnce();
            }
            try (LuceneIndex index = LuceneIndex.open(folder.resolve("index"))) {
                assertThat(index.get(Url.of(nginx.url(example))).orElseThrow().text())
                        .doesNotContain(repeated);
                for (String path : site.pages()) {
                    Optional<StoredDocument> stored = index.stored(Url.of(nginx.url(path)));
                    if (stored.isPresent()) {
                        String around = lettersOf(treeOf(Path.of(site.root() + path))
                                .select(frame)
                                .text());
                        assertThat(strippedBlocks(stored.get()))
                                .as(path)
                                .allMatch(block -> around.contains(lettersOf(block)));
                    }
                }
            }
        }
    }

    private static List<String> strippedBlocks(StoredDocument page) {
        List<String> blocks = new ArrayList<>(page.original().text().lines().toList());
        page.indexed().text().lines().forEach(blocks::remove);
        return blocks;
    }

    private static void assertSectionsFollowHeadings(String path, Extraction page, Document tree) {
        List<Element> headings = tree.select("h1, h2, h3, h4, h5, h6").stream()
                .filter(Element::hasText)
                .toList();
        List<Section> sections = page.sections().stream()
                .filter(section -> section.heading().isPresent())
                .toList();
        assertThat(sections).as(path).hasSameSizeAs(headings);
        for (int index = 0; index < headings.size(); index++) {
            Element heading = headings.get(index);
            Section section = sections.get(index);
            assertThat(lettersOf(heading.text()))
                    .as(path)
                    .startsWith(lettersOf(section.heading().orElseThrow()));
            Element parent = heading.parent();
            boolean headsItsParent =
                    parent != null && heading.equals(parent.firstElementChild()) && parent.is("section");
            String id = heading.id().isEmpty() && headsItsParent ? parent.id() : heading.id();
            if (!id.isEmpty() && id.length() <= 200) {
                assertThat(section.place()).as(path).contains(Section.Place.anchor(id));
            }
        }
    }

    private static Document treeOf(Path file) throws IOException {
        Document tree = Jsoup.parse(file);
        tree.select("img").forEach(image -> image.replaceWith(new TextNode(' ' + image.attr("alt") + ' ')));
        return tree;
    }

    private static List<String> linksOf(Document tree) {
        return tree.select("a[href], area, link[rel=next], link[rel=prev], iframe, embed, object").stream()
                .map(link -> (link.attr("href") + link.attr("src") + link.attr("data")).split("#", -1)[0].trim())
                .filter(link -> !link.isEmpty() && !link.startsWith("mailto:"))
                .distinct()
                .toList();
    }

    private static List<String> wordsOf(String text) {
        return List.of(SPACE.split(INVISIBLE.matcher(text).replaceAll("").strip(), -1));
    }

    private static String lettersOf(String text) {
        return String.join("", wordsOf(text));
    }
}
