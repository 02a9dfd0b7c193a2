package dev.latchkey.command.spi;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A subcommand that writes results. It reports bad input by throwing {@link IllegalArgumentException}. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public abstract class ReportingCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    protected abstract void run(Output output) throws IOException;

    @Override
    public final Integer call() throws IOException {
        run(new Output(commandLine()));
        return ExitCode.OK;
    }

    protected final CommandLine commandLine() {
        return spec.commandLine();
    }
}
