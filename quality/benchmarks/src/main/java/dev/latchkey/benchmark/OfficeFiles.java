package dev.latchkey.benchmark;

import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.limits.Limits;
import dev.latchkey.rig.Program;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.BodyContentHandler;

/** Extracts files in child JVMs, beside Tika in process. Each side starts cold, and has the same number of threads. */
public final class OfficeFiles {
    private static final int FILES = 1_000;
    private static final Pattern MADE_UP_WORD = Pattern.compile("\\b(?:[a-z][aou])+k\\b");

    private interface Reader {
        String textOf(Path file) throws Exception;
    }

    private OfficeFiles() {}

    static void run(Bench bench) throws Exception {
        Path files = bench.empty("files");
        new SampleFiles().write(files, FILES);
        Bench.Race race = bench.race(() -> inColdJvm(bench, "children", files), () -> inColdJvm(bench, "tika", files));
        Bench.print(
                "1,000 PDF and Office files in child JVMs: share of the rate",
                race.ours(),
                "Tika in process " + race.other(),
                race.other().median() / race.ours().median(),
                Target.atLeast(0.8));
    }

    /** One side: {@code children} or {@code tika}, and the folder. */
    public static void main(String[] args) throws Exception {
        if (args[0].equals("tika")) {
            Parser tika = new AutoDetectParser();
            readAll(Path.of(args[1]), file -> {
                BodyContentHandler text = new BodyContentHandler(-1);
                try (InputStream bytes = TikaInputStream.get(file)) {
                    tika.parse(bytes, text, new Metadata(), new ParseContext());
                }
                return text.toString();
            });
        } else {
            try (Extractor extractor = Extractor.create(Limits.defaults())) {
                readAll(
                        Path.of(args[1]),
                        file -> extractor
                                .extract(
                                        RawContent.of(String.valueOf(file.getFileName()), "", Files.readAllBytes(file)))
                                .text());
            }
        }
    }

    private static double inColdJvm(Bench bench, String side, Path files) throws Exception {
        String classPath = System.getProperty("java.class.path");
        return Bench.time(
                () -> Program.java(bench.folder(), "1g", classPath, OfficeFiles.class.getName(), side, files.toString())
                        .output());
    }

    private static void readAll(Path folder, Reader reader) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(Extractor.parallelism());
        try (Stream<Path> files = Files.list(folder)) {
            List<Callable<String>> reads = files.sorted()
                    .<Callable<String>>map(file -> () -> reader.textOf(file))
                    .toList();
            for (Future<String> text : threads.invokeAll(reads)) {
                Bench.require(
                        MADE_UP_WORD.matcher(text.get()).results().count(),
                        (long) SampleFiles.WORDS_IN_A_FILE,
                        "words");
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
