package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.state.CauseCode;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class OwnFetcherTest extends CrawlFixture {
    private final List<String> calls = new CopyOnWriteArrayList<>();

    @Test
    void aServerThatIsDownForRobotsTxtIsNotCrawled() {
        crawler.fetcher(new Down("http"));

        CrawlReport report = crawl("/page");

        assertThat(calls).contains("fetch /robots.txt").doesNotContain("fetch /page");
        assertThat(report.sitesDown()).hasSize(1);
        assertThat(outcomes.get(site.url("/page")).causeCode()).isEqualTo(CauseCode.ROBOTS_TXT);
    }

    @Test
    void aFetcherThatCannotCloseKeepsNothingElseOpen() throws IOException {
        CrawlState state = SqliteState.inMemory();
        Crawler opened = crawler.state(state)
                .fetcher(new Unclosable("one"))
                .fetcher(new Unclosable("other"))
                .build(scope.startAt(site.url("/")).build(), sink);

        assertThatThrownBy(opened::close)
                .hasMessage("stuck")
                .satisfies(e -> assertThat(e.getSuppressed()).hasSize(1));

        assertThat(calls).containsExactlyInAnyOrder("close one", "close other");
        assertThatThrownBy(state::countKnown).hasMessageContaining("closed");
    }

    private class Down implements Fetcher {
        final String scheme;

        Down(String scheme) {
            this.scheme = scheme;
        }

        @Override
        public Set<String> schemes() {
            return Set.of(scheme);
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            calls.add("fetch " + request.url().path());
            return new FetchResult.Down("no route");
        }
    }

    private final class Unclosable extends Down {
        Unclosable(String scheme) {
            super(scheme);
        }

        @Override
        public void close() {
            calls.add("close " + scheme);
            throw new IllegalStateException("stuck");
        }
    }
}
