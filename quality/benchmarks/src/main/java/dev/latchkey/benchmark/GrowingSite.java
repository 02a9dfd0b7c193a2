package dev.latchkey.benchmark;

import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.rig.Nginx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Crawls a site and one of ten times its size, in a small heap. */
final class GrowingSite {
    private static final int SMALL = 10_000;
    private static final int LARGE = 100_000;
    private static final int CHILDREN = 10;
    private static final int CROSS_LINKS = 10;
    private static final int WORDS = 500;

    private GrowingSite() {}

    static void run(Bench bench) throws Exception {
        Path root = bench.empty("site");
        write(root.resolve("small"), SMALL);
        write(root.resolve("large"), LARGE);
        try (Nginx site = Nginx.serve(root, bench.empty("nginx"))) {
            ColdCrawl large = new ColdCrawl(bench, "256m", bench.folder().resolve("large"));
            Bench.Race race = bench.race(
                    () -> {
                        bench.empty("large");
                        return large.run("indexed", LARGE, site.url("/large/0.html"));
                    },
                    () -> new ColdCrawl(bench, "256m", bench.empty("small"))
                            .run("indexed", SMALL, site.url("/small/0.html")));
            Bench.print(
                    "100,000 pages in 256 MB: times as long",
                    race.ours() + "; " + large.sizes(),
                    "10,000 pages " + race.other(),
                    race.ours().median() / race.other().median(),
                    Target.atMost(11));
        }
    }

    /** One of a tree of numbered pages, which also link across it. */
    static String page(int number, int pages, int children, String extension) {
        Words words = new Words(new Random(number).nextLong());
        Random random = new Random(number);
        StringBuilder page = new StringBuilder("<title>" + words.next(5) + "</title><p>" + words.next(WORDS));
        for (int link = 1; link <= children + CROSS_LINKS; link++) {
            long child = (long) number * children + link;
            long target = link <= children && child < pages ? child : random.nextInt(pages);
            page.append(" <a href=")
                    .append(target)
                    .append(extension)
                    .append('>')
                    .append(words.next(2))
                    .append("</a>");
        }
        return page.toString();
    }

    private static void write(Path folder, int pages) throws IOException {
        Files.createDirectory(folder);
        for (int number = 0; number < pages; number++) {
            Files.writeString(folder.resolve(number + ".html"), page(number, pages, CHILDREN, ".html"));
        }
    }
}
