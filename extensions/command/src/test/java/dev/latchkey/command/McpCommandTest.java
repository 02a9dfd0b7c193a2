package dev.latchkey.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code latchkey mcp} in a process of its own, as an assistant does. */
class McpCommandTest {
    private static final String CASES = "https://hr.example.com/cases";
    private static final String CASE = "Zoë has appealed against the refusal of her parental leave.";
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    @TempDir
    Path folder;

    @BeforeEach
    void fillTheFolder() {
        try (Appliance writer = openWriter()) {
            writer.put(Document.builder(CASES, Acl.builder().permitGroups("hr").build())
                    .text(CASE)
                    .build());
        }
    }

    @Test
    void servesTheSdksClientAsTheStatedUserUntilAnotherProcessRevokesTheDocument() {
        ServerParameters command = ServerParameters.builder(JAVA)
                .args(argumentsFor("--user", "ann", "--group", "hr"))
                .build();
        CallToolRequest question = CallToolRequest.builder("passages")
                .arguments(Map.of("question", "Zoë"))
                .build();
        try (McpSyncClient client = McpClient.sync(new StdioClientTransport(command, McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .build()) {
            assertThat(client.initialize().serverInfo().name()).isEqualTo("latchkey");
            assertThat(client.callTool(question).structuredContent()).asString().contains(CASE);

            try (Appliance writer = openWriter()) {
                writer.putAcl(CASES, Acl.nobody());
            }

            assertThat(client.callTool(question).structuredContent()).asString().contains("passages=[]");
        }
    }

    @Test
    void printsNothingButAnswersAndEndsWithItsInput() throws Exception {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(JAVA), argumentsFor().stream()).toList())
                .redirectError(log.toFile())
                .start();
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write("""
                        {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"search","arguments":{"query":"leave"},\
                        "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",\
                        "io.modelcontextprotocol/clientCapabilities":{}}}}
                        """.getBytes(UTF_8));
            }
            String out = new String(process.getInputStream().readAllBytes(), UTF_8);

            assertThat(process.waitFor()).isZero();
            assertThat(out).hasLineCount(1);
            assertThat(new ObjectMapper().readTree(out).at("/result/structuredContent/hits"))
                    .hasToString("[]");
            assertThat(log).content().contains("DEBUG");
        } finally {
            process.destroy();
        }
    }

    @Test
    void aFolderWithoutAnIndexIsBadInput() {
        Result result = Result.run("mcp", "--data", folder.resolve("nothing"));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("There is no index");
    }

    private Appliance openWriter() {
        return Appliance.builder()
                .index(LuceneIndex.open(folder.resolve("data")))
                .build();
    }

    /** The JVM is hard on the protocol: its charset is ASCII, and its logger writes everything to standard output. */
    private List<String> argumentsFor(String... who) {
        List<String> arguments = new ArrayList<>(List.of(
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=US-ASCII",
                "-Dorg.slf4j.simpleLogger.logFile=System.out",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug",
                "-cp",
                classPathWithoutTheClientsJars(),
                Latchkey.class.getName(),
                "mcp",
                "--data",
                folder.resolve("data").toString()));
        arguments.addAll(List.of(who));
        return arguments;
    }

    private static String classPathWithoutTheClientsJars() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(jar -> !jar.contains("mcp-json-") && !jar.contains("json-schema-validator"))
                .collect(joining(File.pathSeparator));
    }
}
