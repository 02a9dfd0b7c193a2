package dev.latchkey.servers;

import static dev.latchkey.servers.OpenLdap.BASE;
import static dev.latchkey.servers.Searches.SECRET;
import static dev.latchkey.servers.Searches.inMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.document.Document;
import dev.latchkey.ldap.LdapEntries;
import dev.latchkey.ldap.LdapGroups;
import dev.latchkey.net.Network;
import dev.latchkey.recipes.PeopleSearch;
import dev.latchkey.rig.Shell;
import dev.latchkey.search.Hit;
import dev.latchkey.source.PassReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The LDAP connectors. No appliance here asks the directory during a search, so all groups come from the index. */
@Timeout(180)
class PeopleSearchIT {
    private static final int CROWD = 1_100;

    @TempDir
    Path home;

    private Authority authority;

    @BeforeEach
    void createAuthority() throws Exception {
        authority = Authority.create(home);
        authority.issue("server", "127.0.0.1");
    }

    @Test
    void openLdap() throws Exception {
        try (OpenLdap slapd = new OpenLdap(home, authority, crowd());
                Appliance appliance = open(slapd.directoryAs("uid=alice," + BASE), "plan")) {
            assertThat(sync(appliance, "people").indexed()).isEqualTo(CROWD);
            sync(appliance, "groups");
            assertThat(titles(appliance, "person7", "bob")).containsOnly("person7");
            assertThat(titles(appliance, "person7", "person7")).isEmpty();
            assertThat(titles(appliance, "hunter2", "bob")).isEmpty();
            assertSameGroups(appliance, slapd.directoryAs(OpenLdap.ADMINISTRATOR), "alice", "bob", "person7");

            slapd.change(modify("uid=person7", "title", "Welder"));
            assertThat(sync(appliance, "people").indexed()).isOne();
            assertThat(titles(appliance, "welder", "bob")).containsOnly("person7");

            slapd.change("dn: uid=person7," + BASE, "changetype: delete");
            assertThat(appliance.sources().syncFully("people").removed()).isOne();

            slapd.change(modify("cn=eng", "description", "withheld"));
            assertThat(appliance.sources().sync("groups").rejections()).hasSize(1);
            assertThat(titles(appliance, "person8", "bob")).containsOnly("person8");

            slapd.change("dn: cn=eng," + BASE, "changetype: delete");
            sync(appliance, "groups");
            assertThat(titles(appliance, "person8", "bob")).isEmpty();
            assertThat(titles(appliance, "person8", "alice")).containsOnly("person8");
        }
    }

    @Test
    void openLdapsSizeLimitFailsThePass() throws Exception {
        try (OpenLdap slapd = new OpenLdap(home, authority, crowd());
                Appliance appliance = open(slapd.directoryAs("uid=bob," + BASE), "plan")) {
            assertThat(appliance.sources().sync("people").failure().orElseThrow())
                    .contains("size limit exceeded");
        }
    }

    @Test
    void sambaDomainController() throws Exception {
        try (DomainController samba = new DomainController(home, authority)) {
            samba.tool("group add temps");
            samba.tool("group addmembers temps search");
            samba.tool("user setprimarygroup search temps");
            samba.tool("group add news --group-type=Distribution");
            samba.tool("group addmembers news search");
            samba.tool("group addmembers plan news,temps");
            readsByPagesAndSlices();
            matchesOldSids(samba);
            followsChanges(samba);
        }
    }

    /** Samba gives the slice that is asked for, so the four members of plan come one at a time. */
    private void readsByPagesAndSlices() throws Exception {
        assertThat(askSamba("(cn=plan) member;range=1-1")).containsOnlyOnce("member;range=1-1: ");
        LdapDirectory directory = domainAs("search");
        LdapEntries people = LdapEntries.builder(directory, "ldap://example.com/people/")
                .attributes("cn")
                .makePublic()
                .pageSize(1)
                .build();
        try (Appliance appliance = inMemory()
                .connector("people", people)
                .connector("groups", LdapGroups.builder(directory).pageSize(1).build())
                .build()) {
            sync(appliance, "people");
            assertThat(titles(appliance, "alice OR bob OR search OR guest OR krbtgt OR dc1", "anyone"))
                    .containsOnly("alice", "bob", "search", "dns-dc1");
            assertThat(sync(appliance, "people").accepted()).isZero();
            sync(appliance, "groups");
            assertSameGroups(appliance, directory, "CORP\\alice", "bob@corp.example.test", "CORP\\search");
            assertThat(isIn(appliance, "CORP\\search", Principal.group("CORP\\news")))
                    .isFalse();
        }
    }

    /** Bob is in plan through eng, and not in pay. */
    private void matchesOldSids(DomainController samba) throws Exception {
        String oldBob = "S-1-5-21-7-7-7-1101";
        String oldPlan = "S-1-5-21-7-7-7-1201";
        String oldPay = "S-1-5-21-7-7-7-1202";
        samba.addSidHistory("bob", oldBob);
        samba.addSidHistory("plan", oldPlan);
        samba.addSidHistory("pay", oldPay);
        LdapDirectory directory = domainAs("search");

        assertThat(directory.groupsOf(Identity.user("CORP\\bob")))
                .contains(Principal.user(oldBob), Principal.group(oldPlan))
                .doesNotContain(Principal.group(oldPay));
        try (Appliance appliance = inMemory()
                .connector("groups", LdapGroups.builder(directory).pageSize(1).build())
                .build()) {
            sync(appliance, "groups");
            assertThat(List.of(oldBob, oldPlan, oldPay))
                    .filteredOn(sid -> isIn(appliance, "CORP\\bob", Principal.group(sid)))
                    .containsExactly(oldBob, oldPlan);
            assertSameGroups(appliance, directory, "CORP\\alice", "CORP\\bob");
        }
    }

    /** Only an administrator is shown tombstones. */
    private void followsChanges(DomainController samba) throws Exception {
        try (Appliance appliance = open(domainAs("Administrator"), "CORP\\plan");
                Appliance unprivileged = open(domainAs("search"), "CORP\\plan")) {
            List.of("people", "groups").forEach(connector -> sync(appliance, connector));
            sync(unprivileged, "people");
            assertThat(titles(appliance, "alice", "CORP\\bob")).containsOnly("alice");

            samba.tool("group removemembers eng bob");
            sync(appliance, "groups");
            assertThat(titles(appliance, "alice", "CORP\\bob")).isEmpty();

            samba.tool("user delete bob");
            assertThat(sync(appliance, "people").removed()).isOne();
            assertThat(sync(unprivileged, "people").removed()).isZero();
            assertThat(unprivileged.sources().syncFully("people").removed()).isOne();

            samba.tool("user disable alice");
            assertThat(sync(appliance, "people").removed()).isOne();
            sync(appliance, "groups");
            assertThat(titles(appliance, "search", "CORP\\alice")).isEmpty();
            assertThat(titles(appliance, "search", "CORP\\search")).containsOnly("search");

            samba.tool("group delete plan");
            sync(appliance, "groups");
            assertThat(titles(appliance, "search", "CORP\\search")).isEmpty();
        }
    }

    private String askSamba(String search) throws Exception {
        String command = "ldapsearch -LLL -x -H ldaps://" + DomainController.ADDRESS
                + " -D search@corp.example.test -w " + Apache.PASSWORD + " -b dc=corp,dc=example,dc=test " + search;
        return new Shell(home, Map.of("LDAPTLS_CACERT", authority.certificate().toString()))
                .run(command.split(" ", -1));
    }

    private LdapDirectory domainAs(String user) {
        return LdapDirectory.activeDirectory(
                        "ldaps://" + DomainController.ADDRESS + "/dc=corp,dc=example,dc=test", "CORP")
                .bindAs(user + "@corp.example.test", SECRET)
                .network(Network.defaults().trust(authority.certificate()))
                .build();
    }

    /** Of all the groups that the directory gives any of these users, each is in the same ones by the index. */
    private static void assertSameGroups(Appliance appliance, LdapDirectory directory, String... users)
            throws Exception {
        for (String user : users) {
            List<Principal> own = groupsOf(directory, user);
            assertThat(own).isNotEmpty();
            for (String other : users) {
                for (Principal group : groupsOf(directory, other)) {
                    assertThat(isIn(appliance, user, group))
                            .as("%s in %s", user, group)
                            .isEqualTo(own.contains(group));
                }
            }
        }
    }

    private static List<Principal> groupsOf(LdapDirectory directory, String user) throws Exception {
        return directory.groupsOf(Identity.user(user)).stream()
                .filter(principal -> principal.scope() == Principal.Scope.GROUP)
                .toList();
    }

    private static boolean isIn(Appliance appliance, String user, Principal group) {
        String url = "memo://all/" + Integer.toHexString(group.name().hashCode());
        if (appliance
                .cachedCopy(url, Identity.user("probe").inGroups(List.of(group)))
                .isEmpty()) {
            appliance.put(Document.builder(url, Acl.builder().permit(group).build())
                    .text("memo")
                    .build());
        }
        return appliance.cachedCopy(url, Identity.user(user)).isPresent();
    }

    private static Appliance open(LdapDirectory directory, String staff) {
        return PeopleSearch.add(inMemory().retries(0), directory, staff).build();
    }

    private static PassReport sync(Appliance appliance, String connector) {
        PassReport report = appliance.sources().sync(connector);
        assertThat(report.failure()).isEmpty();
        assertThat(report.rejections()).isEmpty();
        return report;
    }

    private static List<String> titles(Appliance appliance, String query, String user) {
        return appliance.search(query, Identity.user(user)).hits().stream()
                .map(Hit::title)
                .toList();
    }

    private static String[] modify(String name, String attribute, String value) {
        return new String[] {
            "dn: " + name + ',' + BASE, "changetype: modify", "replace: " + attribute, attribute + ": " + value
        };
    }

    /** More than two pages of people, whose primary group is crowd. */
    private static String crowd() {
        String groups = """
                dn: cn=crowd,dc=example,dc=test
                objectClass: posixGroup
                cn: crowd
                gidNumber: 100

                dn: cn=ops,dc=example,dc=test
                objectClass: posixGroup
                cn: ops
                gidNumber: 101
                memberUid: bob

                """;
        String person = """
                dn: uid=person#,dc=example,dc=test
                objectClass: inetOrgPerson
                objectClass: posixAccount
                uid: person#
                cn: person#
                sn: person#
                userPassword: hunter2
                uidNumber: #
                gidNumber: 100
                homeDirectory: /home/person#

                """;
        return IntStream.range(0, CROWD)
                .mapToObj(number -> person.replace("#", String.valueOf(number)))
                .collect(Collectors.joining("", groups, ""));
    }
}
