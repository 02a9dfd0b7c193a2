package dev.latchkey.serve.export;

import static java.util.stream.Collectors.toSet;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.spi.ListText;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code globalparams}, which has the crawl's settings. */
record CrawlSection(ExportNode section, Findings findings) {
    static final String TAG = "globalparams";
    static final Set<String> SETTINGS =
            Set.of("bad_urls", "frequent_urls", "infrequent_urls", "force_recrawl_urls", "user_agent");

    private static final String START_URLS = "start_urls";
    private static final String FOLLOW = "good_urls";
    private static final Pattern CRAWLED_SCHEME = Pattern.compile("(?i)(?:https?|smb)://.*");
    private static final Pattern PLAIN_HEADER = Pattern.compile("[!-~&&[^\\\\]][ -~&&[^\\\\]]{0,500}");

    /** The three boxes of Crawl URLs. */
    record CrawlUrls(List<String> start, PatternLeaf follow, PatternLeaf doNotCrawl) {}

    CrawlUrls crawlUrls() {
        PatternLeaf follow = patterns(FOLLOW, "follow pattern");
        PatternLeaf doNotCrawl = patterns("bad_urls", "do-not-crawl pattern");
        if (!doNotCrawl.unreadable().isEmpty()) {
            findings.skipped(
                    "The crawl",
                    "it would take what an unreadable do-not-crawl pattern keeps out, so none starts until that line is mended");
        }
        return new CrawlUrls(startUrls(follow.patterns()), follow, doNotCrawl);
    }

    Optional<Freshness> freshness() {
        String[] frequent =
                patterns("frequent_urls", "frequently crawled pattern").lines();
        String[] infrequent =
                patterns("infrequent_urls", "infrequently crawled pattern").lines();
        String[] refetched =
                patterns("force_recrawl_urls", "always refetched pattern").lines();
        return frequent.length + infrequent.length + refetched.length == 0
                ? Optional.empty()
                : Optional.of(Freshness.defaults()
                        .crawlFrequently(frequent)
                        .crawlInfrequently(infrequent)
                        .alwaysRefetch(refetched));
    }

    Optional<String> userAgent() {
        String agent = section.child("user_agent").value();
        if (PLAIN_HEADER.matcher(agent).matches()) {
            findings.imported(TAG + "/user_agent", agent);
            return Optional.of(agent);
        }
        if (!agent.isEmpty()) {
            findings.skipped(TAG + "/user_agent", "it is not one line of plain ASCII");
        }
        return Optional.empty();
    }

    void noteTheRest() {
        findings.skipped(
                "Crawler logins",
                "an export holds them only encrypted, so they must be given again, as credential rules."
                        + " Until then, what needs a login is not crawled, and nothing is made public in its place");
        findings.skipOtherLeaves(
                TAG,
                section,
                Stream.concat(SETTINGS.stream(), Stream.of(START_URLS, FOLLOW)).collect(toSet()));
    }

    private List<String> startUrls(PatternList follow) {
        List<String> lines = ListText.lines(section.child(START_URLS).text());
        List<String> urls = new ArrayList<>();
        for (int index = 0; index < lines.size(); index++) {
            try {
                urls.addAll(startUrlIn(lines.get(index), follow));
            } catch (IllegalArgumentException e) {
                findings.skipped(TAG + '/' + START_URLS, "line " + (index + 1) + ": " + e.getMessage());
            }
        }
        findings.imported(TAG + '/' + START_URLS, urls.size(), "start URL", "start URLs");
        return urls;
    }

    /** A {@code file:} URL would name this machine's files, which the appliance never saw. */
    private static List<String> startUrlIn(String line, PatternList follow) {
        List<Url> urls =
                CrawlScope.builder().startAt(line).follow(follow).build().startUrls();
        if (!urls.isEmpty() && !CRAWLED_SCHEME.matcher(line).matches()) {
            throw new IllegalArgumentException("only http:, https: and smb: start URLs are imported");
        }
        return urls.stream().map(Url::toString).toList();
    }

    private PatternLeaf patterns(String tag, String noun) {
        PatternLeaf leaf = PatternLeaf.read(TAG, section.child(tag), findings);
        findings.imported(TAG + '/' + tag, leaf.size(), noun, noun + 's');
        return leaf;
    }
}
