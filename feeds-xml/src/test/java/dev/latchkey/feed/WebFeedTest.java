package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.feed;
import static dev.latchkey.feed.Feeds.permit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.Coverage;
import dev.latchkey.search.Hit;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.testkit.LoopbackSite;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebFeedTest {
    private static final String RED = "<metadata><meta name='team' content='red'/></metadata>";

    @RegisterExtension
    LatchkeyExtension latchkey = new LatchkeyExtension();

    LoopbackSite site;
    Appliance appliance;
    String page;

    @BeforeEach
    void open() {
        site = latchkey.site().page("/page", "<p>first");
        page = site.url("/page");
        appliance = latchkey.open(builder -> builder.follow(site.url("/")));
    }

    @Test
    void aFedUrlIsCrawledAndItsMetadataStaysThroughRecrawls() {
        push("displayurl='https://show.example.com/'", RED);
        appliance.crawlOnce();
        site.page("/page", "<p>second");
        appliance.crawlOnce();

        assertThat(appliance.search("second inmeta:team=red", Identity.anonymous()))
                .extracting(Hit::displayUrl)
                .containsExactly("https://show.example.com/");
    }

    @Test
    void aFedUrlIsCrawledWithoutItsTrackingParameters() {
        page += "?utm_source=feed";
        push("", RED);

        appliance.crawlOnce();

        latchkey.visitor().searching("first inmeta:team=red").seesOnly(site.url("/page"));
    }

    @Test
    void newMetadataReachesAnUnchangedPage() {
        push("", RED);
        appliance.crawlOnce();

        push("", RED.replace("red", "blue"));
        appliance.crawlOnce();

        latchkey.visitor()
                .searching("inmeta:team=blue")
                .seesOnly(page)
                .searching("inmeta:team=red")
                .seesNothing();
    }

    @Test
    void anAclHoldsAtOnceAndThroughRecrawls() {
        push("", "");
        appliance.crawlOnce();

        push("", "<acl>" + permit("user", "ann") + "</acl>");
        latchkey.visitor().seesNothing();
        site.page("/page", "<p>second");
        appliance.crawlOnce();

        latchkey.visitor().seesNothing();
        latchkey.user("ann").searching("second").seesOnly(page);
    }

    @Test
    void aBadAclClosesThePage() {
        push("", "");
        appliance.crawlOnce();

        push("", "<acl><principal>ann</principal></acl>");
        appliance.crawlOnce();

        latchkey.visitor().seesNothing();
    }

    @Test
    void contentThatIsFedIsNotCrawled() {
        appliance = latchkey.open(builder -> builder.startAt(site.url("/")));
        Feeds.apply(appliance, feed("docs", "full", record("", "<content>fed</content>")));

        appliance.crawlOnce();

        assertThat(site.requests()).contains("/").doesNotContain("/page");
        latchkey.visitor().searching("fed").seesOnly(page);
    }

    @Test
    void aDeletedPageStaysOutUntilItIsFedAgain() {
        appliance = latchkey.open(builder -> builder.startAt(site.url("/")));
        appliance.crawlOnce();

        push("action='delete'", "");
        appliance.crawlOnce();
        latchkey.visitor().seesNothing();

        push("", "");
        appliance.crawlOnce();
        latchkey.visitor().seesOnly(page);
    }

    @Test
    void removingTheSourceRemovesItsPages() {
        push("", RED);
        appliance.crawlOnce();

        appliance.sources().removeFeed("links");
        appliance.crawlOnce();

        latchkey.visitor().seesNothing();
    }

    @Test
    @Timeout(60)
    void aRunningCrawlFetchesAtOnceWhatIsImmediateAndDoesNotReturnToWhatIsOnce() throws InterruptedException {
        BlockingQueue<String> visits = new LinkedBlockingQueue<>();
        String other = site.page("/other", "<p>other").url("/other");
        appliance = latchkey.open(builder -> builder.follow(site.url("/"))
                .listener(outcome -> visits.add(outcome.url().toString())));
        appliance.start();

        push("crawl-once='true'", "");
        assertThat(visits.take()).isEqualTo(page);
        push("crawl-once='true' crawl-immediately='true'", "");
        assertThat(visits.take()).isEqualTo(page);

        Feeds.apply(appliance, feed("links", "metadata-and-url", "<record url='" + other + "'/>"));
        assertThat(visits.take()).isEqualTo(other);
        for (int round = 0; round < 2; round++) {
            latchkey.clock().advance(Duration.ofDays(400));
            assertThat(visits.take()).isEqualTo(other);
        }
    }

    @Test
    void theSourceWebIsCrawledWhateverItsType() {
        Feeds.apply(appliance, feed("web", "incremental", record("", "")));
        appliance.crawlOnce();

        latchkey.visitor().searching("first").seesOnly(page);
    }

    @Test
    void theLinksOfFedContentAreCrawled() {
        String other = site.page("/other", "<p>other").url("/other");
        Feeds.apply(
                appliance, feed("docs", "full", record("", "<content><![CDATA[<a href=other>more</a>]]></content>")));
        appliance.crawlOnce();

        latchkey.visitor().seesOnly(page, other);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<record url='%s' action='delete'/>",
                "<acl url='%s'><principal scope='user' access='permit'>ann</principal></acl>",
                "<acl url='%s'><principal>ann</principal></acl>"
            })
    void aWithdrawalReachesAPageThatIsCrawledUnderAnotherSpelling(String entry) {
        appliance = latchkey.open(builder ->
                builder.follow(site.url("/")).coverage(Coverage.defaults().caseInsensitive(site.url("/"))));
        String spelt = site.url("/PAGE");
        Feeds.apply(appliance, feed("links", "metadata-and-url", "<record url='" + spelt + "'/>"));
        appliance.crawlOnce();
        latchkey.visitor().seesOnly(page);

        Feeds.apply(appliance, feed("links", "metadata-and-url", entry.formatted(spelt)));

        latchkey.visitor().seesNothing();
    }

    @Test
    void oneFeedCanDeleteFedContentAndHaveItsUrlCrawled() {
        Feeds.apply(appliance, feed("docs", "full", record("", "<content>fed</content>")));

        Feeds.apply(appliance, feed("links", "metadata-and-url", record("action='delete'", ""), record("", "")));
        appliance.crawlOnce();

        latchkey.visitor().searching("first").seesOnly(page);
    }

    @Test
    void aFullFeedOfContentLeavesTheAclsOfItsSourcesPages() {
        push("", "");
        appliance.crawlOnce();
        push("", "<acl>" + permit("user", "ann") + "</acl>");

        Feeds.apply(appliance, feed("links", "full"));

        latchkey.visitor().seesNothing();
        latchkey.user("ann").seesOnly(page);
    }

    @Test
    void aPageThatIsStillSecureDoesNotOpenWhenTheSourceOfItsAclIsRemoved() {
        push("", "");
        appliance.crawlOnce();
        push("", "<acl>" + permit("user", "ann") + "</acl>");
        Feeds.apply(appliance, feed("other", "metadata-and-url", record("authmethod='ntlm'", "")));

        appliance.sources().removeFeed("links");

        latchkey.visitor().seesNothing();
    }

    @Test
    void aPageGetsItsOwnAclBackWhenAFedOneIsRemoved() {
        site.pageFor("/page", "<p>first", "hr");
        push("", "");
        appliance.crawlOnce();
        Feeds.apply(appliance, feed("acls", "full", "<acl url='" + page + "'>" + permit("user", "bob") + "</acl>"));

        appliance.sources().removeFeed("acls");
        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesOnly(page);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "authmethod='httpbasic'", "action='delete'"})
    void onlyTheSourceThatHadAPageCrawledAsSecureCanMakeItPublic(String firstByOther) {
        push("authmethod='httpbasic'", "");
        pushAs("other", firstByOther, RED);
        pushAs("other", "", RED);
        appliance.crawlOnce();
        latchkey.visitor().seesNothing();

        push("", RED);
        appliance.crawlOnce();

        latchkey.visitor().seesOnly(page);
    }

    @Test
    void aPageStaysSecureUntilEachSourceThatSecuredItHasUndoneThat() {
        push("authmethod='httpbasic'", "");
        pushAs("other", "authmethod='httpbasic'", "");
        push("", RED);
        appliance.crawlOnce();
        latchkey.visitor().seesNothing();

        appliance.sources().removeFeed("other");
        appliance.crawlOnce();

        latchkey.visitor().searching("inmeta:team=red").seesOnly(page);
    }

    @Test
    void aLaterSourcesMetadataReplacesThatOfAPublicOrder() {
        push("", RED);
        appliance.crawlOnce();

        pushAs("other", "", RED.replace("red", "blue"));
        appliance.crawlOnce();

        latchkey.visitor()
                .searching("inmeta:team=blue")
                .seesOnly(page)
                .searching("inmeta:team=red")
                .seesNothing();
    }

    private void push(String attributes, String parts) {
        pushAs("links", attributes, parts);
    }

    private void pushAs(String source, String attributes, String parts) {
        assertThat(Feeds.apply(appliance, feed(source, "metadata-and-url", record(attributes, parts)))
                        .failure())
                .isEmpty();
    }

    private String record(String attributes, String parts) {
        return "<record url='%s' mimetype='text/html' %s>%s</record>".formatted(page, attributes, parts);
    }
}
