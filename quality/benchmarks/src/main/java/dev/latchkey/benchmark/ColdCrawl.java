package dev.latchkey.benchmark;

import dev.latchkey.rig.Program;
import dev.latchkey.rig.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** {@code examples/latchkey crawl} with its defaults, in a cold JVM. */
record ColdCrawl(Bench bench, String heap, Path data) {
    /** The seconds that it takes, from the JVM's start to its end, to bring so many pages to an outcome. */
    double run(String outcome, long pages, String... arguments) throws Exception {
        String[] command = Stream.concat(
                        Stream.of(
                                RealSite.folder("examples").resolve("latchkey").toString(),
                                "crawl",
                                "--data",
                                data.toString()),
                        Stream.of(arguments))
                .toArray(String[]::new);
        Shell shell = new Shell(
                bench.folder(),
                Map.of("JAVA_OPTS", "-Xmx" + heap + " -Djdk.net.hosts.file=" + Program.loopbackHosts(bench.folder())));
        StringBuilder output = new StringBuilder();
        double seconds = Bench.time(() -> output.append(shell.start(command).output()));
        Matcher figure = Pattern.compile("(\\d+) " + outcome + ",").matcher(Bench.lastLineOf(output.toString()));
        Bench.require(figure.find() ? Long.parseLong(figure.group(1)) : 0, pages, outcome);
        return seconds;
    }

    String sizes() throws IOException {
        long index = PathUtils.sizeOfDirectory(data.resolve("index"));
        long state = PathUtils.sizeOfDirectory(data) - index;
        return String.format(Locale.ROOT, "index %.1f MB, state %.1f MB", index / 1e6, state / 1e6);
    }
}
