package dev.latchkey.servers;

import static dev.latchkey.servers.Searches.SECRET;
import static dev.latchkey.servers.Searches.basic;
import static dev.latchkey.servers.Searches.inMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.recipes.FileShare;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ShareDownloadsIT {
    private static final String NAME = "Pay #1 100%.txt";

    @Test
    void aFileIsServedToThoseWhomSambaLetsReadItNow(@TempDir Path home) throws Exception {
        try (Samba samba = new Samba(home);
                Appliance appliance = FileShare.add(inMemory(), samba.url("/gated/"), "FILES\\root", SECRET)
                        .build();
                ApplianceServer server = ApplianceServer.builder(appliance)
                        .port(0)
                        .authenticator(Authenticators.basic("Files", (user, any) -> Optional.of(samba.byName(user))))
                        .start()) {
            Files.writeString(samba.folder("hr").resolve(NAME), "budget");
            samba.setShareAcl("Everyone");
            samba.setAcls(Map.of(NAME, readableBy(samba.sid("pay"))));
            appliance.crawlOnce();
            String link = server.url() + "smb/127.0.0.1:" + samba.port() + "/gated/Pay%20%231%20100%25.txt";

            assertThat(get(link, "dan").body()).isEqualTo("budget");
            assertThat(get(link, "bob").statusCode()).isEqualTo(404);

            samba.setAcls(Map.of(NAME, readableBy(samba.sid("ann"))));
            assertThat(get(link, "dan").statusCode())
                    .as("before the next crawl")
                    .isEqualTo(404);
            assertThat(get(link, "ann").body()).isEqualTo("budget");
        }
    }

    private static String readableBy(String sid) {
        return "(A;;0x120089;;;" + sid + ')';
    }

    private static Connection.Response get(String link, String user) throws IOException {
        return Jsoup.connect(link)
                .header(
                        "Authorization",
                        basic(user, "any").headers("Authorization").get(0))
                .ignoreContentType(true)
                .ignoreHttpErrors(true)
                .execute();
    }
}
