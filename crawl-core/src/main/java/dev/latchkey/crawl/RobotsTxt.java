package dev.latchkey.crawl;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import dev.latchkey.url.Url;
import java.time.Duration;
import java.util.Optional;

/** What asking a site for its robots.txt brought. */
sealed interface RobotsTxt {
    RobotsTxt ALLOW_ALL = new Rules(new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL));

    /** The rules that address this crawler. */
    record Rules(BaseRobotRules parsed) implements RobotsTxt {
        boolean allow(Url url) {
            return parsed.isAllowed(url.toString());
        }

        Duration crawlDelay() {
            return Duration.ofMillis(Math.max(0, parsed.getCrawlDelay()));
        }
    }

    /** It is behind a login, and so is the whole site. */
    record LoginRequired(String cause) implements RobotsTxt {}

    /** The rules are unknown, so nothing may be fetched. */
    record Unreachable(String cause, Optional<Duration> pause) implements RobotsTxt {}
}
