package dev.latchkey.command;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.PatternMatch;
import dev.latchkey.pattern.UndecidedMatchException;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "patterns", description = "Tests URLs against a pattern list, and shows which line decides.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PatternsCommand extends ReportingCommand {
    record Json(String url, boolean match, @Nullable String pattern) {}

    @Parameters(index = "0", paramLabel = "FILE", description = "One pattern to a line.")
    Path file;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "URL", description = "The URLs to test.")
    List<String> urls;

    @Option(names = "--json", description = "Prints the answers as JSON.")
    boolean json;

    @Override
    protected void run(Output output) throws IOException {
        PatternList patterns = read();
        if (json) {
            output.json(
                    urls.stream().map(url -> toJson(url, test(patterns, url))).toList());
        } else {
            urls.forEach(url -> output.line(describe(url, test(patterns, url))));
        }
    }

    private PatternList read() {
        try {
            return PatternList.read(file);
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException("There is no file " + file, e);
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /** Tests the URL in the normal form in which the crawler would meet it. */
    private static PatternMatch test(PatternList patterns, String url) {
        try {
            return patterns.test(Url.of(url).toString());
        } catch (UndecidedMatchException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static Json toJson(String url, PatternMatch match) {
        return new Json(
                url, match.matches(), match.line().map(PatternLine::text).orElse(null));
    }

    private static String describe(String url, PatternMatch match) {
        return (match.matches() ? "match     " : "no match  ")
                + url
                + match.line()
                        .map(line -> "  (line " + line.number() + ": " + line.text() + ")")
                        .orElse("");
    }
}
