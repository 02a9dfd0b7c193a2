package dev.latchkey.servers;

import static dev.latchkey.servers.Searches.SECRET;

import dev.latchkey.access.Identity;
import dev.latchkey.credential.Password;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.smb.SmbAccess;
import dev.latchkey.smb.SmbFetcher;
import dev.latchkey.testkit.AuthzRuleContract;
import dev.latchkey.testkit.FetcherContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ShareContractsIT implements FetcherContract, AuthzRuleContract {
    @TempDir
    Path home;

    private Samba samba;

    @BeforeEach
    void start() throws Exception {
        samba = new Samba(home);
    }

    @AfterEach
    void stop() throws IOException {
        samba.close();
    }

    @Override
    public Source newSource() {
        return new Source() {
            @Override
            public Fetcher fetcher() {
                return SmbFetcher.create();
            }

            @Override
            public String put(String name, String text) throws IOException {
                Files.writeString(samba.folder("public").resolve(name), text);
                return samba.url("/public/" + name);
            }

            @Override
            public void delete(String name) throws IOException {
                Files.delete(samba.folder("public").resolve(name));
            }

            @Override
            public void breakDown() throws IOException {
                samba.close();
            }
        };
    }

    @Override
    public Setting newSetting() throws IOException, InterruptedException {
        Files.writeString(samba.folder("hr").resolve("pay.txt"), "pay");
        samba.setAcls(Map.of("pay.txt", "(A;;0x1200a9;;;" + samba.sid("ann") + ")"));
        return new Setting(
                SmbAccess.to(samba.url("/")),
                samba.url("/hr/pay.txt"),
                loggedIn("ann"),
                loggedIn("bob"),
                Optional.of(samba));
    }

    private static Identity loggedIn(String user) {
        return Identity.user(user).withCredential(Password.of(user, SECRET));
    }
}
