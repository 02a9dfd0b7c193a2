package dev.latchkey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.latchkey.access.Identity;
import dev.latchkey.crawl.CrawlReport;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a newcomer gets wrong is refused at once, with the remedy. */
class MistakesTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void twoAppliancesCannotBeBuiltOnOneIndex() {
        ApplianceBuilder builder = Appliance.builder().index(LuceneIndex.inMemory());

        try (Appliance first = builder.build()) {
            assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining("an index of its own");
            assertThat(first.search("a", Identity.anonymous())).isEmpty();
        }
    }

    @Test
    void aClosedApplianceSaysSo() {
        Appliance closed = latchkey.open(builder -> builder.follow("example.com/"));
        closed.close();

        List<ThrowingCallable> calls = List.of(
                () -> closed.search("a", Identity.anonymous()),
                () -> closed.remove("wiki://a/"),
                closed::crawlOnce,
                closed::diagnostics);

        calls.forEach(
                call -> assertThatIllegalStateException().isThrownBy(call).withMessage("The appliance is closed"));
    }

    @Test
    void nullIsNoVisitor() {
        assertThatNullPointerException()
                .isThrownBy(() -> latchkey.appliance().search("a", null))
                .withMessageContaining("Identity.anonymous()");
    }

    @Test
    void anEmptyListOfCollectionsIsNotEverything() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SearchRequest.of("a").inCollections());
    }

    @Test
    void facetsAddUp() {
        SearchRequest request = SearchRequest.of("a").withFacets(Facet.host()).withFacets(Facet.type());

        assertThat(latchkey.appliance().search(request, Identity.anonymous()).facets())
                .containsOnlyKeys(Facet.host(), Facet.type());
    }

    @Test
    void aConnectorThatIsDownIsAmongTheFailures() {
        CrawlReport report = latchkey.open(builder -> builder.retries(0).connector("wiki", (checkpoint, out) -> {
                    throw new IOException("no route");
                }))
                .crawlOnce();

        assertThat(report.failed()).isOne();
        assertThat(report.failures()).hasToString("[failed connector wiki: no route]");
    }
}
