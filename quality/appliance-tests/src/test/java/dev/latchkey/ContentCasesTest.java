package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Query;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Crawls small sites and folders that each have one trait of real ones, and makes the searches that each {@code case.json} lists. The
 * expectations are model-labelled.
 */
class ContentCasesTest {
    /** Not from the class path: Maven does not copy files such as {@code .DS_Store}. */
    private static final Path CASES = Path.of("src/test/resources/content");

    private record Case(String name, JsonNode checks, String base, String start) {}

    private final List<TestSite> sites = new ArrayList<>();

    @TempDir
    Path scratch;

    @AutoClose
    Appliance appliance;

    @AfterEach
    void closeSites() {
        sites.forEach(TestSite::close);
    }

    @TestFactory
    Stream<DynamicNode> eachCaseIsFoundAsItsAuthorWouldExpect() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> folders = Files.list(CASES)) {
            for (Path folder : folders.sorted().toList()) {
                cases.add(setUp(folder));
            }
        }
        ApplianceBuilder builder = Appliance.builder().index(LuceneIndex.inMemory());
        cases.forEach(each -> builder.startAt(each.start()));
        appliance = builder.build();
        appliance.crawlOnce();

        return cases.stream()
                .map(each -> dynamicContainer(
                        each.name(),
                        each.checks()
                                .valueStream()
                                .map(check -> dynamicTest(check.toString(), () -> verify(check, each)))));
    }

    private void verify(JsonNode check, Case within) {
        SearchRequest request = SearchRequest.of(Query.parse(check.get("query").asText()))
                .narrowedTo(Query.matching(url -> url.startsWith(within.base() + '/')));
        List<Hit> hits = appliance.search(request, Identity.anonymous()).hits();
        if (check.has("hits")) {
            assertThat(hits)
                    .as("%s: %s", within.name(), check)
                    .hasSize(check.get("hits").asInt());
            return;
        }
        assertThat(hits)
                .as("%s: %s", within.name(), check)
                .first()
                .satisfies(hit -> check.forEachEntry((name, wanted) -> {
                    switch (name) {
                        case "query" -> {}
                        case "first" -> assertThat(hit.url()).isEqualTo(within.base() + wanted.asText());
                        case "title" -> assertThat(hit.title()).contains(wanted.asText());
                        case "titleWithout" -> assertThat(hit.title()).doesNotContain(wanted.asText());
                        case "snippetWithout" ->
                            assertThat(hit.snippet().text()).doesNotContain(wanted.asText());
                        case "date" -> assertThat(hit.date()).get().asString().startsWith(wanted.asText());
                        default -> throw new IllegalArgumentException("There is no check " + name);
                    }
                }));
    }

    private Case setUp(Path folder) throws IOException {
        JsonNode spec = new ObjectMapper().readTree(folder.resolve("case.json").toFile());
        String name = folder.getFileName().toString();
        if (!spec.has("pages")) {
            String base = copyForAll(folder.resolve("files")).toUri().toString().replaceFirst("/$", "");
            return new Case(name, spec.get("checks"), base, base + '/');
        }
        TestSite site = TestSite.start();
        sites.add(site);
        spec.get("pages").forEachEntry((path, page) -> site.on(path, exchange -> serve(exchange, page, folder, site)));
        if (spec.path("behaviour").asText().equals("cookie-check")) {
            demandCookie(site, spec.at("/pages/~1/text").asText());
        }
        return new Case(
                name,
                spec.get("checks"),
                site.url(""),
                site.url(spec.get("start").asText()));
    }

    private static void serve(HttpExchange exchange, JsonNode page, Path folder, TestSite site) throws IOException {
        byte[] body = page.has("file")
                ? Files.readAllBytes(folder.resolve(page.get("file").asText()))
                : page.get("text").asText().replace("{site}", site.url("")).getBytes(UTF_8);
        String[] headers = page.path("headers")
                .propertyStream()
                .map(header -> header.getKey() + ": " + header.getValue().asText())
                .toArray(String[]::new);
        TestSite.reply(exchange, 200, body, headers);
    }

    /** The start page sends a visitor without the cookie to a URL that sends it back. */
    private static void demandCookie(TestSite site, String page) {
        site.redirect("/?cookieSet=1", 302, "/").on("/", exchange -> {
            if (String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")).contains("seen=1")) {
                TestSite.reply(exchange, 200, page);
            } else {
                TestSite.reply(exchange, 302, "", "Set-Cookie: seen=1; Path=/", "Location: /?cookieSet=1");
            }
        });
    }

    /** The copy's folder is named by a number, since the words of its name would be found. */
    private Path copyForAll(Path files) throws IOException {
        Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path copy = scratch.resolve(Integer.toUnsignedString(files.hashCode()));
        try (Stream<Path> all = Files.walk(files)) {
            for (Path file : all.toList()) {
                Path target = Files.copy(file, copy.resolve(files.relativize(file)));
                Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
            }
        }
        return copy;
    }
}
