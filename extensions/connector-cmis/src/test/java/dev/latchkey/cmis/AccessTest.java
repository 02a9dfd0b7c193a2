package dev.latchkey.cmis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.credential.Password;
import dev.latchkey.credential.Secret;
import dev.latchkey.testkit.Sight;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest extends InEachBinding {
    @Test
    void aPrincipalIsWhatTheMappingSays() {
        String id = author.document("apples", "hr");

        crawl(connector().principals(name -> List.of(Principal.group("CORP\\" + name))));

        Sight.of(appliance, Identity.user("ann").inGroups("CORP\\hr")).seesOnly(urls(id));
        sightOf("CORP\\hr").seesNothing();
    }

    @Test
    void anyoneIsNeitherThePublicNorAUserOfThatName() {
        author.document("apples", "anyone");
        author.document("pears", "anonymous");

        crawl(connector());

        Sight.of(appliance, Identity.anonymous()).seesNothing();
        Sight.of(appliance, Identity.user("anyone").inGroups("anonymous")).seesNothing();
    }

    @Test
    void anyoneMayBeGivenAGroup() {
        String id = author.document("apples", "anyone");

        crawl(connector().anyoneIs(Principal.group("staff")));

        Sight.of(appliance, Identity.user("ann").inGroups("staff")).seesOnly(urls(id));
        sightOf("bob").seesNothing();
    }

    @Test
    void anInexactAclIsConfirmedLive() {
        front.set("exactACL", "false");
        assertConfirmedLive(connector());
    }

    @Test
    void soIsOneWithOnlyAVendorsPermission() {
        front.rewrite("(\"permissions\":\\[\"|</cmis:principal><cmis:permission>)cmis:read", "$1browse");
        assertConfirmedLive(connector());
    }

    @Test
    void soIsOneWithTheRightToWriteAlone() {
        front.rewrite("(\"permissions\":\\[\"|</cmis:principal><cmis:permission>)cmis:read", "$1cmis:write");
        assertConfirmedLive(connector());
    }

    @Test
    void soIsADocumentUnderAPolicy() {
        front.rewrite("\"exactACL\":true", "$0,\"policyIds\":{\"ids\":[\"7\"]}");
        front.rewrite("</cmis:exactACL>", "$0<cmis:policyIds><cmis:id>7</cmis:id></cmis:policyIds>");
        assertConfirmedLive(connector());
    }

    @Test
    void soIsContentThatTakesMoreThanTheRightToRead() {
        front.rewrite(
                "(canViewContent.Object(\",\"permission\":\\[\"|</cmis:key><cmis:permission>))cmis:read", "$1view");
        assertConfirmedLive(connector());
    }

    @Test
    void soIsEverythingOnRequest() {
        assertConfirmedLive(CmisConnector.builder(serviceUrl(), "A1", ACCOUNT).confirmAllLive());
    }

    @ParameterizedTest
    @CsvSource({"vendorName, Alfresco", "productName, Alfresco Community", "productName, IBM FileNet P8 Content Manager"
    })
    void anExactAclIsConfirmedLiveIfTheProductHasDenies(String field, String name) {
        front.set(field, name);
        assertConfirmedLive(connector());
    }

    @Test
    void aclsThatWereIndexedAreDroppedOnceTheProductIsKnownToHaveDenies() {
        String id = author.document("apples", "ann");
        crawl(connector());
        sightOf("ann").seesOnly(urls(id));

        front.set("vendorName", "Alfresco");
        sync();

        sightOf("ann").seesNothing();
        sightOfLoggedIn("ann").seesOnly(urls(id));
    }

    @Test
    void theAclsOfAProductWithDeniesAreIndexedIfTheHostStatesThatThereAreNone() {
        front.set("vendorName", "Alfresco");
        String id = author.document("apples", "ann");

        crawl(connector().repositoryHasNoDenies());

        sightOf("ann").seesOnly(urls(id));
    }

    @Test
    void aDocumentCannotNameItsOwnReaders() {
        front.set("exactACL", "false");
        author.document(
                "<html><head><meta name='google:aclusers' content='bob'></head><body>apples</body></html>", "ann");

        crawl(connector());

        sightOfLoggedIn("bob").seesNothing();
    }

    @Test
    void theRightToPropertiesAloneShowsNothing() {
        crawlOneInexactDocument();

        front.set("canGetContentStream", "false");

        sightOfLoggedIn("ann").seesNothing();
    }

    @Test
    void aServerThatAnswersEveryoneAsItsGuestConfirmsNothing() {
        crawlOneInexactDocument();

        front.guest = Optional.of("ann");

        sightOfLoggedIn("bob").seesNothing();
    }

    @Test
    void aWrongPasswordOrAnOutageHidesTheDocument() {
        crawlOneInexactDocument();
        Identity mistaken = Identity.user("ann").withCredential(Password.of("ann", Secret.of("wrong")));

        assertThat(appliance.search("apples", mistaken)).isEmpty();
        front.answer(request -> true, 500, "");
        assertThat(appliance.search("apples", loggedIn("ann"))).isEmpty();
    }

    private void crawlOneInexactDocument() {
        front.set("exactACL", "false");
        String id = author.document("apples", "ann");
        crawl(connector());
        sightOfLoggedIn("ann").seesOnly(urls(id));
    }

    private void assertConfirmedLive(CmisConnector.Builder connector) {
        String id = author.document("apples", "ann");
        crawl(connector);

        sightOf("ann").seesNothing();
        sightOfLoggedIn("ann").seesOnly(urls(id));
        author.handOver(id, "bob");
        sightOfLoggedIn("ann").seesNothing();
        sightOfLoggedIn("bob").seesOnly(urls(id));
    }
}
