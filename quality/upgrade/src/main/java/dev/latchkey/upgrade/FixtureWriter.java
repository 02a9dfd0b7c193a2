package dev.latchkey.upgrade;

import static dev.latchkey.upgrade.Company.ROOT;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Principal;
import dev.latchkey.crawl.Sources;
import dev.latchkey.document.Document;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.sqlite.SqliteState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Writes the fixtures when it runs on the first release's jar. The module's README has the commands. */
public final class FixtureWriter {
    private FixtureWriter() {}

    /** Writes the folder that its one argument names. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        Sources closed = write(LuceneIndex.open(folder), SqliteState.open(folder));
        // The intake cannot apply a feed to a closed appliance, so the feed waits.
        try (FeedIntake intake = FeedIntake.open(folder.resolve("feeds"), closed)) {
            Feed late = Feed.crm(FeedHeader.Type.INCREMENTAL, Feed.LATE);
            intake.accept(late.open(), Optional.of(late.header()));
        }
    }

    /** Fills an empty index and state, and closes them. Returns the sources of the closed appliance. */
    public static Sources write(SearchIndex index, CrawlState state) {
        try (Appliance appliance = new Company()
                .appliance(Company.WRITTEN)
                .index(index)
                .state(state)
                .build()) {
            appliance.crawlOnce();
            sendFeeds(appliance);
            putHostsOwn(appliance);
            appliance.crawlOnce();
            appliance.remove(ROOT + "www/removed", ROOT + "wiki/removed");
            Map<String, String> readers = Readers.in(appliance);
            if (!readers.equals(Readers.IN_FORMAT_1)) {
                throw new IllegalStateException("This release shows other documents than the tests expect: " + readers);
            }
            return appliance.sources();
        }
    }

    private static void sendFeeds(Appliance appliance) {
        Feed.crm(
                        FeedHeader.Type.FULL,
                        Feed.SALES_FOLDER,
                        Feed.ACCOUNT,
                        Feed.PRICES,
                        Feed.LEAD,
                        Feed.CONTRACT_ACL,
                        Feed.CONTRACT)
                .sendTo(appliance);
        Feed.catalog(Feed.CRAWL_ORDER, Feed.WITHHOLDING).sendTo(appliance);
        Feed.teams(Feed.SALES_GROUP).sendTo(appliance);
    }

    private static void putHostsOwn(Appliance appliance) {
        appliance.putGroup(Principal.group("hr"), Principal.user("ann"), Principal.user("tim"));
        appliance.putAcl(ROOT + "files/", Company.folderFor("hr"));
        appliance.putAcl(ROOT + "www/given", Company.forUser("dan"));
        appliance.put(
                document("files/memo", Access.PUBLIC),
                document("files/budget", Company.inheriting("files/")),
                document("files/audit", Company.forGroup("auditors")),
                document("files/style", Company.forGroup("editors")));
    }

    private static Document document(String path, Access access) {
        return Document.builder(ROOT + path, access).text("Text of " + path).build();
    }
}
