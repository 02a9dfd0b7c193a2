package dev.latchkey.benchmark;

import dev.latchkey.benchmark.Bench.Target;
import dev.latchkey.rig.Shell;
import dev.latchkey.rig.Smbd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Crawls an installed Samba with its permissions, and then again. Samba needs root. */
final class Share {
    private static final int FOLDERS = 200;
    private static final long FILES = 20_000;

    private Share() {}

    static void run(Bench bench) throws Exception {
        Path home = bench.empty("samba");
        Smbd samba = new Smbd(new Shell(home), "[files]\npath = HOME/files\n");
        String url = samba.url("/files/");
        String password = UUID.randomUUID().toString();
        String credentials = Files.writeString(
                        home.resolve("credentials.json"),
                        "[{\"pattern\": \"%s\", \"user\": \"root\", \"password\": \"%s\"}]".formatted(url, password))
                .toString();
        fill(home.resolve("files"));
        try (samba) {
            samba.addUser("root", password);
            samba.start();
            ColdCrawl crawl = new ColdCrawl(bench, "1g", bench.empty("data"));
            crawl.run("indexed", FILES, url, "--credentials", credentials);
            Bench.Race race = bench.race(
                    () -> crawl.run("unchanged", FILES, url, "--credentials", credentials),
                    () -> new ColdCrawl(bench, "1g", bench.empty("first"))
                            .run("indexed", FILES, url, "--credentials", credentials));
            Bench.print(
                    "Unchanged recrawl of 20,000 files on Samba: times as fast",
                    race.ours() + "; " + crawl.sizes(),
                    "first crawl " + race.other(),
                    race.other().median() / race.ours().median(),
                    Target.NONE);
        }
    }

    private static void fill(Path share) throws IOException {
        Words words = new Words(7);
        for (int number = 0; number < FILES; number++) {
            Path folder = Files.createDirectories(share.resolve("folder-" + number % FOLDERS));
            Files.writeString(folder.resolve(number + ".txt"), words.next(1_000));
        }
    }
}
