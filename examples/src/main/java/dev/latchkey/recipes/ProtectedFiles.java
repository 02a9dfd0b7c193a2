package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.credential.Secret;
import dev.latchkey.extract.Decrypted;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.extract.RawContent;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Lists the files of a site that have no text for a password, and shows how to open protected files. */
public final class ProtectedFiles {
    /** What your rights server's SDK does. */
    public interface RightsServer {
        /** Opens a protected file. */
        Opened open(InputStream file) throws IOException;
    }

    /** A file in the clear, and the groups that its licence names. */
    public interface Opened {
        /** The bytes. */
        byte[] bytes();

        /** The groups. */
        String[] groups();
    }

    private ProtectedFiles() {}

    public static void main(String[] args) {
        // begin
        ExtractionRules rules = ExtractionRules.builder()
                .password("/payroll/", Secret.fromEnvironment("PAYROLL_PASSWORD"))
                .build();
        ApplianceBuilder builder = Appliance.builder().startAt(args[0]).extraction(rules);
        // end
        try (Appliance appliance = builder.index(LuceneIndex.inMemory()).build()) {
            appliance.crawlOnce();
            // begin
            for (Hit hit : appliance.search("inmeta:unreadable", Identity.anonymous())) {
                System.out.println(hit.title() + ": " + hit.whyNoText().orElseThrow());
            }
            // end
        }
    }

    /** The rules that have a rights server open the board's files. */
    public static ExtractionRules openedBy(RightsServer server) {
        // begin
        return ExtractionRules.builder()
                .decryptor("/board/", "1", (url, file) -> {
                    try (InputStream bytes = file.open()) {
                        Opened opened = server.open(bytes);
                        Acl licence =
                                Acl.builder().permitGroups(opened.groups()).build();
                        RawContent plain = RawContent.of(file.fileName(), "", opened.bytes());
                        return Optional.of(Decrypted.licensedTo(licence, plain));
                    }
                })
                .build();
        // end
    }
}
