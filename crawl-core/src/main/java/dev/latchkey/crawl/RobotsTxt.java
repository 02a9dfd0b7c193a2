package dev.latchkey.crawl;

import crawlercommons.robots.SimpleRobotRules;
import dev.latchkey.crawl.UrlOutcome.Kind;
import dev.latchkey.state.KnownUrl;
import dev.latchkey.url.Url;
import java.net.MalformedURLException;
import java.net.URL;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;

/** What asking a site for its robots.txt brought. */
sealed interface RobotsTxt {
    RobotsTxt ALLOW_ALL = new Rules(new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL));

    /** Ends a job without a fetch, if this stands in its way. */
    Optional<Visit.Done> bar(Job job, IndexUpdates index);

    /** Whether a page's last visit would have gone otherwise under this. */
    boolean contradicts(KnownUrl known);

    /** The rules that address this crawler. */
    record Rules(SimpleRobotRules parsed) implements RobotsTxt {
        private static final String CAUSE = "robots.txt disallows it";

        @Override
        public Optional<Visit.Done> bar(Job job, IndexUpdates index) {
            return allows(parsed, job.url())
                    ? Optional.empty()
                    : Optional.of(index.remove(job, Kind.EXCLUDED, CAUSE + lineThatBars(job.url())));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return allows(parsed, known.link().url())
                    ? known.lastVisit()
                            .filter(visit -> visit.cause().contains("robots.txt"))
                            .isPresent()
                    : known.copy().isPresent();
        }

        Duration crawlDelay() {
            return Duration.ofMillis(Math.max(0, parsed.getCrawlDelay()));
        }

        /** Of the lines that match, the longest decides. */
        private String lineThatBars(Url url) {
            return parsed.getRobotRules().stream()
                    .filter(rule -> !rule.isAllow() && !allows(only(rule.getPrefix()), url))
                    .map(rule -> ": \"Disallow: " + rule.getPrefix() + '"')
                    .max(Comparator.comparingInt(String::length))
                    .orElse("");
        }

        private static SimpleRobotRules only(String disallowed) {
            SimpleRobotRules rules = new SimpleRobotRules();
            rules.addRule(disallowed, false);
            return rules;
        }

        /** Given text, the parser takes any URL that {@link java.net.URI} refuses, as with {@code ?a|b}, for the root. */
        private static boolean allows(SimpleRobotRules rules, Url url) {
            try {
                return rules.isAllowed(new URL(
                        "http", "host", url.toString().substring(url.origin().length())));
            } catch (MalformedURLException e) {
                throw new AssertionError("Every JVM knows HTTP", e);
            }
        }
    }

    /** It is behind a login, or may be, and so is the whole site. */
    record LoginRequired(String cause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> bar(Job job, IndexUpdates index) {
            return Optional.of(index.hide(job, Kind.FAILED, cause));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return known.copy().isPresent();
        }
    }

    /** The site cannot be crawled for now, as when the login fails, which says nothing of its documents. */
    record Blocked(String cause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> bar(Job job, IndexUpdates index) {
            return Optional.of(Visit.Done.leavingIndex(job, Kind.FAILED, cause));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return false;
        }
    }

    /** The rules are unknown, so nothing may be fetched. */
    record Unreachable(String cause, Optional<Duration> pause) implements RobotsTxt {
        @Override
        public Optional<Visit.Done> bar(Job job, IndexUpdates index) {
            return Optional.of(Visit.Done.leavingIndex(
                    job, Kind.FAILED, "the site is down, as robots.txt cannot be read: " + cause));
        }

        @Override
        public boolean contradicts(KnownUrl known) {
            return false;
        }
    }
}
