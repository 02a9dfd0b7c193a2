package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.smb.SmbFetcher;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that names an index which must exist already. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class ExistingData {
    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path folder;

    /** Opens it read-only. A crawl may be writing to it meanwhile. */
    Appliance open() {
        return open(Appliance.builder());
    }

    /** The same, with the start URLs and patterns of the last crawl, to ask them about a URL. */
    Appliance openWithScope() throws IOException {
        return open(Appliance.builder()
                .scope(new RememberedScope(folder).widenedBy(new String[0], new String[0]))
                .fetcher(SmbFetcher.create()));
    }

    private Appliance open(ApplianceBuilder builder) {
        requireIndex();
        ImportedSettings.in(folder).ifPresent(export -> export.addSynonymsTo(builder));
        return builder.index(LuceneIndex.openReadOnly(folder)).build();
    }

    /** The appliance has nothing to crawl, so the state keeps the settings and the queue of the last crawl. */
    Appliance openForWriting() {
        requireIndex();
        return Appliance.builder().index(openIndex(folder)).build();
    }

    /** Opens or creates an index. One that a program wrote with another analyzer is refused: to open it would reindex it. */
    static LuceneIndex openIndex(Path folder) {
        return LuceneIndex.builder().refuseOtherAnalyzer().open(folder);
    }

    private void requireIndex() {
        if (!LuceneIndex.existsIn(folder)) {
            throw new IllegalArgumentException("There is no index in " + folder + " that this account may read."
                    + " \"latchkey crawl\" creates one");
        }
    }
}
