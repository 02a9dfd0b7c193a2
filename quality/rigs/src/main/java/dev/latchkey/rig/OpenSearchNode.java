package dev.latchkey.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real OpenSearch node in a JVM of its own, on 127.0.0.1. The project {@code quality/opensearch-node} must have been built. */
public final class OpenSearchNode implements AutoCloseable {
    private static final String HEAP = "1g";
    private static final String BUILD =
            "mvn --settings quality/peers/central-only.xml --file quality/opensearch-node/pom.xml package";

    private final Path home;
    private final int port;
    private final String heap;
    private final List<String> settings;
    private Program program;

    /** Launches a node with more settings, each as {@code name=value}. */
    OpenSearchNode(Path home, int port, String heap, List<String> settings) throws IOException {
        this.home = Files.createDirectories(home).toAbsolutePath();
        this.port = port;
        this.heap = heap;
        this.settings = settings;
        this.program = launch();
    }

    /** Starts a cluster of one node that keeps its data in a folder, and returns when it answers. */
    public static OpenSearchNode start(Path home) throws IOException, InterruptedException {
        OpenSearchNode node = new OpenSearchNode(
                home, Program.freePort(), HEAP, List.of("discovery.type=single-node", "transport.port=0"));
        node.awaitReady();
        return node;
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
        awaitReady();
    }

    @Override
    public void close() {
        kill();
    }

    /** Waits until it answers, has a cluster manager and knows a primary of every shard. */
    void awaitReady() throws IOException, InterruptedException {
        program.listeningOn("127.0.0.1", port);
        try {
            get("/_cluster/health?wait_for_status=yellow&timeout=60s");
        } catch (IOException e) {
            kill();
            throw new IOException("OpenSearch did not get ready: " + Files.readString(program.log()), e);
        }
    }

    /** The body of its answer, which must be a success. */
    String get(String path) throws IOException {
        return answerTo(request(path));
    }

    void put(String path, String json) throws IOException {
        HttpURLConnection request = request(path);
        request.setRequestMethod("PUT");
        request.setRequestProperty("Content-Type", "application/json");
        request.setDoOutput(true);
        request.getOutputStream().write(json.getBytes(UTF_8));
        answerTo(request);
    }

    private HttpURLConnection request(String path) throws IOException {
        return (HttpURLConnection) URI.create(url() + path).toURL().openConnection(Proxy.NO_PROXY);
    }

    private static String answerTo(HttpURLConnection request) throws IOException {
        try (InputStream body = request.getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        } finally {
            request.disconnect();
        }
    }

    private Program launch() throws IOException {
        return new Shell(home).start(command().toArray(String[]::new));
    }

    /** The quick compiler alone starts it sooner. With its own hosts file, it asks no DNS. */
    private List<String> command() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=" + Integer.getInteger("opensearch.compilerLevel", 1),
                "-Djdk.net.hosts.file=" + Files.writeString(home.resolve("hosts"), "127.0.0.1 localhost"),
                "-cp",
                classPath(),
                "dev.latchkey.node.LoopbackNode",
                "path.home=" + home,
                "http.port=" + port));
        command.addAll(settings);
        return command;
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
