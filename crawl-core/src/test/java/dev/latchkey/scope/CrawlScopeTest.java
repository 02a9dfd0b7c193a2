package dev.latchkey.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.scope.ScopeDecision.Cause;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrawlScopeTest {
    private static final String SITE = "http://example.com/";

    private final CrawlScope.Builder builder = CrawlScope.builder().startAt(SITE);

    @ParameterizedTest
    @CsvSource({
        "http://EXAMPLE.com:80/docs/a/b, FOLLOWED",
        "http://example.com/docs2/, NOT_FOLLOWED",
        "http://example.com/docs/../a, NOT_FOLLOWED",
        "http://example.com:8080/docs/, NOT_FOLLOWED",
        "https://example.com/docs/, NOT_FOLLOWED",
        "http://www.example.com/docs/, NOT_FOLLOWED",
        "mailto:ann@example.com, INVALID_URL"
    })
    void staysInTheStartFolderWithoutFollowPatterns(String url, Cause cause) {
        CrawlScope scope =
                CrawlScope.builder().startAt(SITE + "docs/index.html?from=/a/").build();

        assertThat(scope.test(url).cause()).isEqualTo(cause);
    }

    @Test
    void needsNoStartUrl() {
        assertThat(CrawlScope.builder()
                        .follow("example.com/")
                        .build()
                        .test(SITE)
                        .indexed())
                .isTrue();
        assertThat(CrawlScope.builder().build().test(SITE).crawled()).isFalse();
    }

    @Test
    void quotesTheDecidingLineAndItsList() {
        CrawlScope scope = builder.follow("example.com/")
                .follow("-/old/")
                .doNotCrawl(PatternList.parse("# ours\n/hr/"))
                .build();

        assertThat(scope.test(SITE).reason()).isEqualTo("matches line 1 of the follow list, \"example.com/\"");
        assertThat(scope.test(SITE + "old/").reason())
                .isEqualTo("matches the exception on line 2 of the follow list, \"-/old/\"");
        assertThat(scope.test(SITE + "hr/").reason()).isEqualTo("matches line 2 of the do-not-crawl list, \"/hr/\"");
        assertThat(scope.test(SITE + "hr/").line()).contains(new PatternLine(2, "/hr/"));
    }

    @Test
    void appliesExceptionsAcrossCallsAndToTheDefaults() {
        CrawlScope scope = builder.doNotCrawl(url -> url.contains("draft"))
                .doNotCrawl("/hr/")
                .doNotCrawl("-.png$")
                .build();

        assertThat(scope.test(SITE + "draft").reason()).endsWith("given in code");
        assertThat(List.of("a.png", "draft.png", "hr/a.png"))
                .allMatch(path -> scope.test(SITE + path).indexed());
        assertThat(scope.test(SITE + "a.png").line()).contains(new PatternLine(2, "-.png$"));
        assertThat(scope.test("http://example.net/a.png").cause()).isEqualTo(Cause.NOT_FOLLOWED);
    }

    @Test
    void reportsTheUsersOwnExclusionsFirst() {
        CrawlScope scope =
                builder.doNotCrawl("/hr/").rules(CrawlRule.exclude("*/pay/*")).build();

        assertThat(scope.test("http://example.net/hr/a.gz").cause()).isEqualTo(Cause.DO_NOT_CRAWL);
        assertThat(scope.test("http://example.net/pay/a.gz").cause()).isEqualTo(Cause.EXCLUDE_RULE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.PNG",
                "logo.svg",
                "app.css?v=2",
                "app.js",
                "a.woff2",
                "a.mp3",
                "a.mp4",
                "Setup.EXE",
                "a.iso",
                "a.rar",
                "pub/?S=A",
                "pub/?C=N;O=D",
                "pub/?C=M&O=A",
                "x/a/a/a/",
                "a.html/",
                "no_crawl/a"
            })
    void leavesOutByDefault(String path) {
        assertThat(builder.build().test(SITE + path).cause()).isEqualTo(Cause.DEFAULT_DO_NOT_CRAWL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.docx",
                "a.xls",
                "a.pdf",
                "a.zip",
                "a.7z",
                "a.tar.gz",
                "~$a.docx",
                "a.xml",
                "a.eml",
                "a.txt",
                "a.jsp",
                "a.json",
                "view?file=a.png.html",
                "node.js/",
                "a/a/b",
                "class-use/Object.html"
            })
    void crawlsByDefault(String path) {
        assertThat(builder.build().test(SITE + path).indexed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~$ard minutes.docx",
                ".~lock.minutes.odt#",
                "~WRL0001.tmp",
                "._minutes.docx",
                ".DS_Store",
                "Thumbs.db",
                "Desktop.ini",
                "__MACOSX/",
                "$RECYCLE.BIN/",
                "#recycle/",
                "System Volume Information/"
            })
    void leavesOutWhatProgramsKeepBesideFiles(String name) {
        assertThat(causesInFolders(name)).containsOnly(Cause.DEFAULT_DO_NOT_CRAWL);
    }

    @ParameterizedTest
    @ValueSource(strings = {"old-site.html/", "01/01/01/a.txt", "~notes.txt", "cost~$.xlsx", "thumbs.dbf", "Trash/"})
    void takesFilesWhoseNamesWouldMeanALoopOnTheWebOrOnlyLookLikeLitter(String name) {
        assertThat(causesInFolders(name)).containsOnly(Cause.FOLLOWED);
    }

    private static List<Cause> causesInFolders(String name) {
        String path = name.replace("#", "%23");
        return Stream.of("file:///srv/hr/", "smb://files.example.com/hr/")
                .map(folder -> CrawlScope.builder()
                        .startAt(folder)
                        .build()
                        .test(folder + path)
                        .cause())
                .toList();
    }

    @Test
    void decidesTheLongestUrlsByDefault() {
        CrawlScope scope = builder.build();
        for (String path : List.of(
                "a".repeat(8_170),
                "a/b/".repeat(2_040),
                "/".repeat(8_170),
                "%20".repeat(2_720),
                ("a".repeat(2_700) + "/").repeat(2) + "a".repeat(2_700))) {
            assertThat(scope.test(SITE + path).cause()).isEqualTo(Cause.FOLLOWED);
        }
    }

    @Test
    void takesAnotherDefaultList() {
        PatternList changed = CrawlScope.defaultDoNotCrawl()
                .without("regexpIgnoreCase:/no_crawl/")
                .with(".pdf$");
        CrawlScope scope = builder.defaultDoNotCrawl(changed).build();

        assertThat(scope.test(SITE + "no_crawl/").crawled()).isTrue();
        assertThat(scope.test(SITE + "a.pdf").crawled()).isFalse();
    }

    @Test
    void leavesOutAUrlThatAnyLineCannotDecide() {
        String runaway = "regexp:(a*)(a*)(a*)\\1\\2\\3!";
        List<CrawlScope.Builder> builders = List.of(
                CrawlScope.builder().follow(runaway),
                CrawlScope.builder().follow("/", "-" + runaway),
                CrawlScope.builder().follow("/").doNotCrawl(runaway),
                CrawlScope.builder().follow("/").doNotCrawl("/", "-" + runaway));

        assertThat(builders)
                .map(each -> each.build().test(SITE + "a".repeat(2_000)))
                .allSatisfy(decision -> {
                    assertThat(decision.cause()).isEqualTo(Cause.UNDECIDED);
                    assertThat(decision.crawled()).isFalse();
                    assertThat(decision.reason()).contains(runaway);
                    assertThat(decision.line()).isPresent();
                });
    }

    @ParameterizedTest
    @CsvSource({
        "hr/public/a, FOLLOWED",
        "hr/public/a?b, COMPLEX_URL",
        "hr/public/a.png, DEFAULT_DO_NOT_CRAWL",
        "hr/a, EXCLUDE_RULE",
        "menu?page=2, LINKS_ONLY",
        "other?b, FOLLOWED"
    })
    void letsTheFirstMatchingRuleDecide(String path, Cause cause) {
        CrawlScope scope = builder.rules(CrawlRule.include(SITE + "hr/public/*"), CrawlRule.exclude(SITE + "hr/*"))
                .rules(CrawlRule.include(UrlPattern.sharePointRegex(SITE + "menu.*"))
                        .followLinksOnly()
                        .crawlComplexUrls())
                .build();

        assertThat(scope.test(SITE + path).cause()).isEqualTo(cause);
    }

    @Test
    void neverWidensTheListsByARule() {
        CrawlScope scope =
                builder.rules(CrawlRule.include("http://*/*").followLinksOnly()).build();

        assertThat(scope.test("http://example.net/").crawled()).isFalse();
        assertThat(scope.test(SITE).crawled()).isTrue();
        assertThat(scope.test(SITE).indexed()).isFalse();
        assertThat(scope.test(SITE).line()).contains(new PatternLine(1, "include http://*/*"));
    }

    @Test
    void givesOptionsOnlyToIncludeRules() {
        assertThatIllegalStateException().isThrownBy(CrawlRule.exclude("*")::followLinksOnly);
    }
}
