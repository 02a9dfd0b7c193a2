package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.event.CommitEvent;
import dev.latchkey.event.EventListener;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A site of many public pages gets a credential rule, and from then on answers no request. */
@Timeout(60)
class NewCredentialRuleTest {
    private static final String SITE = "own://intranet.example.com/";

    /** Far more than a crawl takes at once. Those with even numbers are below {@code hr/}. */
    private static final int PAGES = 600;

    private final CountDownLatch answers = new CountDownLatch(1);
    private final Semaphore commits = new Semaphore(0);
    private volatile boolean isSilent;

    @TempDir
    Path folder;

    @BeforeEach
    void crawlAsPublic() {
        try (Appliance appliance = builder().build()) {
            appliance.crawlOnce();
            assertThat(found(appliance)).hasSize(PAGES);
        }
        isSilent = true;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itsPagesAreHiddenWithoutWaitingForTheirTurns(boolean isOnePass) throws InterruptedException {
        assertHiddenWhileTheSiteIsSilent(builder().credentials(ruleForHr()), isOnePass);
    }

    @Test
    void itsPagesAreHiddenAtOnceEvenIfTheyAreExcludedTooAndAllIsToBeReadAgain() throws InterruptedException {
        assertHiddenWhileTheSiteIsSilent(
                builder().credentials(ruleForHr()).doNotCrawl("/hr/").hook("1", Optional::of), true);
    }

    @Test
    void onePassBringsEachBackAsSecure() {
        answers.countDown();
        try (Appliance appliance = builder().credentials(ruleForHr()).build()) {
            appliance.putAcl(SITE + "hr/598", Acl.builder().permitUsers("ann").build());
            CrawlReport report = appliance.crawlOnce();

            assertThat(report.indexed()).isEqualTo(PAGES / 2);
            assertThat(found(appliance)).hasSize(PAGES / 2).noneMatch(url -> url.contains("/hr/"));
            assertThat(Sight.of(appliance, Identity.user("ann"))
                            .searching("minutes")
                            .urls())
                    .contains(SITE + "hr/598");
        }
    }

    private void assertHiddenWhileTheSiteIsSilent(ApplianceBuilder builder, boolean isOnePass)
            throws InterruptedException {
        CompletableFuture<Void> crawl;
        try (Appliance appliance = builder.build()) {
            crawl = CompletableFuture.runAsync(isOnePass ? appliance::crawlOnce : appliance::start);
            try {
                while (found(appliance).stream().anyMatch(url -> url.contains("/hr/"))) {
                    commits.acquire();
                }

                assertThat(found(appliance)).hasSize(PAGES / 2);
            } finally {
                answers.countDown();
            }
        }
        crawl.join();
    }

    private static CredentialRule ruleForHr() {
        return CredentialRule.password("intranet.example.com/hr/", "crawler", Secret.of("password"));
    }

    private static Set<String> found(Appliance appliance) {
        return Sight.of(appliance, Identity.anonymous()).searching("minutes").urls();
    }

    private ApplianceBuilder builder() {
        return Appliance.builder()
                .index(LuceneIndex.open(folder))
                .fetcher(new Intranet())
                .startAt(SITE)
                .eventListener(new EventListener() {
                    @Override
                    public void onCommit(CommitEvent event) {
                        commits.release();
                    }
                });
    }

    private final class Intranet implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("own");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            if (isSilent) {
                awaitAnswers();
            }
            if (request.url().path().equals("/")) {
                return new FetchResult.Folder(IntStream.range(0, PAGES)
                        .mapToObj(page -> Url.of(SITE + (page % 2 == 0 ? "hr/" : "news/") + page)));
            }
            byte[] text = ("minutes of " + request.url()).getBytes(UTF_8);
            return Content.builder(new ByteArrayInputStream(text), Access.PUBLIC)
                    .contentType("text/plain")
                    .build();
        }

        private void awaitAnswers() {
            try {
                answers.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
