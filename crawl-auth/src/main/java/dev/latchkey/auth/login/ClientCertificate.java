package dev.latchkey.auth.login;

import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.net.Network;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.KeyStoreBuilderParameters;
import okhttp3.OkHttpClient;

/** See {@link Credentials#certificate}. */
record ClientCertificate(Path file, Secret password) implements HttpCredential {
    @Override
    public void equip(OkHttpClient.Builder client, Network network) throws LoginFailedException {
        try {
            KeyStore.Builder store = new LatestStore();
            // A handshake would hide a failure to read it, and go on without a certificate.
            store.getKeyStore();
            KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
            keys.init(new KeyStoreBuilderParameters(store));
            HttpClients.useTls(client, network, keys.getKeyManagers());
        } catch (GeneralSecurityException e) {
            throw new LoginFailedException(this + " cannot be read: " + e.getMessage());
        }
    }

    @Override
    public String toString() {
        return "the certificate in " + file;
    }

    private final class LatestStore extends KeyStore.Builder {
        @Override
        public KeyStore getKeyStore() throws KeyStoreException {
            try {
                return KeyStore.getInstance(file.toFile(), reveal());
            } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
                throw new KeyStoreException(
                        "it must be PKCS #12 or JKS, with this password (" + e.getMessage() + ")", e);
            }
        }

        @Override
        public KeyStore.ProtectionParameter getProtectionParameter(String alias) throws KeyStoreException {
            return new KeyStore.PasswordProtection(reveal());
        }

        private char[] reveal() throws KeyStoreException {
            try {
                return password.reveal().toCharArray();
            } catch (IOException e) {
                throw new KeyStoreException(e.getMessage(), e);
            } catch (RuntimeException e) {
                throw new KeyStoreException(
                        "its password's supplier threw " + e.getClass().getName());
            }
        }
    }
}
