package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.lucene.LuceneIndex;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that names an index which must exist already. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class ExistingData {
    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path folder;

    /** Opens it read-only. A crawl may be writing to it meanwhile. */
    Appliance open() {
        requireIndex();
        ApplianceBuilder builder = Appliance.builder();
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
