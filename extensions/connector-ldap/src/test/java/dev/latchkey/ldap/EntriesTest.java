package dev.latchkey.ldap;

import static org.assertj.core.api.Assertions.assertThat;

import com.unboundid.ldap.sdk.SearchRequest;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.source.PassReport;
import dev.latchkey.testkit.Sight;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class EntriesTest {
    @AutoClose
    private final TestDirectory server = new TestDirectory();

    @AutoClose
    private final Synced synced = new Synced(people().readers(only("ann")).build());

    EntriesTest() throws Exception {}

    @Test
    void indexesTheListedAttributesAloneWhateverTheServerSends() throws Exception {
        server.addPerson(
                "bob", "cn: Bob", "cn;lang-de: Robert", "title: Welder", "title:: /9j/4A==", "userPassword: hunter2");
        server.onSearch(search -> {
            SearchRequest request = search.getRequest().duplicate();
            request.setAttributes("*", "+");
            search.setRequest(request);
        });

        synced.sync();

        Hit hit = synced.appliance.search("robert", Identity.user("ann")).hits().get(0);
        assertThat(hit.title()).isEqualTo("Bob");
        assertThat(hit.metadata().asMap()).containsOnlyKeys("cn", "title");
        assertThat(hit.metadata().all("title")).containsExactly("Welder");
        synced.sightOf("ann").searching("hunter2").seesNothing();
    }

    @Test
    void aChangeOfReadersRewritesNoDocument() throws Exception {
        String bob = server.addPerson("bob");
        synced.sync();

        PassReport report = synced.using(people().readers(only("pat")).build()).sync();

        assertThat(report.indexed()).isZero();
        synced.sightOf("ann").seesNothing();
        synced.sightOf("pat").seesOnly(bob);
    }

    @Test
    void aChangeOfReadersAppliesWhileTheServerIsDown() throws Exception {
        server.addPerson("bob");
        synced.sync();
        synced.using(people().readers(only("pat")).build());
        server.close();

        assertThat(synced.attempt().failure()).isPresent();

        synced.sightOf("ann").seesNothing();
    }

    @Test
    void peopleFindTheirOwnEntriesUnlessTheHostDeniesThem() throws Exception {
        String bob = server.addPerson("bob");
        String pat = server.addPerson("pat");
        Acl readers = Acl.builder().permitUsers("ann").denyUsers("pat").build();

        synced.using(people().readers(readers).readerAttribute("uid").build()).sync();

        synced.sightOf("ann").seesOnly(bob, pat);
        synced.sightOf("BOB").seesOnly(bob);
        synced.sightOf("pat").seesNothing();
    }

    @Test
    void anEntryThatHasNotChangedStopsBeingPublicWhenTheSetUpDoes() throws Exception {
        String old = server.addPerson("old", "modifyTimestamp: 20010101000000Z");
        String bob = server.addPerson("bob");
        synced.using(people().makePublic().build()).sync();
        Sight.of(synced.appliance, Identity.anonymous()).seesOnly(old, bob);

        synced.using(people().readers(only("ann")).build()).sync();

        Sight.of(synced.appliance, Identity.anonymous()).seesNothing();
    }

    @Test
    void aLaterPassReadsOnlyWhatIsRecent() throws Exception {
        server.addPerson("old", "modifyTimestamp: 20010101000000Z");
        server.addPerson("bob");
        synced.sync();

        assertThat(synced.sync().unchanged()).isOne();
    }

    @Test
    void aStampInTheFutureHoldsBackNoOtherChange() throws Exception {
        server.addPerson("ahead", "modifyTimestamp: 29990101000000Z");
        synced.sync();
        String bob = server.addPerson("bob");

        synced.sync();

        synced.sightOf("ann").sees(bob);
    }

    @Test
    void aRenamedEntryStaysOneDocument() throws Exception {
        String url = server.addPerson("bob");
        synced.sync();
        server.server().modifyDN(server.dn("uid=bob"), "uid=robert", true);

        synced.sync();

        synced.sightOf("ann").seesOnly(url);
    }

    @Test
    void anEntryThatLeavesTheFilterGoesInTheNextPass() throws Exception {
        server.addPerson("bob");
        synced.using(people().filter("(&(uid=*)(!(unlisted=TRUE)))")
                        .readers(only("ann"))
                        .build())
                .sync();
        server.set("uid=bob", "unlisted", "TRUE");

        assertThat(synced.sync().removed()).isOne();
    }

    @Test
    void withoutAKeyAnEntryGoesByItsNameWhichStaysText() throws Exception {
        server.add("cn=a&b/..?c", "person");
        server.withhold("cn=a&b/..?c", "entryUUID");

        synced.sync();

        synced.sightOf("ann").seesOnly(TestDirectory.URL + "?dn=cn%3Da%26b%2F..%3Fc%2Cdc%3Dexample%2Cdc%3Dcom");
    }

    @Test
    void anEntryThatCannotBeReadWholeKeepsNoEarlierReaders() throws Exception {
        server.addPerson("bob", "manager: pat");
        synced.using(people().readers(only("ann")).readerAttribute("manager").build())
                .sync();
        server.set("uid=bob", "manager", "kim");
        server.set("uid=bob", "title;range=0-0", "Welder");

        assertThat(synced.attempt().rejections()).singleElement().asString().contains("breaks off");

        synced.sightOf("pat").seesNothing();
    }

    @Test
    void norDoesItStayPublic() throws Exception {
        server.addPerson("bob");
        synced.using(people().makePublic().build()).sync();
        server.set("uid=bob", "title;range=0-0", "Welder");

        synced.using(people().readers(only("ann")).build()).attempt();

        Sight.of(synced.appliance, Identity.anonymous()).seesNothing();
    }

    private LdapEntries.Builder people() {
        return LdapEntries.builder(server.directory(), TestDirectory.URL).attributes("cn", "title");
    }

    private static Acl only(String user) {
        return Acl.builder().permitUsers(user).build();
    }
}
