package dev.latchkey.auth.testing;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.crawl.Crawler;
import dev.latchkey.crawl.CrawlerBuilder;
import dev.latchkey.crawl.UrlOutcome;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.testing.TestSite;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** A site, a sink, and a crawler between them whose clock gains 100 ms whenever it is read. */
public abstract class LoginFixture {
    private final AtomicLong millis = new AtomicLong();
    private final InstantSource clock = () -> Instant.ofEpochMilli(millis.addAndGet(100));
    protected final TestSite site = TestSite.start();
    protected final CrawledPages sink = new CrawledPages();
    protected final Map<String, UrlOutcome> outcomes = new ConcurrentHashMap<>();
    protected final CrawlerBuilder crawler =
            Crawler.builder().clock(clock).listener(outcome -> outcomes.put(outcome.url(), outcome));

    @AfterEach
    void stopSite() {
        site.close();
    }

    protected Crawler open(String startUrl) {
        return crawler.build(CrawlScope.builder().startAt(startUrl).build(), sink);
    }

    protected Crawler openAs(Credential credential) {
        crawler.credentials(CredentialRule.of(site.url("/"), credential));
        return open(site.url("/"));
    }

    protected CrawlReport crawlAs(Credential credential) {
        try (Crawler opened = openAs(credential)) {
            return opened.crawlOnce();
        }
    }

    protected String cause(String path) {
        return outcomes.get(site.url(path)).cause();
    }

    protected static String linksToPages(String folder, int count) {
        return TestSite.linksTo(
                IntStream.range(0, count).mapToObj(page -> folder + page).toArray(String[]::new));
    }

    protected static Decision decide(AuthzRule rule, Identity identity, String url) throws Exception {
        return rule.decide(identity, List.of(new Candidate(url, Decision.INDETERMINATE)))
                .getOrDefault(url, Decision.INDETERMINATE);
    }
}
