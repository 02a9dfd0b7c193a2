package dev.latchkey.smb;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Login;
import dev.latchkey.smb.internal.SmbClient;
import dev.latchkey.smb.internal.SmbSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client for each credential, and one for Guest. Thread-safe. */
final class Clients implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SmbFetcher.class);

    private final SmbSettings settings;
    private final Map<Optional<Credential>, SmbClient> clients = new HashMap<>();
    private final List<SmbClient> retired = new ArrayList<>();
    private boolean closed;

    Clients(SmbSettings settings) {
        this.settings = settings;
    }

    synchronized SmbClient with(Optional<Login> login) throws IOException {
        if (closed) {
            throw new IOException("the fetcher is closed");
        }
        SmbClient client = clients.get(login.map(Login::credential));
        if (client == null) {
            client = new SmbClient(settings, login);
            clients.put(login.map(Login::credential), client);
        }
        return client;
    }

    /**
     * Makes later calls log in anew, since a server checks an account's groups and a share's ACL only as it connects. What is
     * under way goes on, and its client is closed at a later turn.
     */
    synchronized void renew() {
        List<SmbClient> idle = retired.stream().filter(SmbClient::isIdle).toList();
        idle.forEach(Clients::disconnect);
        retired.removeAll(idle);
        retired.addAll(clients.values());
        clients.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        retired.forEach(Clients::disconnect);
        clients.values().forEach(Clients::disconnect);
    }

    private static void disconnect(SmbClient client) {
        try {
            client.close();
        } catch (IOException e) {
            LOG.debug("A connection did not close cleanly", e);
        }
    }
}
