package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.lucene.LuceneIndex;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that names an index to read. A crawl may be writing to it meanwhile. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class ExistingData {
    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path folder;

    Appliance open() {
        if (!LuceneIndex.existsIn(folder)) {
            throw new IllegalArgumentException("There is no index in " + folder + " that this account may read."
                    + " \"latchkey crawl\" creates one");
        }
        return Appliance.builder().index(LuceneIndex.openReadOnly(folder)).build();
    }
}
