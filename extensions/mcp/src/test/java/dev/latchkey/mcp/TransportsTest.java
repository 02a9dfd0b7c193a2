package dev.latchkey.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.access.Identity;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.serve.JsonService;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes over the wire, also where no client of the SDK would send it. */
class TransportsTest {
    private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":9,\"method\":\"ping\"}";
    private static final String NOTIFICATION = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";
    private static final String MODERN_SEARCH = """
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"search","arguments":{"query":"pay","limit":null},\
            "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}""";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void aStreamAnswersEachRequestInOrderUpToALastOneWithoutANewline() throws IOException {
        List<JsonNode> answers = overStreams(MODERN_SEARCH + "\r\n\n" + NOTIFICATION + '\n' + PING);

        assertThat(answers).map(answer -> answer.get("id").asInt()).containsExactly(1, 9);
        assertThat(answers.get(0).at("/result/isError").asBoolean(true)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            not JSON                                                                                    | -32700
            {"jsonrpc":"2.0","id":1,"method":"ping"} and more                                           | -32700
            null                                                                                        | -32600
            [{"jsonrpc":"2.0","id":1,"method":"ping"}]                                                  | -32600
            {"jsonrpc":"2.0","id":{},"method":"ping"}                                                   | -32600
            {"jsonrpc":"2.0","id":1,"method":"resources/list"}                                          | -32601
            {"jsonrpc":"2.0","id":1,"method":""}                                                        | -32601
            {"jsonrpc":"2.0","id":1,"method":"tools/call"}                                              | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":[]}                                  | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"erase"}}                    | -32602
            {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"search","arguments":"pay"}} | -32602
            """)
    void aStreamGoesOnAfterABadMessage(String message, int code) throws IOException {
        List<JsonNode> answers = overStreams(message + '\n' + PING + '\n');

        assertThat(answers).hasSize(2);
        assertThat(answers.get(0).at("/error/code").asInt()).isEqualTo(code);
        assertThat(answers.get(1).has("result")).isTrue();
    }

    @Test
    void aStreamSkipsALineThatIsTooLong() throws IOException {
        String longest = PING + " ".repeat(JsonService.MAX_REQUEST_BYTES - PING.length());

        List<JsonNode> answers = overStreams(longest + PING + '\n' + longest + '\n');

        assertThat(answers).hasSize(2);
        assertThat(answers.get(0).at("/error/message").asText()).contains("larger than the limit");
        assertThat(answers.get(1).has("result")).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"2024-11-05, 2024-11-05", "2025-06-18, 2025-06-18", "2099-01-01, 2025-11-25"})
    void theHandshakeAgreesOnAVersion(String asked, String agreed) throws IOException {
        JsonService.Response response = overHttp("""
                {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"%s","capabilities":{},
                "clientInfo":{"name":"test","version":"1"}}}""".formatted(asked), Map.of("MCP-Protocol-Version", List.of(asked)));

        assertThat(new ObjectMapper()
                        .readTree(response.json())
                        .at("/result/protocolVersion")
                        .asText())
                .isEqualTo(agreed);
    }

    @Test
    void httpAcceptsANotificationAndRefusesWhatItCannotRead() throws IOException {
        assertThat(overHttp(NOTIFICATION, Map.of())).isEqualTo(new JsonService.Response(202, ""));
        assertThat(overHttp("", Map.of()).status()).isEqualTo(400);
        assertThat(overHttp(PING, Map.of()).status()).isEqualTo(200);
        assertThat(overHttp(PING, Map.of("MCP-Protocol-Version", List.of("2026-07-28")))
                        .status())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MCP-Protocol-Version", "Mcp-Method", "Mcp-Name"})
    void aModernRequestsHeadersMustRepeatItsBody(String header) throws IOException {
        Map<String, List<String>> headers = new HashMap<>(modernHeaders("2026-07-28", "tools/call"));
        String right = headers.get(header).get(0);
        assertThat(overHttp(MODERN_SEARCH, headers).status()).isEqualTo(200);

        for (List<String> wrong : List.of(List.<String>of(), List.of("other"), List.of(right, "other"))) {
            headers.put(header, wrong);
            JsonService.Response response = overHttp(MODERN_SEARCH, headers);

            assertThat(response.status()).isEqualTo(400);
            assertThat(response.json()).contains("-32020", header);
        }
    }

    @Test
    void aModernErrorHasItsStatus() throws IOException {
        String future = MODERN_SEARCH.replace("2026-07-28", "2099-01-01");
        String unknown = MODERN_SEARCH.replace("tools/call", "tools/erase");

        assertThat(overHttp(future, modernHeaders("2099-01-01", "tools/call")).status())
                .isEqualTo(400);
        assertThat(overHttp(unknown, modernHeaders("2026-07-28", "tools/erase")).status())
                .isEqualTo(404);
    }

    private static Map<String, List<String>> modernHeaders(String version, String method) {
        return Map.of(
                "MCP-Protocol-Version", List.of(version), "Mcp-Method", List.of(method), "Mcp-Name", List.of("search"));
    }

    private JsonService.Response overHttp(String message, Map<String, List<String>> headers) throws IOException {
        return McpService.of(latchkey.appliance()).answer(message, WebRequest.of(headers), Identity.anonymous());
    }

    private List<JsonNode> overStreams(String input) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        McpService.of(latchkey.appliance())
                .serve(new ByteArrayInputStream(input.getBytes(UTF_8)), out, Identity.anonymous());
        List<JsonNode> answers = new ArrayList<>();
        for (String line : out.toString(UTF_8).lines().toList()) {
            answers.add(new ObjectMapper().readTree(line));
        }
        return answers;
    }
}
