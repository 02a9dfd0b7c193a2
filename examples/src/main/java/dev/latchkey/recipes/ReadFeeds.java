package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.FeedStatus;
import dev.latchkey.feed.FeedWriter;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.Item;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a GSA feed, and takes it in. */
public final class ReadFeeds {
    private ReadFeeds() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Path.of(args[0]);
        Path file = folder.resolve("crm.xml");
        // begin
        try (OutputStream out = Files.newOutputStream(file)) {
            FeedWriter writer = FeedWriter.start(out, new FeedHeader("crm", FeedHeader.Type.FULL));
            Acl sales = Acl.builder().permitGroups("sales").build();
            writer.emit(Item.builder("https://crm.example.com/accounts/1", sales)
                    .text("Renewal is due in May")
                    .build());
            writer.finish();
        }

        try (Appliance appliance = Appliance.builder()
                        .index(LuceneIndex.open(folder.resolve("index")))
                        .follow("crm.example.com/") // a record must pass the patterns
                        .build();
                FeedIntake intake = FeedIntake.open(folder.resolve("feeds"), appliance.sources());
                InputStream feed = Files.newInputStream(file)) {
            FeedStatus accepted = intake.accept(feed); // now it survives a kill
            System.out.println(intake.await(accepted).orElseThrow().state());

            appliance
                    .search("renewal", Identity.user("ann").inGroups("sales"))
                    .forEach(hit -> System.out.println(hit.url()));
        }
        // end
    }
}
