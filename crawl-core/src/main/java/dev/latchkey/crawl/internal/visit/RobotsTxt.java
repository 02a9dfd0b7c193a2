package dev.latchkey.crawl.internal.visit;

import crawlercommons.robots.SimpleRobotRules;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What asking a site for its robots.txt brought. */
public sealed interface RobotsTxt {
    RobotsTxt ALLOW_ALL = new Rules(List.of(), Duration.ZERO);

    /** Ends a job without a fetch, if this stands in its way. */
    Optional<Visit.Done> block(Job job, PageWriter pages);

    /** Whether a page's last visit would have gone otherwise under this. */
    boolean contradicts(KnownUrl known);

    /** The rules that address this crawler, in their order of precedence. */
    record Rules(List<RobotsLine> lines, Duration crawlDelay) implements RobotsTxt {
        static Rules of(SimpleRobotRules parsed) {
            return new Rules(
                    parsed.getRobotRules().stream()
                            .map(RobotsLine::of)
                            .sorted(RobotsLine.PRECEDENCE)
                            .toList(),
                    Duration.ofMillis(Math.max(0, parsed.getCrawlDelay())));
        }

        @Override
        public Optional<Visit.Done> block(Job job, PageWriter pages) {
            return lineThatBars(job.url())
                    .map(line -> "robots.txt disallows it: \"Disallow: " + line.pattern() + '"')
                    .map(cause -> pages.remove(job, UrlState.EXCLUDED, new Cause(CauseCode.ROBOTS_TXT, cause)));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return lineThatBars(known.link().url()).isEmpty()
                    ? known.causeCode() == CauseCode.ROBOTS_TXT
                    : known.copy().isPresent();
        }

        boolean allows(Url url) {
            return lineThatBars(url).isEmpty();
        }

        private Optional<RobotsLine> lineThatBars(Url url) {
            if (lines.isEmpty()) {
                return Optional.empty();
            }
            String path = RobotsLine.pathOf(url);
            return lines.stream()
                    .filter(line -> line.matches(path))
                    .findFirst()
                    .filter(line -> !line.allows() && !path.equals("/robots.txt"));
        }
    }

    /** It is behind a login, or may be, and so is the whole site. */
    record LoginRequired(String cause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> block(Job job, PageWriter pages) {
            return Optional.of(pages.hide(job, UrlState.FAILED, new Cause(CauseCode.ROBOTS_TXT, cause)));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return known.copy().isPresent();
        }
    }

    /** The site cannot be crawled for now, as when the login fails, which says nothing of its documents. */
    record Blocked(CauseCode code, String cause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> block(Job job, PageWriter pages) {
            return Optional.of(Visit.Done.failed(job, code, cause));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return false;
        }
    }

    /** The rules are unknown, so nothing may be fetched. */
    record Unreachable(String cause, Optional<Duration> pause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> block(Job job, PageWriter pages) {
            return Optional.of(Visit.Done.failed(
                    job, CauseCode.ROBOTS_TXT, "the site is down, as robots.txt cannot be read: " + cause));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return false;
        }
    }
}
