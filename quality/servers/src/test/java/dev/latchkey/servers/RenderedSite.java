package dev.latchkey.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.chromium.ChromiumRenderer;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.render.Renderer;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.TestSite;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;

/** A site on loopback and an appliance that renders its pages, with browsers that the tests of a class share. */
@Timeout(300)
abstract class RenderedSite {
    static final String JSON = "Content-Type: application/json";
    static final String SCRIPT = "Content-Type: text/javascript";
    static final Identity ANN = Identity.user("ann").inGroups("hr");
    static final Identity BOB = Identity.user("bob").inGroups("sales");

    private static ChromiumRenderer browsers;

    final TestSite site = TestSite.start();
    Appliance appliance;

    @BeforeAll
    static void findChromium() {
        browsers = ChromiumRenderer.builder().timeout(Duration.ofMinutes(2)).build();
    }

    @AfterAll
    static void closeBrowsers() {
        browsers.close();
    }

    @AfterEach
    void close() {
        if (appliance != null) {
            appliance.close();
        }
        site.close();
    }

    /** The appliance gets a view of the shared renderer that it cannot close. */
    @SuppressWarnings("UnnecessaryMethodReference")
    ApplianceBuilder startingAt(String... paths) {
        return startingAt(browsers::render, paths);
    }

    ApplianceBuilder startingAt(Renderer renderer, String... paths) {
        ApplianceBuilder builder =
                Appliance.builder().index(LuceneIndex.inMemory()).retries(0).render(renderer, site.url("/"));
        List.of(paths).forEach(path -> builder.startAt(site.url(path)));
        return builder;
    }

    void crawl(ApplianceBuilder builder) {
        appliance = builder.build();
        appliance.crawlOnce();
    }

    /** The paths of the hits. */
    List<String> found(String query, Identity who) {
        return appliance.search(query, who).hits().stream()
                .map(Hit::url)
                .map(url -> url.substring(site.url("").length()))
                .toList();
    }

    List<String> found(String query) {
        return found(query, Identity.anonymous());
    }

    UrlStatus status(String path) {
        return appliance.diagnostics().status(site.url(path)).orElseThrow();
    }

    /** A page that runs a script, in which {@code show(text)} adds a paragraph and {@code load(url)} shows a resource. */
    static String running(String script) {
        return """
                <!DOCTYPE html><body><script>
                const show = text => document.body.appendChild(document.createElement('p')).append(text);
                const load = url => fetch(url).then(response => response.text()).then(show, () => {});
                const meta = (name, content) => document.head.append(Object.assign(document.createElement('meta'), {name, content}));
                %s
                </script>""".formatted(script);
    }

    static String aclHeaderFor(String group) {
        String acl = "{\"entries\":[{\"access\":\"permit\",\"scope\":\"group\",\"name\":\"" + group + "\"}]}";
        return "X-GSA-Doc-Controls: acl=" + URLEncoder.encode(acl, UTF_8);
    }
}
