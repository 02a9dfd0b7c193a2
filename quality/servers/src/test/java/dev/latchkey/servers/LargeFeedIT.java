package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.feed.FeedIntake;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.source.PassReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class LargeFeedIT {
    private static final int RECORDS = 40_000;
    private static final String RECORD = "<record url='http://docs.example.com/%s' mimetype='text/plain'><content%s>";
    private static final String END = "</content></record>\n";

    /** Takes in a feed, and prints what came of it. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) throws Exception {
            Path folder = Path.of(args[0]);
            try (Appliance appliance = Appliance.builder()
                            .index(LuceneIndex.open(folder.resolve("index")))
                            .follow("docs.example.com/")
                            .build();
                    FeedIntake intake = FeedIntake.open(folder.resolve("feeds"), appliance.sources());
                    InputStream feed = Files.newInputStream(folder.resolve("feed.xml"))) {
                PassReport report =
                        intake.await(intake.accept(feed)).orElseThrow().report().orElseThrow();
                System.out.println(report.indexed() + " indexed, " + report.rejected() + " rejected, "
                        + appliance
                                .search("number" + (RECORDS - 1), Identity.anonymous())
                                .hits()
                                .size() + " found " + report);
            }
        }
    }

    @Test
    @Timeout(600)
    void aGigabyteRunsInASmallHeapEvenWithRecordsLargerThanThat(@TempDir Path folder) throws Exception {
        write(folder.resolve("feed.xml"));
        assertThat(Files.size(folder.resolve("feed.xml"))).isGreaterThan(1_000_000_000);
        Path log = folder.resolve("log");

        Process host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Host.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            host.waitFor();
        } finally {
            host.destroyForcibly();
        }

        assertThat(Files.readString(log)).contains((RECORDS + 2) + " indexed, 0 rejected, 1 found", "truncated=2");
    }

    private static void write(Path feed) throws IOException {
        Random random = new Random(1);
        String text =
                random.ints(1_150, 0, 5_000).mapToObj(word -> "word" + word).collect(Collectors.joining(" "));
        try (Writer out = Files.newBufferedWriter(feed)) {
            out.write("<gsafeed><header><datasource>docs</datasource><feedtype>full</feedtype></header><group>\n");
            out.write(RECORD.formatted("cdata", "") + "<![CDATA[");
            repeat(out, text, 300_000_000);
            out.write("]]>" + END + RECORD.formatted("base64", " encoding='base64binary'"));
            repeat(out, Base64.getEncoder().encodeToString(new byte[3_000]), 300_000_000);
            out.write(END);
            for (int number = 0; number < RECORDS; number++) {
                out.write(RECORD.formatted(number, "") + "number" + number + " " + text + END);
            }
            out.write("</group></gsafeed>");
        }
    }

    private static void repeat(Writer out, String piece, int characters) throws IOException {
        for (int written = 0; written < characters; written += piece.length()) {
            out.write(piece);
        }
    }
}
