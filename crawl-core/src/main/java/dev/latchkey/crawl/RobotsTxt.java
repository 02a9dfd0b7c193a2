package dev.latchkey.crawl;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import dev.latchkey.url.Url;
import java.net.MalformedURLException;
import java.net.URL;
import java.time.Duration;
import java.util.Optional;

/** What asking a site for its robots.txt brought. */
sealed interface RobotsTxt {
    RobotsTxt ALLOW_ALL = new Rules(new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL));

    /** The rules that address this crawler. */
    record Rules(BaseRobotRules parsed) implements RobotsTxt {
        /** Given text, the parser takes any URL that {@link java.net.URI} refuses, as with {@code ?a|b}, for the root. */
        boolean allow(Url url) {
            String pathAndQuery = url.toString().substring(url.origin().length());
            try {
                return parsed.isAllowed(new URL("http", "host", pathAndQuery));
            } catch (MalformedURLException e) {
                throw new AssertionError("Every JVM knows HTTP", e);
            }
        }

        Duration crawlDelay() {
            return Duration.ofMillis(Math.max(0, parsed.getCrawlDelay()));
        }
    }

    /** It is behind a login, or may be, and so is the whole site. */
    record LoginRequired(String cause) implements RobotsTxt {}

    /** The rules are unknown, so nothing may be fetched. */
    record Unreachable(String cause, Optional<Duration> pause) implements RobotsTxt {}
}
