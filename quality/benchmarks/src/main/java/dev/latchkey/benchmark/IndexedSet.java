package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.search.Searcher;
import dev.latchkey.testing.TestSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;

/**
 * A judged set's documents in an index in memory: put there, or crawled if they are a manual.
 *
 * @param base what stands before a document's id in its URL
 * @param texts the same documents, for another engine
 */
record IndexedSet(JudgedSet set, LuceneIndex index, Appliance appliance, String base, List<JudgedSet.Text> texts)
        implements AutoCloseable {
    private static final String PUT_BELOW = "set://docs/";

    static IndexedSet of(JudgedSet set) throws IOException {
        return set.manual().isPresent() ? crawl(set, set.manual().orElseThrow()) : put(set, set.texts());
    }

    static IndexedSet put(JudgedSet set, List<JudgedSet.Text> texts) {
        LuceneIndex index = LuceneIndex.inMemory();
        Appliance appliance = Appliance.builder().index(index).build();
        appliance.put(texts.stream()
                .map(text -> Document.builder(PUT_BELOW + text.id(), Access.PUBLIC)
                        .title(text.title())
                        .text(text.body())
                        .build())
                .toList());
        return new IndexedSet(set, index, appliance, PUT_BELOW, texts);
    }

    /** The nDCG of a searcher of this index. */
    double score(Searcher.Builder builder) throws IOException {
        try (Searcher searcher = builder.build(index)) {
            return set.score(query -> searcher.search(SearchRequest.of(query), Identity.anonymous()).hits().stream()
                    .map(hit -> hit.url().substring(base.length()))
                    .toList());
        }
    }

    @Override
    public void close() {
        appliance.close();
    }

    private static IndexedSet crawl(JudgedSet set, JudgedSet.Manual manual) throws IOException {
        Path root = Path.of(System.getProperty("relevance.docs"), manual.path());
        Predicate<String> withheld = Pattern.compile(manual.withheld()).asPredicate();
        List<JudgedSet.Text> texts = new ArrayList<>();
        try (TestSite site = TestSite.start();
                Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted().toList()) {
                String id = root.relativize(file).toString();
                if (id.endsWith(".html") && !withheld.test(id)) {
                    site.on('/' + id, exchange -> TestSite.reply(exchange, 200, Files.readAllBytes(file)));
                    var page = Jsoup.parse(file);
                    texts.add(new JudgedSet.Text(id, page.title(), page.body().text()));
                }
            }
            LuceneIndex index = LuceneIndex.inMemory();
            Appliance appliance = Appliance.builder()
                    .index(index)
                    .startAt(site.url("/index.html"))
                    .build();
            appliance.crawlOnce();
            return new IndexedSet(set, index, appliance, site.url("/"), texts);
        }
    }
}
