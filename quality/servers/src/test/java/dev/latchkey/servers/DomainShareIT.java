package dev.latchkey.servers;

import static dev.latchkey.servers.Apache.PASSWORD;
import static dev.latchkey.servers.Searches.SECRET;
import static dev.latchkey.servers.Searches.basic;
import static dev.latchkey.servers.Searches.bobLosesThePlan;
import static dev.latchkey.servers.Searches.inMemory;

import dev.latchkey.ApplianceBuilder;
import dev.latchkey.auth.login.Credentials;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.recipes.DirectoryGroups;
import dev.latchkey.recipes.SecuredSearch;
import dev.latchkey.smb.SmbFetcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class DomainShareIT {
    @Test
    void crawlsWithKerberosAndTakesLoginsAndGroupsFromTheDomain(@TempDir Path home) throws Exception {
        Authority authority = Authority.create(home);
        String share = "smb://" + DomainController.ADDRESS + "/hr/";
        try (DomainController controller = new DomainController(home, authority)) {
            System.setProperty(
                    "java.security.krb5.conf", controller.kerberosSettings().toString());
            for (String title : List.of("Plan", "Pay")) {
                Path file =
                        Files.writeString(home.resolve("hr/" + title + ".html"), "<title>" + title + "</title>budget");
                String group = controller
                        .tool("group show " + title.toLowerCase(Locale.ROOT))
                        .replaceAll("(?s).*objectSid: (\\S+).*", "$1");
                controller.tool("ntacl set --use-s3fs --service=hr O:DAG:DAD:P(A;;0x1f01ff;;;DA)(A;;0x1200a9;;;" + group
                        + ") " + file);
            }
            ApplianceBuilder builder = inMemory()
                    .startAt(share)
                    .fetcher(SmbFetcher.create())
                    .credentials(
                            CredentialRule.of(share, Credentials.kerberos("Administrator@CORP.EXAMPLE.TEST", SECRET)));

            try (SecuredSearch search =
                    DirectoryGroups.open(builder, DomainController.ADDRESS, authority.certificate(), SECRET)) {
                bobLosesThePlan(
                        search, user -> basic(user, PASSWORD), () -> controller.tool("group removemembers eng bob"));
            }
        }
    }
}
