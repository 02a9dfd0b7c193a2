package dev.latchkey.lucene;

import static dev.latchkey.lucene.SearchFixture.SITE;

import dev.latchkey.access.Identity;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.SearchResults;
import dev.latchkey.search.Searcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads an index without an appliance, which would upgrade and re-derive it in the background. */
final class Indexes {
    private Indexes() {}

    static Url url(String name) {
        return Url.of(SITE + name);
    }

    /** The names of the hits, in alphabetical order. */
    static List<String> find(LuceneIndex index, String query, Identity identity) {
        try (Searcher searcher = Searcher.builder().build(index)) {
            SearchResults results =
                    searcher.search(SearchRequest.of(query).withDuplicates().limit(1_000), identity);
            return SearchFixture.names(results).stream().sorted().toList();
        }
    }

    /** The names of the records, read three at a time. */
    static List<String> list(LuceneIndex index, RecordFilter filter) throws IOException {
        List<String> names = new ArrayList<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            List<Map.Entry<Url, UrlRecord>> entries = snapshot.records(filter, "", 3);
            while (!entries.isEmpty()) {
                entries.forEach(entry -> names.add(entry.getKey().toString().replace(SITE, "")));
                entries = snapshot.records(filter, SITE + names.get(names.size() - 1), 3);
            }
        }
        return names;
    }

    /** The index's files by name, with a character for each byte. */
    static Map<String, String> filesIn(Path folder) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder.resolve("index"))) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
