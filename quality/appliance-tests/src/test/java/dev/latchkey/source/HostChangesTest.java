package dev.latchkey.source;

import static dev.latchkey.source.Script.item;
import static dev.latchkey.source.Script.url;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.crawl.Coverage;
import dev.latchkey.diagnostics.UrlState;
import dev.latchkey.diagnostics.UrlStatus;
import dev.latchkey.document.Document;
import dev.latchkey.ingest.DocumentHook;
import dev.latchkey.limits.Limits;
import dev.latchkey.search.Hit;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.LatchkeyExtension;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostChangesTest {
    private static final DocumentHook PREFIX = document ->
            Optional.of(document.toBuilder().title("[HR] " + document.title()).build());

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final TestSite site = TestSite.start();
    private final Script script = new Script();

    @AfterEach
    void stopSite() {
        site.close();
    }

    @Test
    void theHookNeverSeesItsOwnOutputInAnItemOrAPage() {
        Appliance appliance = latchkey.open(
                builder -> builder.startAt(site.url("/")).connector("c", script).hook("1", PREFIX));
        site.page("/", "<title>Home</title>text");
        script.then(out -> out.emit(
                Item.builder(url("a"), Access.PUBLIC).title("Pay").text("text").build()));
        appliance.crawlOnce();

        for (String team : List.of("red", "blue")) {
            site.status("/", 204, "X-GSA-External-Metadata: team=" + team);
            script.then(out -> out.emit(
                    Item.builder(url("a"), Access.PUBLIC).metadata("team", team).build()));
            appliance.crawlOnce();
        }

        assertThat(appliance.search("inmeta:team=blue", Identity.anonymous()).hits())
                .extracting(Hit::title)
                .containsExactlyInAnyOrder("[HR] Pay", "[HR] Home");
    }

    @Test
    void aRemovedItemLeavesTheStatusAndReturnsWithTheNextFullPass() {
        Appliance appliance = latchkey.open(
                builder -> builder.connector("c", script.thenList("a").thenList("a")));
        appliance.sources().sync("c");

        appliance.remove(url("a"));
        assertThat(appliance.sources().status("c").documents()).isZero();

        assertThat(appliance.sources().syncFully("c").indexed()).isOne();
        latchkey.visitor().seesOnly(url("a"));
    }

    @Test
    void anItemWithOnlyMetadataDoesNotBringARemovedSecureDocumentBackAsPublic() {
        script.then(out ->
                out.emit(Item.builder(url("a"), Access.SECURE).text("text").build()));
        script.then(out -> out.emit(
                Item.builder(url("a"), Access.PUBLIC).title("Dismissals").build()));
        Appliance appliance = latchkey.open(builder -> builder.connector("c", script));
        appliance.sources().sync("c");

        appliance.remove(url("a"));
        appliance.sources().sync("c");

        latchkey.visitor().seesNothing();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAmendmentThatWaitsInItsBatchDoesNotUndoTheHostsRevocation(boolean byRemoving) {
        Appliance appliance = latchkey.open(builder -> builder.connector("c", script.thenList("a")));
        appliance.sources().sync("c");
        script.then(out -> {
            out.emit(Item.builder(url("a"), Access.PUBLIC)
                    .metadata("team", "red")
                    .build());
            if (byRemoving) {
                appliance.remove(url("a"));
            } else {
                appliance.put(Document.builder(url("a"), Access.SECURE).build());
            }
        });

        assertThat(appliance.sources().sync("c").rejected()).isOne();

        latchkey.visitor().seesNothing();
    }

    @Test
    void aChangeAppliesToThePageUnderWhichTheCrawlKeepsItsUrl() {
        String page = site.page("/pay", "text").url("/pay");
        Appliance appliance = latchkey.open(
                builder -> builder.startAt(page).coverage(Coverage.defaults().caseInsensitive("/pay")));
        appliance.crawlOnce();

        appliance.putAcl(site.url("/PAY"), Acl.builder().permitUsers("ann").build());
        latchkey.visitor().seesNothing();

        assertThat(appliance.erase(site.url("/Pay"))).isOne();
        latchkey.user("ann").seesNothing();
    }

    @Test
    void aHookThatThrowsCostsAPutOneDocument() {
        Appliance appliance = latchkey.open(builder -> builder.hook("1", document -> {
            if (document.text().isEmpty()) {
                throw new IllegalStateException("broken");
            }
            return Optional.of(document);
        }));

        assertThatThrownBy(() -> appliance.put(
                        Document.builder(url("a"), Access.PUBLIC).build(),
                        Document.builder(url("b"), Access.PUBLIC).text("text").build()))
                .hasMessageContainingAll(url("a"), "broken");

        latchkey.visitor().seesOnly(url("b"));
    }

    @Test
    void aRemovedPageShowsInDiagnosticsAndReturnsThoughItIsUnchanged() {
        String page = site.page("/", "text", "ETag: \"1\"").url("/");
        Appliance appliance = latchkey.open(builder -> builder.startAt(page));
        appliance.crawlOnce();

        appliance.remove(page);
        assertThat(appliance.diagnostics().status(page).orElseThrow().visits())
                .extracting(UrlStatus.Visit::state)
                .containsExactly(UrlState.REMOVED, UrlState.INDEXED);

        appliance.crawlOnce();
        latchkey.visitor().seesOnly(page);
    }

    @Test
    void aDeadLinkDoesNotRemoveTheHostsDocumentAtItsUrl() {
        String page = site.page("/", "text").url("/");
        Appliance appliance = latchkey.open(builder -> builder.startAt(page));
        appliance.crawlOnce();
        appliance.put(Document.builder(page, Access.PUBLIC).text("archived").build());

        site.status("/", 404);
        appliance.crawlOnce();

        latchkey.visitor().searching("archived").seesOnly(page);
    }

    @Test
    void aPutOfSeveralNamesTheBadDocumentAndStoresTheOthers() {
        Appliance appliance = latchkey.open(
                builder -> builder.limits(Limits.builder().aclPrincipals(1).build()));
        Acl tooLong = Acl.builder().permitUsers("ann", "bob").build();

        assertThatThrownBy(() -> appliance.put(
                        Document.builder(url("a"), Access.PUBLIC).build(),
                        Document.builder(url("b"), tooLong).build(),
                        Document.builder(url("c"), Access.PUBLIC).build()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(url("b"), "aclPrincipals");

        latchkey.visitor().seesOnly(url("a"), url("c"));
    }

    @Test
    void theHostsDocumentDoesNotPassForTheSourcesUnchangedOne() {
        Appliance appliance = latchkey.open(builder -> builder.connector("c", script.thenList("a")));
        appliance.sources().sync("c");
        appliance.put(Document.builder(url("a"), Access.PUBLIC).text("other").build());

        script.then(out -> out.emit(item("a")));
        appliance.sources().syncFully("c");

        latchkey.visitor().searching("other").seesNothing();
    }
}
