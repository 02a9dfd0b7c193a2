package dev.latchkey.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;

/** The SDK's client for the versions that begin with {@code initialize}. */
final class HandshakeCaller implements Caller {
    private final McpSyncClient client;

    HandshakeCaller(URI endpoint, String authorization) {
        this.client = McpClient.sync(HttpClientStreamableHttpTransport.builder(
                                endpoint.resolve("/").toString())
                        .endpoint(endpoint.getPath())
                        .requestBuilder(HttpRequest.newBuilder().header("Authorization", authorization))
                        .build())
                .build();
        client.initialize();
    }

    @Override
    public JsonNode listTools() {
        return Caller.json(client.listTools().tools());
    }

    @Override
    public JsonNode call(String tool, Map<String, Object> arguments) {
        return Caller.json(client.callTool(
                CallToolRequest.builder(tool).arguments(arguments).build()));
    }

    @Override
    public void close() {
        client.closeGracefully();
    }
}
