package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.state.CrawlState;
import dev.latchkey.state.Lease;
import dev.latchkey.state.Leases;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The host's own state has leases, and keeps all else in SQLite. */
@Timeout(30)
class LostLeaseTest extends CrawlFixture {
    private volatile boolean lost;

    @Test
    void noFetchStartsIfTheLeaseRanOutWhileLinksWereTaken() throws IOException {
        crawler.state(losingItsSiteInATake(SqliteState.inMemory()));

        crawl("/");

        assertThat(lost).isTrue();
        assertThat(site.paths()).isEmpty();
    }

    private CrawlState losingItsSiteInATake(CrawlState state) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            if (method.getName().equals("take")) {
                lost = true;
            }
            return method.getName().equals("leases") ? Optional.of(new OneSite()) : method.invoke(state, arguments);
        };
        return (CrawlState)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CrawlState.class}, handler);
    }

    private final class OneSite implements Leases {
        @Override
        public Optional<Duration> acquire(Lease lease) {
            return holds(lease) ? Optional.of(Duration.ZERO) : Optional.empty();
        }

        @Override
        public boolean holds(Lease lease) {
            return !lost || lease.kind() != Lease.Kind.SITE;
        }

        @Override
        public void release(Lease lease, Duration cooldown) {}

        @Override
        public Backlog backlog(Instant dueBy) {
            List<String> free = lost ? List.of() : List.of(Url.of(site.url("/")).authority());
            return new Backlog(free.size(), free, 1);
        }
    }
}
