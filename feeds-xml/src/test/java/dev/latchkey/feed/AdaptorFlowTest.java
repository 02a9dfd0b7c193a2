package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.feed;
import static dev.latchkey.feed.Feeds.permit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.document.Metadata;
import dev.latchkey.search.Hit;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.testkit.LoopbackSite;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A version 4 adaptor, which feeds only its root and serves each folder as a page of links. */
class AdaptorFlowTest {
    private static final String ROOT = "/doc/";
    private static final String FILE = "/doc/pay";
    private static final String NO_INDEX = "X-Robots-Tag: noindex";
    private static final String SKIP = "X-Gsa-Skip-Updating-Content: true";
    private static final String LISTING = "<a href=pay>pay</a>";
    private static final String PUBLIC = "X-Gsa-Serve-Security: public";
    private static final String SECURE = "X-Gsa-Serve-Security: secure";
    private static final String NO_METADATA = "X-Gsa-External-Metadata: ";

    @RegisterExtension
    LatchkeyExtension latchkey = new LatchkeyExtension();

    LoopbackSite site;
    Appliance appliance;
    String file;

    @BeforeEach
    void open() {
        site = latchkey.site();
        file = site.url(FILE);
        appliance = latchkey.open(builder -> builder.follow(site.url(ROOT)));
        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"));
        serve(FILE, 200, "salaries", inheriting(ROOT));
        pushRoot();
    }

    @Test
    void aFileInheritsFromAFolderThatIsNotIndexed() {
        assertThat(appliance.crawlOnce().indexed()).isOne();

        latchkey.user("ann", "hr").seesOnly(file);
        latchkey.user("bob", "it").seesNothing();
        assertThat(appliance.crawlOnce().removed()).isZero();
        latchkey.user("ann", "hr").seesOnly(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 204})
    void aFoldersNewAclReachesItsFiles(int status) {
        appliance.crawlOnce();

        serve(ROOT, status, LISTING, NO_INDEX, folderFor("it"));
        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesNothing();
        latchkey.user("bob", "it").seesOnly(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 403, 404})
    void aFolderThatIsGoneOrRefusedOrWithoutAnAclGrantsNothing(int status) {
        appliance.crawlOnce();

        serve(ROOT, status, LISTING, NO_INDEX);
        appliance.crawlOnce();
        latchkey.user("ann", "hr").seesNothing();

        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"));
        appliance.crawlOnce();
        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void aFolderThatAFeedDeletesGrantsNothing() {
        appliance.crawlOnce();

        push("<record url='" + site.url(ROOT) + "' action='delete'/>");

        latchkey.user("ann", "hr").seesNothing();
    }

    @Test
    void aFolderKeepsItsAclThroughAnOutage() {
        appliance.crawlOnce();

        site.status(ROOT, 400);
        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void theLaterOfAFedAndACrawledAclCounts() {
        appliance.crawlOnce();

        push(namedAcl(ROOT, "it"));
        latchkey.user("ann", "hr").seesNothing();
        latchkey.user("bob", "it").seesOnly(file);

        appliance.crawlOnce();
        latchkey.user("ann", "hr").seesOnly(file);
        latchkey.user("bob", "it").seesNothing();
    }

    @Test
    void aFolderThatTheHookDropsIsStillAParent() {
        appliance = latchkey.open(builder -> builder.follow(site.url(ROOT))
                .hook(page -> Optional.of(page).filter(any -> !page.url().path().endsWith("/"))));
        serve(ROOT, 200, LISTING, folderFor("hr"));
        pushRoot();

        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void namedResourcesDifferByTheirQueryAndAnIdMayBeAUrl() {
        String id = "/doc/http://sharepoint:20817/Shared%20Documents";
        serve(ROOT, 200, "", NO_INDEX, "X-Gsa-External-Anchor: Pay%2C%20all=" + encode(file));
        serve(FILE, 200, "salaries", inheriting(id + "?allFiles#dropped"));
        push(namedAcl(id, "it"), namedAcl(id + "?allFiles", "hr"), namedAcl(id + "?allFolders", "it"));

        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesOnly(file);
        latchkey.user("bob", "it").seesNothing();
    }

    @Test
    void groupsAreReplacedUnderTwoNamesInTurn() {
        appliance.crawlOnce();
        pushMember("adaptor-REPL1", "ann");
        latchkey.user("ann").seesOnly(file);

        pushMember("adaptor-REPL2", "bob");
        appliance.sources().removeGroups("adaptor-REPL1");

        latchkey.user("ann").seesNothing();
        latchkey.user("bob").seesOnly(file);
    }

    @Test
    void aFileTakesItsControlsStaysOn304AndGoesOn404() {
        serve(
                FILE,
                200,
                "salaries",
                "X-Gsa-Doc-Controls: acl=",
                "X-Gsa-Doc-Controls: display_url=" + encode("https://show.example.com/"),
                "X-Gsa-Doc-Controls: lock=true",
                "X-Gsa-External-Metadata: team=red",
                "X-Gsa-External-Metadata: ",
                "X-Gsa-Serve-Security: public");
        appliance.crawlOnce();
        serve(FILE, 304, "");
        appliance.crawlOnce();
        assertThat(appliance.search("salaries inmeta:team=red", Identity.anonymous()))
                .extracting(Hit::displayUrl)
                .containsExactly("https://show.example.com/");

        serve(FILE, 404, "");
        appliance.crawlOnce();
        latchkey.visitor().seesNothing();
    }

    @Test
    void aReplyWithoutContentBringsEveryOtherControl() {
        appliance.crawlOnce();
        serve("/doc/more", 200, "more");

        push("<record url='" + file + "'><metadata><meta name='team' content='red'/></metadata></record>");
        serve(
                FILE,
                204,
                "",
                SKIP,
                inheriting(ROOT),
                "X-Gsa-Doc-Controls: display_url=" + encode("https://show.example.com/"),
                "X-Gsa-Doc-Controls: crawl_once=true",
                "X-Gsa-External-Anchor: more",
                "X-Robots-Tag: nosnippet");
        appliance.crawlOnce();

        List<Hit> hits = appliance
                .search("salaries inmeta:team=red", Identity.user("ann").inGroups("hr"))
                .hits();
        assertThat(hits).extracting(Hit::displayUrl).containsExactly("https://show.example.com/");
        assertThat(hits.get(0).snippet().toString()).doesNotContain("salaries");
        assertThat(appliance.diagnostics().status(file).flatMap(UrlStatus::next))
                .isEmpty();
        latchkey.visitor().seesOnly(site.url("/doc/more"));
    }

    @Test
    void aPageThatIsFedToBeCrawledOnceIsNotDueAgainAfter304() {
        serve(FILE, 200, "salaries", "ETag: \"1\"");
        push("<record url='" + file + "' crawl-once='true'/>");
        appliance.crawlOnce();

        site.handle(
                FILE,
                exchange ->
                        exchange.sendResponseHeaders(exchange.getRequestMethod().equals("HEAD") ? 200 : 304, -1));

        push("<record url='" + file + "' crawl-once='true' crawl-immediately='true'/>");
        appliance.crawlOnce();

        assertThat(appliance.diagnostics().status(file).flatMap(UrlStatus::next))
                .isEmpty();
    }

    @Test
    void aNamedAclOutlastsAReplyWithoutContent() {
        serve(FILE, 200, "salaries");
        push(namedAcl(FILE, "hr"));
        appliance.crawlOnce();
        serve(FILE, 204, "", SKIP, "X-Gsa-External-Metadata: team=red");
        appliance.crawlOnce();

        serve(FILE, 200, "bonuses");
        appliance.crawlOnce();

        latchkey.visitor().seesNothing();
        latchkey.user("ann", "hr").searching("bonuses").seesOnly(file);
    }

    @Test
    void aRecordsTitleDateAndDisplayUrlOutrankThoseOfThePage() {
        serve(
                FILE,
                200,
                "<title>Own</title>salaries",
                "Last-Modified: Mon, 06 Nov 2000 12:45:26 GMT",
                "X-Gsa-External-Metadata: google%3Atitle=Served");
        push("<record url='" + file
                + "' last-modified='Sun, 09 Sep 2001 01:46:40 +0000' displayurl='http://cms.example.com/app#/doc/42'>"
                + "<metadata><meta name='google:title' content='Fed'/><meta name='DC.id' content='7'/>"
                + "<meta name='colour' content=''/></metadata></record>");

        appliance.crawlOnce();

        Hit hit = onlyHit("salaries");
        assertThat(hit.title()).isEqualTo("Fed");
        assertThat(hit.date()).contains(Instant.parse("2001-09-09T01:46:40Z"));
        assertThat(hit.link()).isEqualTo("http://cms.example.com/app#/doc/42");
        assertThat(hit.metadata().asMap().keySet())
                .map(hit.metadata()::spellingOf)
                .containsExactly("DC.id");
    }

    @Test
    void aLaterChangeOfThePageOutranksItsRecordsDateAndNoMetadataSetsADate() {
        push("<record url='" + file + "' last-modified='Sun, 09 Sep 2001 01:46:40 +0000'/>");
        serve(
                FILE,
                200,
                "salaries",
                "Last-Modified: Tue, 06 Nov 2007 12:45:26 GMT",
                "X-Gsa-External-Metadata: latchkey%3Adate=2999-01-01");

        appliance.crawlOnce();

        assertThat(onlyHit("salaries").date()).contains(Instant.parse("2007-11-06T12:45:26Z"));
    }

    @Test
    void aDisplayUrlInAHeaderKeepsItsFragmentAlsoWhenOnlyThatChanges() {
        for (String shown : List.of("http://cms.example.com/app#/doc/42", "http://cms.example.com/app#/doc/43")) {
            serve(FILE, 200, "salaries", "X-Gsa-Doc-Controls: display_url=" + encode(shown));

            appliance.crawlOnce();

            assertThat(onlyHit("salaries").displayUrl()).isEqualTo(shown);
        }
    }

    @Test
    void aReplyWithoutContentReplacesAllMetadataButThePagesOwn() {
        serve(FILE, 200, "<meta name=author content=ann>salaries", "X-Gsa-External-Metadata: team=red,floor=2");
        appliance.crawlOnce();

        serve(FILE, 204, "", SKIP, "X-Gsa-External-Metadata: team=blue,google%3Atitle=Pay");
        appliance.crawlOnce();
        assertThat(onlyHit("salaries").metadata()).hasToString("{author=[ann], team=[blue]}");
        assertThat(onlyHit("salaries").title()).isEqualTo("Pay");

        serve(FILE, 204, "", SKIP, NO_METADATA);
        appliance.crawlOnce();
        assertThat(onlyHit("salaries").metadata()).hasToString("{author=[ann]}");
    }

    @Test
    void aReplyWithoutContentUncoversWhatEarlierHeadersHadCovered() {
        serve(
                FILE,
                200,
                "<title>Own</title><meta name=Author content=ann>salaries",
                "X-Gsa-External-Metadata: author=bob,google%3Atitle=Served",
                "X-Gsa-Doc-Controls: display_url=" + encode("http://cms.example.com/42"));
        appliance.crawlOnce();

        serve(FILE, 204, "", SKIP, NO_METADATA, "X-Gsa-Doc-Controls: display_url=");
        appliance.crawlOnce();

        Hit hit = onlyHit("salaries");
        assertThat(hit.title()).isEqualTo("Own");
        assertThat(hit.link()).isEqualTo(file);
        assertThat(hit.metadata()).hasToString("{author=[ann]}");
        assertThat(hit.metadata().spellingOf("author")).isEqualTo("Author");
    }

    @Test
    void aCrawledPageTakesANewSpellingFromItsRecordAndFromAReplyWithoutContent() {
        serve(FILE, 200, "salaries", "X-Gsa-External-Metadata: team=red");
        for (String name : List.of("productname", "productName")) {
            push("<record url='" + file + "'><metadata><meta name='" + name + "' content='x'/></metadata></record>");
            appliance.crawlOnce();
            assertThat(onlyHit("salaries").metadata().spellingOf(name)).isEqualTo(name);
        }

        serve(FILE, 204, "", SKIP, "X-Gsa-External-Metadata: Team=red");
        appliance.crawlOnce();

        assertThat(onlyHit("salaries").metadata().spellingOf("team")).isEqualTo("Team");
    }

    @Test
    void theTextOfAnAnchorFindsItsTargetForThoseWhoMayReadTheLinkingPage() {
        serve(ROOT, 200, "", folderFor("hr"), "X-Gsa-External-Anchor: Wage%20bands=" + encode(file));
        serve(FILE, 200, "salaries");

        appliance.crawlOnce();

        Identity ann = Identity.user("ann").inGroups("hr");
        assertThat(appliance.search("wage bands", ann)).extracting(Hit::url).contains(file);
        assertThat(appliance.search("link:" + file, ann)).extracting(Hit::url).containsExactly(site.url(ROOT));
        assertThat(appliance.search("wage bands", Identity.anonymous())).isEmpty();
    }

    @Test
    void theDefaultPatternsRejectNoRecordButTheHostsOwnDo() {
        appliance = latchkey.open(builder -> builder.follow(site.url(ROOT)).doNotCrawl("own.jpg$"));
        List<String> ids = List.of("/doc/pic.jpg", "/doc/lib.dll", "/doc/a/a/a/a/f");
        ids.forEach(id -> serve(id, 200, "text of " + id));
        ids.forEach(id -> push("<record url='" + site.url(id) + "'/>"));

        appliance.crawlOnce();

        latchkey.visitor().seesOnly(ids.stream().map(site::url).toArray(String[]::new));
        String own = "<record url='" + site.url("/doc/own.jpg") + "'/>";
        assertThat(Feeds.apply(appliance, feed("adaptor", "metadata-and-url", own))
                        .rejections())
                .hasSize(1);
    }

    @Test
    void aDeletedFileReturnsWhenAnAdaptorsFolderLinksToItAgain() {
        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"), SECURE, NO_METADATA);
        appliance.crawlOnce();
        serve(ROOT, 200, "", NO_INDEX, folderFor("hr"), SECURE, NO_METADATA);
        push("<record url='" + file + "' action='delete'/>");
        appliance.crawlOnce();
        latchkey.user("ann", "hr").seesNothing();

        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"), SECURE, NO_METADATA);
        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void aVisitThatFollowsNoLinkMakesNoneOfThemNew() {
        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"), SECURE, NO_METADATA);
        appliance.crawlOnce();
        push("<record url='" + file + "' action='delete'/>");
        serve(ROOT, 200, LISTING, "X-Robots-Tag: noindex, nofollow", folderFor("hr"), SECURE, NO_METADATA);
        appliance.crawlOnce();

        serve(ROOT, 200, LISTING, NO_INDEX, folderFor("hr"), SECURE, NO_METADATA);
        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesNothing();
    }

    @Test
    void aPageThatHadNoExternalMetadataKeepsItsOwnThroughAny204() {
        serve(ROOT, 200, "<meta name=dept content=mine>listing");
        appliance.crawlOnce();

        for (String external : List.of("dept=theirs", "other=1")) {
            serve(ROOT, 204, "", SKIP, NO_METADATA + external);
            appliance.crawlOnce();
        }

        Metadata shown =
                appliance.search("listing", Identity.anonymous()).hits().get(0).metadata();
        assertThat(shown.asMap()).containsEntry("dept", List.of("mine")).containsKey("other");
    }

    @Test
    void aDeletedPageStaysOutWhenAnOrdinaryPageLinksToIt() {
        appliance.crawlOnce();
        push("<record url='" + file + "' action='delete'/>");
        serve(ROOT, 200, "New: " + LISTING, NO_INDEX, folderFor("hr"));

        appliance.crawlOnce();

        latchkey.user("ann", "hr").seesNothing();
    }

    @Test
    void theAclsNamedAfterAFolderGoOnlyWithTheirOwnFeedsDeleteUntilTheyAreGivenAgain() {
        serve(ROOT, 200, LISTING, NO_INDEX, SECURE, NO_METADATA);
        serve(FILE, 200, "salaries", inheriting(ROOT + "?allFiles"));
        push(namedAcl(ROOT + "?allFiles", "hr"));
        appliance.crawlOnce();
        latchkey.user("ann", "hr").seesOnly(file);

        serve(ROOT, 404, "");
        appliance.crawlOnce();
        String delete = "<record url='" + site.url(ROOT) + "' action='delete'/>";
        Feeds.apply(appliance, feed("other", "metadata-and-url", delete));
        latchkey.user("ann", "hr").seesOnly(file);

        push(delete);
        latchkey.user("ann", "hr").seesNothing();

        push(namedAcl(ROOT + "?allFiles", "hr"));
        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void aDeleteOnASiteThatIsNoAdaptorClosesNoAcl() {
        serve(FILE, 200, "salaries", inheriting(ROOT + "?allFiles"));
        push(namedAcl(ROOT + "?allFiles", "hr"));
        appliance.crawlOnce();

        push("<record url='" + site.url(ROOT) + "' action='delete'/>");

        latchkey.user("ann", "hr").seesOnly(file);
    }

    @Test
    void aPageWithAQueryKeepsItsAclWhenThePageWithoutItIsDeleted() {
        serve(ROOT, 200, "<a href=pay?2020>2020</a>", NO_INDEX, PUBLIC, NO_METADATA);
        serve(FILE + "?2020", 200, "salaries");
        push(namedAcl(FILE + "?2020", "hr"));
        appliance.crawlOnce();

        push("<record url='" + file + "' action='delete'/>");

        latchkey.user("ann", "hr").seesOnly(file + "?2020");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<record url='%s' authmethod='httpsso'/>",
                "<record url='%s'><metadata><meta name='google:aclusers' content='ann'/></metadata></record>",
                "<record url='%s'><acl><principal scope='user' access='permit'>ann</principal></acl></record>",
                "<acl url='%s'><principal scope='user' access='permit'>ann</principal></acl>"
            })
    void noLinkBringsBackADeletedPageThatAFeedHadRestricted(String restriction) {
        servePublicFolder(LISTING);
        push(restriction.formatted(file));
        appliance.crawlOnce();
        deleteFile("adaptor");
        deleteFile("adaptor");

        unlinkAndLinkAgain();

        latchkey.visitor().seesNothing();
        latchkey.user("ann").seesNothing();
    }

    @Test
    void anotherFeedsRecordBringsBackADeletedPageThatWasSecure() {
        servePublicFolder(LISTING);
        push("<record url='" + file + "' authmethod='httpsso'/>");
        deleteFile("adaptor");

        Feeds.apply(appliance, feed("other", "metadata-and-url", "<record url='" + file + "'/>"));
        appliance.crawlOnce();

        latchkey.visitor().seesOnly(file);
    }

    @Test
    void aFolderThatStillListsADeletedFileDoesNotBringItBack() {
        servePublicFolder(LISTING);
        appliance.crawlOnce();
        deleteFile("adaptor");

        appliance.crawlOnce();
        servePublicFolder("Changed: " + LISTING);
        appliance.crawlOnce();

        latchkey.visitor().seesNothing();
    }

    @Test
    void aFolderDoesNotUndoAnotherFeedsDelete() {
        servePublicFolder(LISTING);
        appliance.crawlOnce();
        deleteFile("other");

        unlinkAndLinkAgain();

        latchkey.visitor().seesNothing();
    }

    @Test
    void aNewSubfolderBringsADeletedFileBackAndADocumentsLinkDoesNot() {
        servePublicFolder(LISTING);
        appliance.crawlOnce();
        deleteFile("adaptor");

        servePublicFolder("<a href=memo>memo</a>");
        serve("/doc/memo", 200, LISTING, PUBLIC, NO_METADATA);
        appliance.crawlOnce();
        latchkey.visitor().seesOnly(site.url("/doc/memo"));

        servePublicFolder("<a href=new>new</a>");
        serve("/doc/new", 200, LISTING, NO_INDEX, PUBLIC, NO_METADATA);
        appliance.crawlOnce();
        latchkey.visitor().seesOnly(site.url("/doc/memo"), file);
    }

    private void servePublicFolder(String listing) {
        serve(ROOT, 200, listing, NO_INDEX, PUBLIC, NO_METADATA);
        serve(FILE, 200, "salaries", PUBLIC, NO_METADATA);
    }

    private void deleteFile(String source) {
        Feeds.apply(appliance, feed(source, "metadata-and-url", "<record url='" + file + "' action='delete'/>"));
    }

    private void unlinkAndLinkAgain() {
        for (String listing : List.of("Empty", LISTING)) {
            servePublicFolder(listing);
            appliance.crawlOnce();
        }
    }

    private Hit onlyHit(String query) {
        List<Hit> hits = appliance.search(query, Identity.anonymous()).hits();
        assertThat(hits).hasSize(1);
        return hits.get(0);
    }

    private void push(String... entries) {
        assertThat(Feeds.apply(appliance, feed("adaptor", "metadata-and-url", entries))
                        .rejections())
                .isEmpty();
    }

    private void pushRoot() {
        push("<record url='" + site.url(ROOT) + "' mimetype='text/plain'/>");
    }

    private void pushMember(String source, String user) {
        String groups =
                "<xmlgroups><membership><principal scope='GROUP'>hr</principal><members><principal scope='USER'>" + user
                        + "</principal></members></membership></xmlgroups>";
        appliance
                .sources()
                .feed(
                        XmlFeedParser.create(),
                        Feeds.bytes(groups),
                        Optional.of(new FeedHeader(source, FeedHeader.Type.INCREMENTAL_GROUPS)));
    }

    private String namedAcl(String path, String group) {
        return "<acl url='%s' inheritance-type='child-overrides'>%s</acl>"
                .formatted(site.url(path), permit("group", group));
    }

    private void serve(String path, int status, String html, String... headers) {
        site.handle(path, exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "text/html");
            for (String header : headers) {
                List<String> halves = List.of(header.split(": ", 2));
                exchange.getResponseHeaders().add(halves.get(0), halves.get(1));
            }
            byte[] body = status == 200 ? html.getBytes(UTF_8) : new byte[0];
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().write(body);
            }
        });
    }

    private String inheriting(String path) {
        return aclHeader("{'inherit_from':'" + site.url(path).replace("/", "\\/") + "'}");
    }

    private static String folderFor(String group) {
        return aclHeader("{'entries':[{'access':'permit','scope':'group','name':'" + group
                + "'}],'inheritance_type':'CHILD_OVERRIDES'}");
    }

    private static String aclHeader(String json) {
        return "X-Gsa-Doc-Controls: acl=" + encode(json.replace('\'', '"'));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
