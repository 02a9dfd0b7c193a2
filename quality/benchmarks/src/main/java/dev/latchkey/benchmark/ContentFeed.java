package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.lucene.spi.words.DefaultAnalyzer;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.WordFilters;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Applies a feed from a file, beside Lucene alone on the same texts from memory. */
record ContentFeed(Bench bench, List<String> texts) {
    private static final int RECORDS = 100_000;
    private static final int WORDS = 300;
    private static final String FOLDER = "crm://records/";

    static void run(Bench bench) throws Exception {
        Words words = new Words(4);
        ContentFeed feed = new ContentFeed(
                bench, Stream.generate(() -> words.next(WORDS)).limit(RECORDS).toList());
        Path file = feed.write();
        Lexicon english = new Lexicons(WordFilters.NONE).english();
        Bench.Race race =
                bench.race(() -> feed.apply(file), () -> feed.indexBare(DefaultAnalyzer.ofStemsAndForms(english)));
        print(race.ours(), "bare Lucene with the same analysis", race.other(), Target.atLeast(0.8));
        Samples unstemmed = new Samples(List.of(feed.indexBare(new StandardAnalyzer())));
        print(race.ours(), "bare Lucene without stems or forms (one run)", unstemmed, Target.NONE);
    }

    private static void print(Samples ours, String beside, Samples other, Target target) {
        Bench.print(
                "A feed of 100,000 text records: share of the rate",
                ours,
                beside + ' ' + other,
                other.median() / ours.median(),
                target);
    }

    private Path write() throws IOException {
        Path file = bench.folder().resolve("feed.xml");
        try (Writer xml = Files.newBufferedWriter(file)) {
            xml.write("<gsafeed><header><datasource>crm</datasource><feedtype>full</feedtype></header><group>\n");
            for (int number = 0; number < RECORDS; number++) {
                xml.write("<record url='" + FOLDER + number + "' mimetype='text/plain'><content>" + texts.get(number)
                        + "</content></record>\n");
            }
            xml.write("</group></gsafeed>");
        }
        return file;
    }

    private double apply(Path file) throws Exception {
        Path data = bench.empty("data");
        return Bench.time(() -> {
            try (Appliance appliance = Appliance.builder()
                            .index(LuceneIndex.open(data))
                            .follow(FOLDER)
                            .build();
                    InputStream feed = Files.newInputStream(file)) {
                Bench.require(
                        appliance.sources().feed(XmlFeedParser.create(), feed).indexed(), (long) RECORDS, "records");
            }
        });
    }

    private double indexBare(Analyzer analyzer) throws Exception {
        Path data = bench.empty("bare");
        double seconds = Bench.time(() -> {
            try (Directory directory = FSDirectory.open(data);
                    BareLucene index = new BareLucene(directory, analyzer)) {
                for (int number = 0; number < RECORDS; number++) {
                    index.put(FOLDER + number, "", texts.get(number));
                }
            }
        });
        Bench.require(BareLucene.countDocuments(data), RECORDS, "records");
        return seconds;
    }
}
