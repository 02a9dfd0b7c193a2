package dev.latchkey.benchmark;

import dev.latchkey.command.Latchkey;
import dev.latchkey.rig.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** {@code latchkey crawl} with its defaults, in a cold JVM. */
record ColdCrawl(Bench bench, String heap, Path data) {
    /** The seconds that it takes, from the JVM's start to its end, to bring so many pages to an outcome. */
    double run(String outcome, long pages, String... arguments) throws Exception {
        String[] command = Stream.concat(
                        Stream.of(Latchkey.class.getName(), "crawl", "--data", data.toString()), Stream.of(arguments))
                .toArray(String[]::new);
        StringBuilder output = new StringBuilder();
        double seconds = Bench.time(
                () -> output.append(Program.java(bench.folder(), heap, System.getProperty("java.class.path"), command)
                        .output()));
        Matcher figure = Pattern.compile("(\\d+) " + outcome + ",")
                .matcher(output.substring(output.lastIndexOf("\n", output.length() - 2) + 1));
        Bench.require(figure.find() ? Long.parseLong(figure.group(1)) : 0, pages, outcome);
        return seconds;
    }

    String sizes() throws IOException {
        long index = PathUtils.sizeOfDirectory(data.resolve("index"));
        long state = PathUtils.sizeOfDirectory(data) - index;
        return String.format(Locale.ROOT, "index %.1f MB, state %.1f MB", index / 1e6, state / 1e6);
    }
}
