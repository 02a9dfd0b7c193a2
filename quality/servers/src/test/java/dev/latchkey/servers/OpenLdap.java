package dev.latchkey.servers;

import static dev.latchkey.servers.Apache.PASSWORD;
import static dev.latchkey.servers.Searches.SECRET;

import dev.latchkey.auth.ldap.LdapDirectory;
import dev.latchkey.net.Network;
import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** OpenLDAP with StartTLS, by the authority's certificate {@code server}. Alice is in plan and pay, and Bob in plan through eng. */
final class OpenLdap implements AutoCloseable {
    static final String BASE = "dc=example,dc=test";
    static final String ADMINISTRATOR = "cn=admin," + BASE;

    private final Path home;
    private final Authority authority;
    private final String url;
    private final Program server;

    OpenLdap(Path home, Authority authority, String moreEntries) throws IOException, InterruptedException {
        int port = Program.freePort();
        this.home = home;
        this.authority = authority;
        this.url = "ldap://127.0.0.1:" + port;
        Files.createDirectory(home.resolve("db"));
        Files.writeString(home.resolve("slapd.conf"), template("slapd.conf"));
        Files.writeString(home.resolve("people.ldif"), template("people.ldif") + '\n' + moreEntries);
        run("slapadd -q -f slapd.conf -l people.ldif");
        this.server = new Shell(home).serve(port, "slapd", "-d", "0", "-f", "slapd.conf", "-h", url);
    }

    LdapDirectory directoryAs(String dn) {
        return LdapDirectory.at(url + '/' + BASE)
                .bindAs(dn, SECRET)
                .network(Network.defaults().trust(authority.certificate()))
                .build();
    }

    void change(String... ldif) throws IOException, InterruptedException {
        Files.write(home.resolve("change.ldif"), List.of(ldif));
        run("ldapmodify -x -H " + url + " -D " + ADMINISTRATOR + " -w " + PASSWORD + " -f change.ldif");
    }

    @Override
    public void close() {
        server.close();
    }

    private String template(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/servers", name))
                .replace("CERTIFICATES", authority.home().toString())
                .replace("PASSWORD", PASSWORD);
    }

    private void run(String command) throws IOException, InterruptedException {
        new Shell(home).run(command.split(" ", -1));
    }
}
