package dev.latchkey.benchmark;

import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.CATENATE_ALL;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.CATENATE_NUMBERS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.CATENATE_WORDS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_NUMBER_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.GENERATE_WORD_PARTS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.SPLIT_ON_NUMERICS;
import static org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter.STEM_ENGLISH_POSSESSIVE;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.document.Document;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.limits.Limits;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.lucene.spi.words.Lexicon;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.lucene.spi.words.SplitText;
import dev.latchkey.query.Query;
import dev.latchkey.search.SearchRequest;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.core.FlattenGraphFilter;
import org.apache.lucene.analysis.core.WhitespaceTokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterGraphFilter;
import org.apache.lucene.analysis.miscellaneous.WordDelimiterIterator;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.QueryBuilder;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Sets the default analysis beside Lucene's chains: their CPU time on the JDK's manual, and which examples they get wrong. */
final class Analysis {
    private static final int EVERY_NTH_PAGE = 5;

    /** The English examples of {@code docs/words.md}. */
    private static final List<Example> EXAMPLES = List.of(
            new Example("salary", "All salaries rose", true),
            new Example("bus", "Two buses came", true),
            new Example("cafe", "The Café is open", true),
            new Example("Muenchen", "Flights to München today", true),
            new Example("wifi", "Free Wi-Fi here", true),
            new Example("e-mail", "Two emails came", true),
            new Example("usa", "Made in the U.S.A. today", true),
            new Example("AX4471B", "Order AX-4471-B now", true),
            new Example("iso9001", "See ISO 9001 here", true),
            new Example("1250000", "It costs 1,250,000 now", true),
            new Example("1250000", "It costs 1.250.000 now", true),
            new Example("budget", "See budget_2026.xlsx now", true),
            new Example("arte", "Commedia dell'arte today", true),
            new Example("C++", "Written in C++, mostly", true),
            new Example("C#", "Written in C#, mostly", true),
            new Example(".NET", "Runs on .NET today", true),
            new Example("C", "Written in C++, mostly", false),
            new Example("C", "Written in C#, mostly", false),
            new Example(".NET", "The net is torn", false));

    private record Example(String typed, String text, boolean matches) {
        @Override
        public String toString() {
            return "`" + typed + (matches ? "` misses \"" : "` finds \"") + text + '"';
        }
    }

    private enum Chain {
        STANDARD("StandardTokenizer, word delimiters, Snowball"),
        /** Its tokenizer leaves {@code +} and {@code #} for the delimiter filter to keep. */
        WHITESPACE("WhitespaceTokenizer, word delimiters, Snowball"),
        /** No cache of stems could make {@link #WHITESPACE} faster than this. */
        UNSTEMMED("WhitespaceTokenizer, word delimiters, no stemmer");

        private final String label;

        Chain(String label) {
            this.label = label;
        }
    }

    private Analysis() {}

    static void run(Bench bench) throws Exception {
        List<String> texts = readManual();
        for (Chain chain : Chain.values()) {
            try (Analyzer analyzer = analyzerOf(chain, true)) {
                race(bench, texts, chain.label, analyzer);
            }
        }
        try (Analyzer analyzer = new EnglishAnalyzer()) {
            race(bench, texts, "EnglishAnalyzer", analyzer);
        }
        Bench.require(EXAMPLES.stream().filter(Analysis::isWrongHere).toList(), List.of(), "wrong examples");
        for (Chain chain : List.of(Chain.STANDARD, Chain.WHITESPACE)) {
            List<Example> wrong = new ArrayList<>();
            for (Example example : EXAMPLES) {
                if (finds(chain, example) != example.matches()) {
                    wrong.add(example);
                }
            }
            Bench.print(
                    "Examples that are right: times as many",
                    EXAMPLES.size(),
                    chain.label + ": all but " + wrong,
                    (double) EXAMPLES.size() / (EXAMPLES.size() - wrong.size()),
                    Target.NONE);
        }
    }

    private static void race(Bench bench, List<String> texts, String label, Analyzer analyzer) throws Exception {
        Bench.Side ours = () -> cpuSeconds(() -> ourTermBytes(texts));
        Bench.Side theirs = () -> cpuSeconds(() -> termBytes(analyzer, texts));
        // Untimed, so that both sides are compiled.
        Bench.race(2, ours, theirs);
        Bench.Race race = bench.race(ours, theirs);
        long characters = texts.stream().mapToLong(String::length).sum();
        Bench.print(
                "Analysing " + texts.size() + " pages of " + characters + " characters, in CPU time: times as fast",
                race.ours(),
                label + " " + race.other(),
                race.other().median() / race.ours().median(),
                Target.NONE);
    }

    /** Each run starts with an empty cache of words, and gives the forms as well as the stems. */
    private static long ourTermBytes(List<String> texts) {
        Lexicon english = new Lexicons().english();
        long[] bytes = {0};
        for (String text : texts) {
            SplitText split = english.split(text);
            for (BytesRef stem : split.stems()) {
                bytes[0] += stem.length;
            }
            split.forEachForm((form, frequency) -> bytes[0] += form.length);
        }
        return bytes[0];
    }

    private static long termBytes(Analyzer analyzer, List<String> texts) throws IOException {
        long bytes = 0;
        for (String text : texts) {
            try (TokenStream tokens = analyzer.tokenStream("text", text)) {
                TermToBytesRefAttribute term = tokens.getAttribute(TermToBytesRefAttribute.class);
                tokens.reset();
                while (tokens.incrementToken()) {
                    bytes += term.getBytesRef().length;
                }
                tokens.end();
            }
        }
        return bytes;
    }

    private static double cpuSeconds(Callable<Long> termBytes) throws Exception {
        long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        Bench.require(termBytes.call() > 0, true, "any terms");
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1e9;
    }

    private static boolean isWrongHere(Example example) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(Document.builder("test://docs/page", Access.PUBLIC)
                    .language("en")
                    .text(example.text())
                    .build());
            SearchRequest request = SearchRequest.of(Query.phrase(example.typed()));
            return appliance.search(request, Identity.anonymous()).hits().isEmpty() == example.matches();
        }
    }

    private static boolean finds(Chain chain, Example example) throws IOException {
        try (Analyzer indexing = analyzerOf(chain, true);
                Analyzer searching = analyzerOf(chain, false);
                Directory directory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(indexing))) {
            writer.addDocument(List.of(new TextField("text", example.text(), Store.NO)));
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                QueryBuilder queries = new QueryBuilder(searching);
                return new IndexSearcher(reader).count(queries.createPhraseQuery("text", example.typed())) > 0;
            }
        }
    }

    private static Analyzer analyzerOf(Chain chain, boolean isForIndexing) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer tokenizer = chain == Chain.STANDARD ? new StandardTokenizer() : new WhitespaceTokenizer();
                TokenStream graph = splitAndJoined(tokenizer);
                TokenStream words = isForIndexing ? new FlattenGraphFilter(graph) : graph;
                TokenStream folded = new ASCIIFoldingFilter(new LowerCaseFilter(words));
                return new TokenStreamComponents(
                        tokenizer,
                        chain == Chain.UNSTEMMED ? folded : new SnowballFilter(folded, new EnglishStemmer()));
            }
        };
    }

    private static TokenStream splitAndJoined(TokenStream words) {
        byte[] types = WordDelimiterIterator.DEFAULT_WORD_DELIM_TABLE.clone();
        types['+'] = WordDelimiterIterator.ALPHA;
        types['#'] = WordDelimiterIterator.ALPHA;
        int splitting = GENERATE_WORD_PARTS | GENERATE_NUMBER_PARTS | SPLIT_ON_NUMERICS | STEM_ENGLISH_POSSESSIVE;
        int joining = CATENATE_WORDS | CATENATE_NUMBERS | CATENATE_ALL;
        return new WordDelimiterGraphFilter(words, true, types, splitting | joining, null);
    }

    private static List<String> readManual() throws Exception {
        List<String> texts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RealSite.folder("site.jdk").toRealPath());
                Extractor extractor = Extractor.create(Limits.defaults())) {
            List<Path> pages = files.filter(file -> file.toString().endsWith(".html"))
                    .sorted()
                    .toList();
            for (int index = 0; index < pages.size(); index += EVERY_NTH_PAGE) {
                RawContent page = RawContent.of("page.html", "text/html", Files.readAllBytes(pages.get(index)));
                texts.add(extractor.extract(page).text());
            }
        }
        return texts;
    }
}
