package dev.latchkey.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSink;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.source.Connector;
import dev.latchkey.source.ConnectorSchedule;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A sink that has only the three abstract methods cannot say what access an earlier version had. */
class SinkWithoutCopiesTest {
    private static final String URL = "own://docs/a";

    private final List<Access> written = new ArrayList<>();

    @Test
    void aVersionThatKeepsAnUnknownAclIsForNobody() {
        give(Acl.builder().permitUsers("ann").build(), Access.PUBLIC);

        assertThat(written).last().isEqualTo(Acl.nobody());
    }

    @Test
    void aVersionThatFollowsOneWithoutAnAclHasNoneEither() {
        give(Access.SECURE, Access.SECURE);

        assertThat(written).containsExactly(Access.SECURE, Access.SECURE);
    }

    /** Each version keeps its ACL, and comes in a pass of its own. */
    private void give(Access... versions) {
        Connector wiki = (checkpoint, out) -> out.emit(Item.builder(URL, versions[written.size()])
                .keepsAcl(true)
                .text("version " + written.size())
                .build());
        try (Crawler crawler = Crawler.builder()
                .connector("wiki", wiki, ConnectorSchedule.defaults())
                .build(CrawlScope.builder().build(), new AccessLog())) {
            for (int pass = 0; pass < versions.length; pass++) {
                crawler.sources().sync("wiki");
            }
        }
    }

    private final class AccessLog implements IndexSink {
        @Override
        public void put(Document document) {
            written.add(document.access());
        }

        @Override
        public void remove(Url url) {}

        @Override
        public void commit() {}
    }
}
