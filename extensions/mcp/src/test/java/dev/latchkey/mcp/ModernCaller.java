package dev.latchkey.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import java.net.URI;
import java.util.Map;

/** The SDK's client for the version 2026-07-28. */
final class ModernCaller implements Caller {
    private final McpSyncClient client;

    ModernCaller(URI endpoint, String authorization) {
        this.client = McpClient.sync(HttpClientMcpTransport.builder(endpoint)
                        .requestCustomizer(McpHttpRequestCustomizer.fromSync(
                                (request, headers, context) -> headers.set("Authorization", authorization)))
                        .build())
                .build();
        client.discover();
    }

    @Override
    public JsonNode listTools() {
        return Caller.json(client.listTools().list().tools());
    }

    @Override
    public JsonNode call(String tool, Map<String, Object> arguments) {
        return Caller.json(client.tool(tool).arguments(arguments).call());
    }
}
