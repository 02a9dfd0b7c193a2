package dev.latchkey.command.spi;

import dev.latchkey.Appliance;
import dev.latchkey.serve.ApplianceServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.IORunnable;
import picocli.CommandLine.Option;

/** The options and the life of a server in the foreground. */
public final class Serving {
    private static final Duration SESSION = Duration.ofHours(8);

    @Option(names = "--port", paramLabel = "N", description = "The port of searches and pages. Default: 7800.")
    int port = 7800;

    @Option(names = "--feed-port", paramLabel = "N", description = "The port of feeds. Default: 19900.")
    public int feedPort = 19900;

    public ApplianceServer.Builder serverOf(Appliance appliance) {
        return ApplianceServer.builder(appliance).port(port).sessionLifetime(SESSION);
    }

    /** Has Ctrl-C interrupt the work, and wait until it has closed what it opened. */
    public static void untilSignalled(IORunnable work) throws IOException {
        Thread main = Thread.currentThread();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!ended.isDone()) {
                main.interrupt();
                ended.join();
            }
        }));
        try {
            work.run();
        } finally {
            ended.complete(true);
        }
    }

    /** Returns when the thread is interrupted. A link expires with the sessions, so a new one follows it. */
    public static void announce(ApplianceServer server, Output output) {
        output.line("Search:         " + server.url());
        server.feedUrl().ifPresent(url -> output.line("Feeds:          " + url.resolve("xmlfeed")));
        try {
            while (true) {
                output.line("Administrator:  " + server.newAdministratorLink() + "  (works once)");
                Thread.sleep(SESSION.toMillis());
            }
        } catch (InterruptedException e) {
            // The interrupt has done its job, and would only cut the closing short.
            output.line("Stopping");
        }
    }
}
