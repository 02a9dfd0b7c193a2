package dev.latchkey.crawl;

import static dev.latchkey.testing.TestSite.linksTo;
import static dev.latchkey.testing.TestSite.reply;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.ingest.Changes;
import dev.latchkey.testing.MapSink;
import dev.latchkey.url.Url;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndlessLinksTest extends CrawlFixture {
    private static final List<String> PAGES = List.of("/", "/alpha", "/beta", "/gamma");

    @ParameterizedTest
    @ValueSource(strings = {"%s?PHPSESSID=%s", "%s;jsessionid=%s", "/(S(%2$.24s))%1$s", "%s?s=%s", "%s?ticket=%s"})
    void aSessionIdMakesNoNewPage(String form) {
        site.otherwise(exchange ->
                reply(exchange, 200, pageWithSession(exchange.getRequestURI().getPath(), form, newId())));

        try (Crawler opened = open("/")) {
            opened.crawlOnce();
            opened.crawlOnce();

            assertThat(sink.paths()).containsExactlyInAnyOrderElementsOf(PAGES);
            assertThat(opened.diagnostics().metrics().known()).isEqualTo(PAGES.size());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s;jsessionid=%s", "%s?s=%s"})
    void aSiteThatRedirectsToASessionIsCrawledWithoutIt(String form) {
        site.otherwise(exchange -> {
            String[] pathAndId = exchange.getRequestURI().toString().split("[;?]\\w+=", 2);
            if (pathAndId.length == 1) {
                reply(exchange, 302, "", "Location: " + form.formatted(pathAndId[0], newId()));
            } else {
                reply(exchange, 200, pageWithSession(pathAndId[0], form, pathAndId[1]));
            }
        });

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrderElementsOf(PAGES);
    }

    @Test
    void aKeyThatNamesADocumentStaysInItsUrl() {
        String key = newId();
        site.page("/", linksTo("talk?session=" + key, "slides?session=" + key));
        site.otherwise(exchange -> reply(exchange, 200, "the same for all"));

        crawl("/");

        assertThat(sink.paths()).containsExactlyInAnyOrder("/", "/talk?session=" + key, "/slides?session=" + key);
    }

    @Test
    void aShortValueUnderASessionIdsNameIsADocumentsKey() {
        site.otherwise(exchange -> reply(
                exchange,
                200,
                pageWithSession(exchange.getRequestURI().getPath(), "%s?sid=%s", newId())
                        + linksTo("/story?sid=7", "/form?cfId=8")));

        crawl("/");

        assertThat(sink.paths()).hasSize(PAGES.size() + 2).contains("/story?sid=7", "/form?cfId=8");
    }

    @Test
    void anAclGivenUnderASessionIdReachesThePage() {
        String pay = "/pay?CFID=7&CFTOKEN=9";
        site.page("/", linksTo(pay)).otherwise(exchange -> reply(exchange, 200, "salaries"));
        Set<String> restricted = new HashSet<>();
        MapSink withAcls = new MapSink() {
            @Override
            public void putAcl(Url url, Acl acl) {
                restricted.add(url.toString());
            }
        };
        try (Crawler opened = crawler.build(scope.startAt(site.url("/")).build(), withAcls)) {
            try (Changes changes = opened.changes()) {
                changes.putAcl(site.url(pay), Acl.nobody());
            }

            opened.crawlOnce();
        }

        assertThat(withAcls.paths()).containsExactlyInAnyOrder("/", "/pay");
        assertThat(restricted).contains(site.url("/pay"));
    }

    @Test
    void aManualWithSwitchesForVersionAndLanguageIsCrawledWhole() {
        site.page("/", linksTo("help?v=0&lang=0&topic=0"));
        site.otherwise(exchange -> {
            String query = exchange.getRequestURI().getQuery();
            StringBuilder page = new StringBuilder(
                    query.replace('0', 'a').replace('1', 'b').replace('2', 'c').replace('3', 'd'));
            for (String name : List.of("v", "lang", "topic")) {
                IntStream.range(0, 4)
                        .forEach(value -> page.append(linksTo("?"
                                + query.replaceFirst("\\b" + name + "=\\d", name + '=' + value)
                                        .replace("&", "&amp;"))));
            }
            reply(exchange, 200, page.toString());
        });

        assertThat(crawl("/").indexed()).isEqualTo(1 + 4 * 4 * 4);
    }

    @Test
    void aTokenThatPagesCannotBeReadWithoutStaysInTheirUrls() {
        site.on("/", exchange -> {
            String token = newId();
            reply(exchange, 200, linksTo("one?token=" + token, "two?token=" + token));
        });
        site.otherwise(exchange -> reply(exchange, exchange.getRequestURI().getQuery() == null ? 403 : 200, "text"));

        assertThat(crawl("/").indexed()).isEqualTo(3);
    }

    @Test
    void aShopsFiltersAreNotCombinedWithoutEndAndWaitForItsOtherPages() {
        site.page("/", linksTo("shop", "article/0"));
        site.otherwise(exchange -> {
            URI uri = exchange.getRequestURI();
            reply(exchange, 200, uri.getPath().equals("/shop") ? listFor(uri.getQuery()) : articleAt(uri.getPath()));
        });

        CrawlReport report = crawl("/");

        assertThat(sink.paths())
                .contains("/article/2", "/shop?brand=red", "/shop?brand=red&size=blue", "/product/brand=red");
        assertThat(sink.paths()).filteredOn(path -> path.startsWith("/shop")).hasSizeLessThan(600);
        assertThat(report.infiniteSpaces()).isNotEmpty();
        assertThat(site.paths().indexOf("/article/2")).isLessThan(100);
    }

    @Test
    void aShopsFiltersInThePathAreNotCombinedWithoutEndAndWaitForItsOtherPages() {
        site.page("/", linksTo("shop/", "article/0"));
        site.otherwise(exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (!path.startsWith("/shop/")) {
                reply(exchange, 200, articleAt(path));
                return;
            }
            String query = path.substring("/shop/".length()).replace('-', '=').replace('/', '&');
            String list = listFor(query.isEmpty() ? null : query)
                    .replace("\"?", "\"/shop/")
                    .replace("&amp;", "/")
                    .replaceAll("=(?!\")", "-");
            reply(exchange, 200, list);
        });

        CrawlReport report = crawl("/");

        assertThat(sink.paths()).contains("/shop/brand-red/size-blue", "/product/brand-red");
        assertThat(sink.paths()).filteredOn(path -> path.startsWith("/shop")).hasSizeLessThan(1_000);
        assertThat(report.infiniteSpaces()).isNotEmpty();
        assertThat(site.paths().indexOf("/article/2")).isLessThan(100);
    }

    @Test
    void foldersWithHyphenatedNamesAreCrawledWhole() {
        site.page(
                "/",
                linksTo(IntStream.range(0, 30)
                        .mapToObj("user-guide/part-%d/"::formatted)
                        .toArray(String[]::new)));
        site.otherwise(exchange -> {
            String path = exchange.getRequestURI().getPath();
            reply(exchange, 200, "text" + (path.endsWith("/") ? linksTo("how-to", "how-not", "api-a", "api-b") : ""));
        });

        assertThat(crawl("/").indexed()).isEqualTo(1 + 30 * 5);
    }

    @Test
    void oneScriptThatServesAllPagesIsCrawledWhole() {
        site.page("/", linksTo("wiki?space=a&id=0"));
        site.otherwise(exchange -> {
            String query = exchange.getRequestURI().getQuery();
            int id = Integer.parseInt(query.replaceAll("\\D", ""));
            String self = "wiki?space=a&id=" + id;
            String links = linksTo(
                    self + "&action=edit",
                    self + "&action=history",
                    self + "&print=yes",
                    "wiki?space=a&id=" + Math.min(id + 1, 40));
            reply(exchange, 200, "x".repeat(id + 1) + links);
        });

        assertThat(crawl("/").infiniteSpaces()).isEmpty();
        assertThat(sink.paths()).contains("/wiki?space=a&id=40");
    }

    private static String newId() {
        return "2" + UUID.randomUUID().toString().replaceAll("[-6-9]", "a");
    }

    private static String pageWithSession(String path, String form, String id) {
        String name = path.replaceAll(";.*|.*/", "");
        return "About " + name + ", made in " + System.nanoTime() + " ns "
                + linksTo(PAGES.stream().map(page -> form.formatted(page, id)).toArray(String[]::new));
    }

    private static String articleAt(String path) {
        int number = path.startsWith("/article/") ? Integer.parseInt(path.substring("/article/".length())) : 2;
        return "text" + linksTo("/article/" + Math.min(number + 1, 2));
    }

    /** Five filters of four values make 3,125 lists. */
    private static String listFor(String query) {
        Map<String, String> chosen = new TreeMap<>();
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            chosen.put(pair.substring(0, pair.indexOf('=')), pair);
        }
        StringBuilder page =
                new StringBuilder("Products " + chosen + (chosen.size() == 1 ? linksTo("/product/" + query) : ""));
        for (String filter : List.of("brand", "colour", "size", "sort", "style")) {
            for (String value : List.of("red", "blue", "green", "black")) {
                Map<String, String> next = new TreeMap<>(chosen);
                next.put(filter, filter + '=' + value);
                page.append(linksTo("?" + String.join("&amp;", next.values())));
            }
        }
        return page.toString();
    }
}
