package dev.latchkey.smb.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import jcifs.CIFSContext;
import jcifs.CIFSException;
import jcifs.config.PropertyConfiguration;
import jcifs.context.BaseContext;

/** How to connect. It is never with SMB 1, and no name is broadcast. */
public record SmbSettings(Duration timeout, Optional<String> wins) {
    public SmbSettings {
        if (timeout.toMillis() < 1 || timeout.toDays() > 0) {
            throw new IllegalArgumentException("The time-out must be from a millisecond to a day, not " + timeout);
        }
    }

    /** A context with connections of its own. Guest has no key to sign with. */
    CIFSContext newContext(boolean signed, boolean offersEncryption) throws CIFSException {
        Properties values = new Properties();
        values.setProperty("jcifs.resolveOrder", wins.isPresent() ? "DNS,WINS" : "DNS");
        wins.ifPresent(server -> values.setProperty("jcifs.netbios.wins", server));
        set(values, "minVersion", "SMB202");
        set(values, "maxVersion", "SMB311");
        set(values, "useSMB2Negotiation", true);
        set(values, "signingEnforced", signed);
        set(values, "ipcSigningEnforced", signed);
        set(values, "encryptionEnabled", offersEncryption);
        // Its own DFS would take the password to any server that a link names.
        set(values, "dfs.disabled", true);
        set(values, "tcpNoDelay", true);
        set(values, "connTimeout", timeout.toMillis());
        set(values, "responseTimeout", timeout.toMillis());
        set(values, "soTimeout", timeout.plusSeconds(5).toMillis());
        BaseContext context = new BaseContext(new PropertyConfiguration(values));
        Runtime.getRuntime().removeShutdownHook(context);
        return context;
    }

    private static void set(Properties values, String name, Object value) {
        values.setProperty("jcifs.smb.client." + name, value.toString());
    }
}
