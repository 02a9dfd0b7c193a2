package dev.latchkey.http;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Lockout;
import dev.latchkey.credential.Login;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.NoCredential;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;

/**
 * HTTP for a connector: it logs in with any {@link Credential}, keeps that on one server, and turns throttling and failed logins
 * into the exceptions that end a pass. Keep one for the connector's life, since it counts rejected passwords so that no account
 * gets locked. Thread-safe, and holds no connection itself.
 */
public final class RepositoryClient {
    private final Url server;
    private final Network network;
    private final Duration timeout;
    private final HttpClients clients;
    private final Lockout lockout = new Lockout(InstantSource.system());

    private RepositoryClient(Url server, Network network, Duration timeout) {

        this.server = server;
        this.network = network;
        this.timeout = timeout;
        this.clients = new HttpClients(network, timeout);
    }

    /** A client of the scheme, host and port of a URL. To write {@code http://} is to allow secrets in clear text. */
    public static RepositoryClient of(String url) {
        return new RepositoryClient(Settings.webUrl(url), Network.defaults(), Duration.ofMinutes(2));
    }

    /** This client with other trusted authorities or a proxy. */
    public RepositoryClient network(Network network) {
        return new RepositoryClient(server, network, timeout);
    }

    /** This client with another limit on a request, from connecting to the last byte; two minutes by default. */
    public RepositoryClient timeout(Duration timeout) {
        return new RepositoryClient(server, network, Settings.timeout(timeout));
    }

    /** Begins requests as one identity: a pass as the connector's account, or a live check as a searcher. */
    public RepositorySession open(Credential credential) throws IOException {
        return new RepositorySession(
                server,
                clients.newClientFor(credential),
                new Login(credential, !server.scheme().equals("https"), lockout));
    }

    /** Begins requests with no login, as to learn whether the server asks for one. */
    public RepositorySession openAnonymously() throws IOException {
        return open(NoCredential.NONE);
    }

    @Override
    public String toString() {
        return server.origin();
    }
}
