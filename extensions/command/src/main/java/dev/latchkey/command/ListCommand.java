package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.crawl.Catalog;
import dev.latchkey.crawl.CatalogEntry;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "list",
        description = "Lists documents whoever may read them, or the erased URLs, a hundred at a time.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ListCommand extends ReportingCommand {
    /** An erased URL has neither a title nor a source. */
    record Entry(
            String url, @Nullable String title, @Nullable String source) {
        static Entry of(CatalogEntry document) {
            return new Entry(document.url(), document.title(), document.source().toString());
        }

        static Entry erased(String url) {
            return new Entry(url, null, null);
        }
    }

    /** The next page comes after the URL {@code next}. The last page has none. */
    record Page(List<Entry> entries, @Nullable String next) {}

    @Mixin
    Selector selector;

    @Option(names = "--erased", description = "The URLs that are erased.")
    boolean erased;

    @Option(names = "--after", paramLabel = "URL", description = "The last URL of the page before.")
    String after = "";

    @Mixin
    ExistingData data;

    @Option(names = "--json", description = "Prints the page as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        selector.check("--erased", erased);
        Page page;
        try (Appliance appliance = data.open()) {
            page = readPage(appliance.catalog());
        }
        if (json) {
            output.json(page);
        } else {
            show(page, output);
        }
    }

    private Page readPage(Catalog catalog) {
        List<Entry> entries = entriesAfter(after, catalog);
        if (entries.size() < Catalog.PAGE_SIZE) {
            return new Page(entries, null);
        }
        String last = entries.get(entries.size() - 1).url();
        return new Page(entries, entriesAfter(last, catalog).isEmpty() ? null : last);
    }

    private List<Entry> entriesAfter(String url, Catalog catalog) {
        return selector.select(query -> catalog.list(query, url), source -> catalog.list(source, url))
                .map(documents -> documents.stream().map(Entry::of))
                .orElseGet(() -> catalog.erased(url).stream().map(Entry::erased))
                .toList();
    }

    private static void show(Page page, Output output) {
        for (Entry entry : page.entries()) {
            output.line(
                    entry.source() == null
                            ? entry.url()
                            : entry.url() + "  [" + entry.source() + "]  " + entry.title());
        }
        if (page.entries().isEmpty()) {
            output.line("Nothing to list");
        } else if (page.next() != null) {
            output.line("For more, give --after " + page.next());
        }
    }
}
