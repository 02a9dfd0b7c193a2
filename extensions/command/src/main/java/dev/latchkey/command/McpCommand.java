package dev.latchkey.command;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.command.spi.Output;
import dev.latchkey.command.spi.ReportingCommand;
import dev.latchkey.mcp.McpService;
import java.io.IOException;
import java.io.PrintStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "mcp",
        description = "Serves an assistant over MCP on standard input and output, as one user, until the input ends.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class McpCommand extends ReportingCommand {
    @Mixin
    ExistingData data;

    @Mixin
    Who who;

    @Override
    protected void run(Output output) throws IOException {
        Identity identity = who.identity();
        // A line from a logger or a library would break the protocol, so all else that is printed goes to standard
        // error.
        PrintStream messages = System.out;
        System.setOut(System.err);
        try (Appliance appliance = data.open()) {
            McpService.of(appliance).serve(System.in, messages, identity);
        } finally {
            System.setOut(messages);
        }
    }
}
