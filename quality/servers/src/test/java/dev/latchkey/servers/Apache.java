package dev.latchkey.servers;

import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Debian's Apache httpd with MIT's KDC. Each way to log in guards a folder with the pages Plan and Pay. They are open to the
 * groups {@code plan} and {@code pay} of a file that httpd reads for each request, and say so in an ACL under {@code /acl/}.
 */
final class Apache implements AutoCloseable {
    static final String PASSWORD = "Passw0rd!";
    private static final List<String> USERS = List.of("crawler", "alice", "bob");
    private static final String MODULES =
            "mpm_event authn_core authn_file authz_core authz_user authz_groupfile auth_basic"
                    + " auth_form auth_gssapi request session session_cookie headers dir mime ssl";

    private final Path home;
    private final Shell shell;
    private final int port = Program.freePort();
    private final int tlsPort = Program.freePort();
    private final Authority authority;
    private final Program kdc;
    private final Program httpd;

    Apache(Path home) throws IOException, InterruptedException {
        this.home = home;
        this.shell = new Shell(
                home,
                Map.of(
                        "KRB5_CONFIG", home + "/krb5.conf",
                        "KRB5_KDC_PROFILE", home + "/krb5.conf",
                        "KRB5RCACHETYPE", "none",
                        "NTLM_USER_FILE", home + "/ntlm.users"));
        this.authority = Authority.create(home);
        for (String name : List.of("server", "crawler", "alice", "bob")) {
            authority.issue(name, "127.0.0.1");
        }
        this.kdc = startKdc();
        try {
            this.httpd = startHttpd();
        } catch (IOException | RuntimeException | Error e) {
            kdc.close();
            throw e;
        }
    }

    String url(String path) {
        return "http://localhost:" + port + path;
    }

    String tlsUrl(String path) {
        return "https://127.0.0.1:" + tlsPort + path;
    }

    Authority authority() {
        return authority;
    }

    /** Lets the crawler and Alice read both pages, and these others the Plan. */
    void letReadPlan(String... others) throws IOException {
        String both = spellings("crawler", "alice");
        Files.writeString(home.resolve("groups"), "pay: " + both + "\nplan: " + both + " " + spellings(others) + "\n");
    }

    @Override
    public void close() {
        try (kdc) {
            httpd.close();
        }
    }

    private Program startKdc() throws IOException, InterruptedException {
        int kdcPort = Program.freePort();
        Files.writeString(
                home.resolve("krb5.conf"), resource("krb5.conf").replace("KDC_PORT", String.valueOf(kdcPort)));
        shell.run("kdb5_util", "create", "-s", "-P", "master");
        for (String user : USERS) {
            kadmin("addprinc -pw " + PASSWORD + " " + user);
        }
        kadmin("ktadd -norandkey -k crawler.keytab crawler");
        for (String host : List.of("localhost", "search")) {
            kadmin("addprinc -randkey HTTP/" + host);
            kadmin("ktadd -k " + host + ".keytab HTTP/" + host);
        }
        return shell.serve(kdcPort, "krb5kdc", "-n");
    }

    private Program startHttpd() throws IOException, InterruptedException {
        writePages();
        letReadPlan("bob");
        Files.write(
                home.resolve("ntlm.users"),
                USERS.stream().map(user -> "CORP:" + user + ":" + PASSWORD).toList());
        Files.writeString(home.resolve("passwords"), "");
        for (String user : USERS) {
            shell.run("htpasswd", "-b", "passwords", user, PASSWORD);
            shell.run("htpasswd", "-b", "passwords", "CORP\\" + user, PASSWORD);
        }
        String modules = Stream.of(MODULES.split(" ", -1))
                .map("LoadModule %1$s_module /usr/lib/apache2/modules/mod_%1$s.so\n"::formatted)
                .collect(Collectors.joining());
        Files.writeString(
                home.resolve("httpd.conf"),
                modules
                        + resource("httpd.conf")
                                .replace("TLS_PORT", String.valueOf(tlsPort))
                                .replace("HTTP_PORT", String.valueOf(port)));
        // Started by root, httpd serves as another user.
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(home.resolve("localhost.keytab"), PosixFilePermissions.fromString("rw-r--r--"));
        return shell.serve(port, "apache2", "-X", "-d", home.toString(), "-f", "httpd.conf");
    }

    private void writePages() throws IOException {
        for (String method : List.of("basic", "ntlm", "kerberos", "form", "acl")) {
            Path folder = Files.createDirectories(home.resolve("www").resolve(method));
            Files.writeString(folder.resolve("index.html"), "<a href=plan.html>1</a> <a href=pay.html>2</a>");
            Files.writeString(folder.resolve("plan.html"), "<title>Plan</title>budget");
            Files.writeString(folder.resolve("pay.html"), "<title>Pay</title>budget");
        }
        Files.writeString(home.resolve("www/login.html"), """
                <form method=post action=/session><input name=username><input type=password name=password>
                <input type=hidden name=httpd_location value=/form/></form>""");
    }

    private String resource(String name) throws IOException {
        return Files.readString(Path.of("src/test/resources/servers", name)).replace("HOME", home.toString());
    }

    private void kadmin(String query) throws IOException, InterruptedException {
        shell.run("kadmin.local", "-q", query);
    }

    private static String spellings(String... users) {
        return Stream.of(users)
                .map("%1$s CORP\\%1$s %1$s@EXAMPLE.TEST"::formatted)
                .collect(Collectors.joining(" "));
    }
}
