package dev.latchkey.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.apache.kerby.kerberos.kerb.KrbException;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/** A Kerberos KDC for the realm {@code EXAMPLE.TEST} on a loopback port. It makes itself the KDC of this JVM. */
public final class Kdc implements AutoCloseable {
    private static final String SITE = "HTTP/127.0.0.1@EXAMPLE.TEST";

    private final SimpleKdcServer server;
    private final Path folder;

    private Kdc(SimpleKdcServer server, Path folder) {
        this.server = server;
        this.folder = folder;
    }

    /** Starts one that keeps its configuration and keytabs in a folder. */
    public static Kdc start(Path folder) throws IOException, KrbException {
        SimpleKdcServer server = new SimpleKdcServer();
        server.setWorkDir(folder.toFile());
        server.setKdcRealm("EXAMPLE.TEST");
        server.setKdcHost("127.0.0.1");
        server.setAllowUdp(false);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            server.setKdcTcpPort(free.getLocalPort());
        }
        server.init();
        server.start();
        server.createAndExportPrincipals(folder.resolve("http.keytab").toFile(), SITE);
        return new Kdc(server, folder);
    }

    /** The keytab with which a web site on 127.0.0.1 checks its visitors' tickets. */
    public Path siteKeytab() {
        return folder.resolve("http.keytab");
    }

    public void addUser(String principal, String password) throws KrbException {
        server.createPrincipal(principal, password);
    }

    public void exportKeytab(String principal, Path keytab) throws KrbException {
        server.exportPrincipal(principal, keytab.toFile());
    }

    @Override
    public void close() throws KrbException {
        server.stop();
    }
}
