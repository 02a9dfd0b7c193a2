package dev.latchkey.command;

import dev.latchkey.pattern.PatternList;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The start URLs of earlier crawls into a folder. Without them, crawling a second site would remove the first. */
final class RememberedStarts {
    private final Path file;

    RememberedStarts(Path data) {
        this.file = data.resolve("start-urls.txt");
    }

    /** Those that the follow patterns cover; all, if there are no patterns. */
    String[] within(String[] follow) throws IOException {
        if (!Files.exists(file)) {
            return new String[0];
        }
        PatternList followed = PatternList.of(follow);
        return CrawlScope.builder().startAt(file).build().startUrls().stream()
                .map(Url::toString)
                .filter(url -> follow.length == 0 || followed.matches(url))
                .toArray(String[]::new);
    }

    void save(List<Url> startUrls) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.write(draft, startUrls.stream().map(Url::toString).toList());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
