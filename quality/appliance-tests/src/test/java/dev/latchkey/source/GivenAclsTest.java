package dev.latchkey.source;

import static dev.latchkey.source.Script.item;
import static dev.latchkey.source.Script.url;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.limits.Limits;
import dev.latchkey.testing.TestSite;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GivenAclsTest {
    private static final String PAY = url("pay");
    private static final Acl HR = Acl.builder().permitGroups("hr").build();
    private static final Acl BOB = Acl.builder().permitUsers("bob").build();
    private static final String TAG = "<meta name='google:aclusers' content='pat'>";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final TestSite site = TestSite.start();
    private final Script script = new Script();

    @AfterEach
    void stopSite() {
        site.close();
    }

    @Test
    void theHostsAclOutlivesAnItemWithOnlyMetadataAndTheNextVersion() {
        Appliance appliance = connect();
        sync(item("pay"));
        appliance.putAcl(PAY, HR);

        sync(Item.builder(PAY, Access.PUBLIC).metadata("team", "red").build());
        sync(Item.builder(PAY, Access.PUBLIC).text("new").build());

        latchkey.visitor().seesNothing();
        latchkey.user("ann", "hr").searching("new").seesOnly(PAY);
    }

    @Test
    void theHostsAclOutlivesAnAuthorsTagInAnItem() {
        Appliance appliance = connect();
        sync(item("pay"));
        appliance.putAcl(PAY, HR);

        sync(page(TAG + "tagged"));
        latchkey.user("pat").seesNothing();

        sync(page("untagged"));
        latchkey.visitor().seesNothing();
        latchkey.user("ann", "hr").seesOnly(PAY);
    }

    @Test
    void theHostsAclOutlivesA204ATagAndANewVersionOfACrawledPage() {
        Appliance appliance = latchkey.open(builder -> builder.startAt(site.url("/")));
        site.page("/", "first");
        appliance.crawlOnce();
        appliance.putAcl(site.url("/"), HR);

        site.status("/", 204, "X-GSA-External-Metadata: team=red");
        appliance.crawlOnce();
        site.page("/", TAG + "tagged");
        appliance.crawlOnce();
        latchkey.user("pat").seesNothing();

        site.page("/", "untagged");
        appliance.crawlOnce();
        latchkey.visitor().seesNothing();
        latchkey.user("ann", "hr").searching("untagged").seesOnly(site.url("/"));
    }

    @Test
    void anAuthorsAclInACrawlOrderRestrictsThePageButNeverLiftsTheHostsAcl() {
        String page = site.page("/", "text").url("/");
        Appliance appliance = latchkey.open(builder -> builder.follow(page).connector("c", script));
        Item tagged = Item.builder(page, Access.PUBLIC)
                .metadata("google:aclusers", "pat")
                .build();

        for (int pass = 0; pass < 2; pass++) {
            script.then(out -> out.emit(new Change.Crawl(tagged, true, false)));
            appliance.crawlOnce();
            latchkey.visitor().seesNothing();
            latchkey.user("pat").seesOnly(page);
        }

        appliance.putAcl(page, HR);
        site.page("/", "new text");
        script.then(out -> out.emit(new Change.Crawl(tagged, true, false)));
        appliance.crawlOnce();
        latchkey.user("pat").seesNothing();
    }

    @Test
    void metadataForAnUnchangedPageThatStatesAnAclDoesNotLiftTheHostsAcl() {
        String page = site.page("/", "text", "X-GSA-External-Metadata: google%3Aaclusers=pat")
                .url("/");
        Appliance appliance = latchkey.open(builder -> builder.startAt(page).connector("c", script));
        appliance.crawlOnce();
        latchkey.user("pat").seesOnly(page);
        appliance.putAcl(page, HR);

        Item described = Item.builder(page, Access.PUBLIC)
                .title("Pay")
                .metadata("team", "red")
                .build();
        script.then(out -> out.emit(new Change.Crawl(described, true, false)));
        appliance.crawlOnce();

        latchkey.user("pat").seesNothing();
        latchkey.user("ann", "hr").searching("red").seesOnly(page);
    }

    @Test
    void anAuthorWhoAddsAndRemovesAnAclInACrawlOrderDoesNotLiftTheConnectorsAcl() {
        String page = site.page("/", "text").url("/");
        Appliance appliance = latchkey.open(builder -> builder.follow(page).connector("c", script));

        for (String name : List.of("google:aclusers", "author")) {
            script.then(out -> {
                out.putAcl(page, HR);
                out.emit(new Change.Crawl(
                        Item.builder(page, Access.PUBLIC).metadata(name, "pat").build(), true, false));
            });
            appliance.crawlOnce();

            latchkey.user("pat").seesNothing();
            latchkey.user("ann", "hr").seesOnly(page);
        }
    }

    @Test
    void theHostsAclOutranksAnAclThatTheHookSets() {
        Appliance appliance = latchkey.open(builder -> builder.connector("c", script)
                .hook(
                        "1",
                        document -> Optional.of(document.toBuilder().access(BOB).build())));
        appliance.putAcl(PAY, HR);

        sync(item("pay"));

        latchkey.user("bob").seesNothing();
        latchkey.user("ann", "hr").seesOnly(PAY);
    }

    @Test
    void anAclThatTheSourceStatesEndsTheHostsAcl() {
        connect().putAcl(PAY, HR);

        sync(Item.builder(PAY, BOB).text("text").build());

        latchkey.user("bob").seesOnly(PAY);
        latchkey.user("ann", "hr").seesNothing();
    }

    @Test
    void aSourceThatRepeatsOrWithdrawsItsAclLeavesTheHostsInForce() {
        Appliance appliance = connect();
        Change given = new Change.PutAcl(Url.of(PAY), BOB);
        sync(given, item("pay"));
        appliance.putAcl(PAY, HR);

        sync(given, item("pay"));
        latchkey.user("bob").seesNothing();

        sync(item("pay"));
        latchkey.visitor().seesNothing();
        latchkey.user("ann", "hr").seesOnly(PAY);
    }

    @Test
    void aSourceThatWithdrawsItsAclLeavesAnothersInForce() {
        Script other = new Script();
        Appliance appliance =
                latchkey.open(builder -> builder.connector("c", script).connector("other", other));
        sync(new Change.PutAcl(Url.of(PAY), HR), item("pay"));
        other.then(out -> out.putAcl(PAY, BOB));
        appliance.sources().sync("other");
        latchkey.user("bob").seesOnly(PAY);

        appliance.sources().removeConnector("other");

        latchkey.visitor().seesNothing();
        latchkey.user("bob").seesNothing();
        latchkey.user("ann", "hr").seesOnly(PAY);
    }

    @Test
    void anAclPastTheLimitDoesNotLeaveTheEarlierReadersIn() {
        Appliance appliance = latchkey.open(builder -> builder.connector("c", script)
                .limits(Limits.builder().aclPrincipals(1).build()));
        Url given = Url.of(url("given"));
        Acl tooLong = Acl.builder().permitUsers("pat", "sam").build();
        sync(Item.builder(PAY, BOB).text("pay").build(), new Change.PutAcl(given, BOB), item("given"));

        script.then(out -> {
            out.emit(Item.builder(PAY, tooLong).text("pay").build());
            out.emit(new Change.PutAcl(given, tooLong));
            out.emit(item("given"));
        });

        assertThat(appliance.sources().sync("c").rejected()).isEqualTo(2);
        latchkey.user("bob").seesNothing();
    }

    @Test
    void aFolderThatItsSourceRepeatsLeavesTheHostsAclInForce() {
        Appliance appliance = connect();
        String folder = url("folder");
        Acl forBob = Acl.builder()
                .permitUsers("bob")
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
        byte[] listing = "<meta name='robots' content='noindex'>".getBytes(UTF_8);
        Item parent = Item.builder(folder, forBob)
                .body("text/html", () -> new ByteArrayInputStream(listing))
                .build();
        Item child = Item.builder(PAY, Acl.builder().inheritFrom(folder).build())
                .text("pay")
                .build();
        sync(parent, child);
        appliance.putAcl(
                folder,
                Acl.builder()
                        .permitGroups("hr")
                        .inheritance(Inheritance.CHILD_OVERRIDES)
                        .build());

        sync(parent, child);

        latchkey.user("bob").seesNothing();
        latchkey.user("ann", "hr").seesOnly(PAY);
    }

    @Test
    void aPageThatHasEndedItsOrdersAclIsNotHiddenWhenThatAclIsDeleted() {
        String page = site.page("/", "text", "X-GSA-External-Metadata: google%3Aaclgroups=hr")
                .url("/");
        Appliance appliance = latchkey.open(builder -> builder.follow(page).connector("c", script));
        script.then(out -> {
            out.emit(new Change.Crawl(Item.builder(page, BOB).build(), false, false));
            out.checkpoint("ordered");
        });
        appliance.crawlOnce();

        script.then(out -> out.emit(new Change.DeleteAcl(Url.of(page))));
        appliance.sources().sync("c");

        latchkey.user("ann", "hr").seesOnly(page);
    }

    @Test
    void aPutThatIsRefusedAtAnErasedUrlIsNotCountedForItsConnector() {
        Appliance appliance = connect();
        sync(item("pay"));
        appliance.erase(PAY);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> appliance.put(Document.builder(PAY, HR).build()));

        assertThat(appliance.sources().status("c").documents()).isZero();
    }

    @Test
    void aRejectedItemDoesNotTakeOverADocumentThatOnlyAGivenAclRestricts() {
        Appliance appliance = connect();
        appliance.put(Document.builder(PAY, Access.PUBLIC).text("pay").build());
        appliance.putAcl(PAY, HR);
        script.then(out -> {
            out.putGroup(Principal.group("hr"), List.of(Principal.user("pat")));
            out.emit(Item.builder(PAY, Access.SECURE).build());
        });

        assertThat(appliance.sources().sync("c").rejected()).isOne();

        latchkey.user("pat").isDenied(PAY);
    }

    private Appliance connect() {
        return latchkey.open(builder -> builder.connector("c", script));
    }

    private void sync(Change... changes) {
        script.then(out -> {
            for (Change change : changes) {
                out.emit(change);
            }
        });
        assertThat(latchkey.appliance().sources().syncFully("c").rejections()).isEmpty();
    }

    private static Item page(String html) {
        return Item.builder(PAY, Access.PUBLIC)
                .body("text/html", () -> new ByteArrayInputStream(html.getBytes(UTF_8)))
                .build();
    }
}
