package dev.latchkey.command;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.serve.export.GsaExport;
import dev.latchkey.serve.export.ImportReport;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import-gsa",
        description = "Takes a GSA's exported configuration into a folder, and lists what it skips. It crawls nothing.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportGsaCommand extends ReportingCommand {
    @Parameters(paramLabel = "EXPORT.xml", description = "The file from the Admin Console's Import/Export page.")
    Path file;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The folder of the index.")
    Path data;

    @Option(names = "--json", description = "Prints both lists as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new IllegalArgumentException("There is no file " + file + " to read");
        }
        GsaExport export = GsaExport.read(file);
        ImportReport report = export.report();
        RememberedScope remembered = new RememberedScope(data);
        List<Url> startUrls = remembered.startUrlsWith(export);

        // The index is opened for its lock. The exclusions are saved first, so that no crash leaves start URLs without
        // them.
        try (LuceneIndex locked = ExistingData.openIndex(data)) {
            ImportedSettings.save(export, data);
            remembered.save(startUrls);
        }
        if (json) {
            output.json(report);
        } else {
            list("Imported", report.imported(), output);
            list("Skipped", report.skipped(), output);
        }
    }

    private static void list(String heading, List<ImportReport.Entry> entries, Output output) {
        output.heading(heading);
        entries.forEach(entry -> output.line("  " + entry));
    }
}
