package dev.latchkey.servers;

import static dev.latchkey.servers.Apache.PASSWORD;
import static dev.latchkey.servers.Searches.SECRET;
import static dev.latchkey.servers.Searches.basic;
import static dev.latchkey.servers.Searches.bobLosesThePlan;
import static dev.latchkey.servers.Searches.crawlingAcls;
import static dev.latchkey.servers.Searches.titles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.document.Document;
import dev.latchkey.recipes.DirectoryGroups;
import dev.latchkey.recipes.SecuredSearch;
import dev.latchkey.search.Hit;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** In both directories, Bob reads the Plan through a nested group. */
@Timeout(180)
class DirectoriesIT {
    @TempDir
    static Path shared;

    static Apache apache;

    @TempDir
    Path home;

    @BeforeAll
    static void start() throws Exception {
        apache = new Apache(shared);
    }

    @AfterAll
    static void stop() {
        apache.close();
    }

    @Test
    void openLdapWithStartTls() throws Exception {
        try (OpenLdap slapd = new OpenLdap(home, apache.authority(), "")) {
            LdapDirectory directory = slapd.directoryAs(OpenLdap.ADMINISTRATOR);
            try (SecuredSearch search = new SecuredSearch(
                    crawlingAcls(apache).groupResolver(directory).build(), Authenticators.basic("Search", directory))) {
                bobLosesThePlan(
                        search,
                        user -> basic(user, PASSWORD),
                        () -> slapd.change("dn: cn=eng,dc=example,dc=test", "changetype: delete"));

                assertThat(titles(search, basic("alice", "wrong"))).isEmpty();
                assertThat(directory.verify("alice", "")).isEmpty();
            }
        }
    }

    @Test
    void sambaDomainController() throws Exception {
        try (DomainController samba = new DomainController(home, apache.authority());
                SecuredSearch search = DirectoryGroups.open(
                        crawlingAcls(apache),
                        DomainController.ADDRESS,
                        apache.authority().certificate(),
                        SECRET)) {
            bobLosesThePlan(
                    search, user -> basic("corp/" + user, PASSWORD), () -> samba.tool("group removemembers eng bob"));
            assertThat(titles(search, basic("alice", "wrong"))).isEmpty();

            search.appliance()
                    .put(
                            memo("primary", Acl.builder().permitGroups("CORP\\Domain Users")),
                            memo("builtin", Acl.builder().permitGroups("S-1-5-32-545")),
                            memo(
                                    "denied",
                                    Acl.builder().permitGroups("Everyone").denyUsers("CORP\\bob")));
            assertThat(search.appliance().search("memo", Identity.user("BOB@CORP.EXAMPLE.TEST")))
                    .extracting(Hit::title)
                    .containsOnly("primary", "builtin");
        }
    }

    private static Document memo(String title, Acl.Builder acl) {
        return Document.builder("memo://all/" + title, acl.build())
                .title(title)
                .text("memo " + title)
                .build();
    }
}
