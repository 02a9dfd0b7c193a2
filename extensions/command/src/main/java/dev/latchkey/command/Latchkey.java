package dev.latchkey.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import java.io.Console;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Results go to standard output, and progress and logs to standard error. */
@Command(
        name = "latchkey",
        description = "Crawls sites, and answers each search with only what that person may read.",
        subcommands = {
            CrawlCommand.class,
            FeedCommand.class,
            ImportGsaCommand.class,
            SearchCommand.class,
            PassagesCommand.class,
            ExplainCommand.class,
            WhyCommand.class,
            PatternsCommand.class,
            StatusCommand.class,
            ListCommand.class,
            EraseCommand.class,
            AllowCommand.class,
            ServeCommand.class,
            McpCommand.class
        },
        footer = "%nExit status: 0 if the command ran, 2 for bad input, 1 otherwise.")
public final class Latchkey {
    /** Held, since a logger that nobody holds forgets its level. Lucene tells it which JDK features it uses. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    @Option(names = "--help", usageHelp = true, scope = ScopeType.INHERIT, description = "Shows this help.")
    boolean help;

    private Latchkey() {}

    @SuppressWarnings("SystemConsoleNull") // Where there always is a console, its charset is the right one too.
    public static void main(String[] args) {
        LUCENE_LOG.setLevel(Level.SEVERE);
        Console console = System.console();
        Charset charset = console == null ? UTF_8 : console.charset();
        System.exit(run(new PrintWriter(System.out, true, charset), new PrintWriter(System.err, true, charset), args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        // Such an argument would silently match nothing, and an exclusion that matches nothing is a leak.
        if (Arrays.stream(args).anyMatch(word -> word.indexOf('\uFFFD') >= 0)) {
            return report(
                    new IllegalArgumentException(
                            "An argument has letters that this locale cannot read: set LC_ALL=C.UTF-8"),
                    err);
        }
        CommandLine command = withProvidedSubcommands()
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setExecutionExceptionHandler((failure, failed, parsed) -> report(failure, err));
        // A query may start with a minus.
        for (String name : List.of("search", "passages")) {
            Objects.requireNonNull(command.getSubcommands().get(name)).setUnmatchedOptionsArePositionalParams(true);
        }
        // Were -h an option, it would claim a query such as "-holidays leave".
        return command.execute(Arrays.stream(args)
                .map(word -> word.equals("-h") ? "--help" : word)
                .toArray(String[]::new));
    }

    /** The built-in subcommands, and those that other jars on the class path provide. */
    private static CommandLine withProvidedSubcommands() {
        CommandLine command = new CommandLine(new Latchkey());
        ServiceLoader.load(ReportingCommand.class).forEach(command::addSubcommand);
        return command;
    }

    private static int report(Exception failure, PrintWriter err) {
        err.println(
                "latchkey: " + Output.printable(Objects.requireNonNullElse(failure.getMessage(), failure.toString())));
        return failure instanceof IllegalArgumentException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
