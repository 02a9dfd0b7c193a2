package dev.latchkey.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.file.PathUtils;

/**
 * Times two sides in turns, and reports their ratio.
 *
 * @param folder room for one workload's files
 * @param runs how often each side runs
 */
record Bench(Path folder, int runs) {
    /** One run of one side. It throws unless it did all of its work. */
    interface Side {
        double seconds() throws Exception;
    }

    interface Work {
        void run() throws Exception;
    }

    /** The times of two sides. */
    record Race(Samples ours, Samples other) {}

    /** The bound that a ratio is to keep. */
    record Target(String words, double least, double most) {
        static final Target NONE = new Target("", 0, Double.MAX_VALUE);

        static Target atLeast(double ratio) {
            return new Target("at least " + ratio, ratio, Double.MAX_VALUE);
        }

        static Target atMost(double ratio) {
            return new Target("at most " + ratio, 0, ratio);
        }
    }

    static void printHeading() {
        System.out.printf(
                "Java %s, %s, %d cores%n%n| Work | Measured | Beside | Ratio | Target |%n|---|---|---|---|---|%n",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
    }

    static void print(String work, Object measured, Object beside, double ratio, Target target) {
        boolean met = ratio >= target.least() && ratio <= target.most();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %s | %.2f | %s%s |%n",
                work,
                measured,
                beside,
                ratio,
                target.words(),
                met ? "" : ": missed");
    }

    static double time(Work work) throws Exception {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e9;
    }

    static String lastLineOf(String output) {
        String whole = output.strip();
        return whole.substring(whole.lastIndexOf('\n') + 1);
    }

    static void require(Object found, Object expected, String what) {
        if (!found.equals(expected)) {
            throw new IllegalStateException("The work was not done: " + what + " " + found + ", and not " + expected);
        }
    }

    Race race(Side ours, Side other) throws Exception {
        return race(runs, ours, other);
    }

    /** The sides swap places each time, so that neither always meets what the other has warmed. */
    static Race race(int times, Side ours, Side other) throws Exception {
        List<Double> oursTook = new ArrayList<>();
        List<Double> otherTook = new ArrayList<>();
        for (int run = 0; run < times; run++) {
            if (run % 2 == 0) {
                oursTook.add(ours.seconds());
                otherTook.add(other.seconds());
            } else {
                otherTook.add(other.seconds());
                oursTook.add(ours.seconds());
            }
        }
        return new Race(new Samples(oursTook), new Samples(otherTook));
    }

    Path empty(String name) throws IOException {
        Path empty = Files.createDirectories(folder.resolve(name));
        PathUtils.cleanDirectory(empty);
        return empty;
    }
}
