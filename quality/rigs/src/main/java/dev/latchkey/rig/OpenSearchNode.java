package dev.latchkey.rig;

import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real OpenSearch node in a JVM of its own, on 127.0.0.1. The project {@code quality/opensearch-node} must have been built. */
public final class OpenSearchNode implements AutoCloseable {
    private static final String HEAP = "1g";
    private static final String BUILD =
            "mvn --settings quality/peers/central-only.xml --file quality/opensearch-node/pom.xml package";

    private final Path home;
    private final int port;
    private Program program;

    private OpenSearchNode(Path home, int port) throws IOException, InterruptedException {
        this.home = home;
        this.port = port;
        this.program = launch();
    }

    /** Starts a node that keeps its data in a folder, and returns when it answers. */
    public static OpenSearchNode start(Path home) throws IOException, InterruptedException {
        return new OpenSearchNode(Files.createDirectories(home).toAbsolutePath(), Program.freePort());
    }

    /** The node's address, to which a slash and the name of an index are added. */
    public String url() {
        return "http://127.0.0.1:" + port;
    }

    /** Ends it as {@code kill -9} does. */
    public void kill() {
        program.process().destroyForcibly().onExit().join();
    }

    /** Kills it if it runs, starts it with the same port and data, and returns when it answers for every index. */
    public void restart() throws IOException, InterruptedException {
        kill();
        program = launch();
    }

    @Override
    public void close() {
        kill();
    }

    private Program launch() throws IOException, InterruptedException {
        Program started = new Shell(home).serve(port, command().toArray(String[]::new));
        try {
            awaitShards();
            return started;
        } catch (IOException e) {
            started.close();
            throw new IOException("OpenSearch did not get ready: " + Files.readString(started.log()), e);
        }
    }

    /** The quick compiler alone starts it sooner. With its own hosts file, it asks no DNS. */
    private List<String> command() throws IOException {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + HEAP,
                "-Xmx" + HEAP,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + Integer.getInteger("opensearch.compilerLevel", 1),
                "-Djdk.net.hosts.file=" + Files.writeString(home.resolve("hosts"), "127.0.0.1 localhost"),
                "-cp",
                classPath(),
                "dev.latchkey.node.LoopbackNode",
                home.toString(),
                String.valueOf(port));
    }

    private void awaitShards() throws IOException {
        URI health = URI.create(url() + "/_cluster/health?wait_for_status=yellow&timeout=60s");
        HttpURLConnection request = (HttpURLConnection) health.toURL().openConnection(Proxy.NO_PROXY);
        try {
            request.getInputStream().close();
        } finally {
            request.disconnect();
        }
    }

    private static String classPath() throws IOException {
        Path built = qualityFolder().resolve("opensearch-node/target");
        if (!Files.exists(built.resolve("classpath")) || !Files.exists(built.resolve("knn"))) {
            throw new IOException("The OpenSearch node has not been built. Run: " + BUILD);
        }
        return String.join(
                File.pathSeparator,
                built.resolve("classes").toString(),
                Files.readString(built.resolve("classpath")).strip(),
                built.resolve("knn") + File.separator + '*');
    }

    /** This class is in a jar or a folder in {@code quality/rigs/target}. */
    private static Path qualityFolder() throws IOException {
        try {
            URI code = OpenSearchNode.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI();
            return Path.of(code).resolve("../../..").normalize();
        } catch (URISyntaxException e) {
            throw new IOException("The folder quality cannot be found", e);
        }
    }
}
