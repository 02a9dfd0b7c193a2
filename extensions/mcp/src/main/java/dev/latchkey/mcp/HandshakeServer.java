package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Speaks the versions of the protocol in which a client begins with {@code initialize}. It opens no session for that. */
final class HandshakeServer extends SdkServer {
    /** The SDK offers the last to a client that asks for none of them. */
    static final List<String> VERSIONS = List.of(
            ProtocolVersions.MCP_2024_11_05,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_11_25);

    private final McpStatelessServerHandler handler;

    HandshakeServer(List<Tool> tools) {
        HandlerReceiver receiver = new HandlerReceiver();
        McpServer.sync(receiver)
                .serverInfo(NAME, VERSION)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .jsonMapper(Json.MAPPER)
                .jsonSchemaValidator(LEFT_TO_TOOLS)
                .immediateExecution(true)
                .tools(tools.stream().map(HandshakeServer::specificationOf).toList())
                .build();
        this.handler = Objects.requireNonNull(receiver.handler);
    }

    @Override
    JSONRPCResponse answer(JSONRPCRequest request, Identity caller) {
        Object params = Objects.requireNonNullElse(request.params(), Map.of());
        McpSchema.JSONRPCRequest converted =
                new McpSchema.JSONRPCRequest(request.jsonrpc(), request.method(), request.id(), params);
        try {
            McpSchema.JSONRPCResponse response = Objects.requireNonNull(
                    handler.handleRequest(contextOf(caller), converted).block());
            return Json.MAPPER.convertValue(response, JSONRPCResponse.class);
        } catch (IllegalArgumentException e) {
            // The SDK throws if it cannot read the parameters.
            return JSONRPCResponse.error(
                    request.id(),
                    new JSONRPCResponse.JSONRPCError(McpSchema.ErrorCodes.INVALID_PARAMS, "The params are malformed"));
        }
    }

    private static SyncToolSpecification specificationOf(Tool tool) {
        McpSchema.Tool definition = McpSchema.Tool.builder(tool.name(), tool.inputSchema())
                .description(tool.description())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
        return new SyncToolSpecification(
                definition, (context, request) -> resultOf(tool.call(request.arguments(), callerIn(context))));
    }

    private static McpSchema.CallToolResult resultOf(Tool.Outcome outcome) {
        McpSchema.CallToolResult.Builder result = McpSchema.CallToolResult.builder()
                .addTextContent(outcome.text())
                .isError(outcome.isError());
        outcome.fields().ifPresent(result::structuredContent);
        return result.build();
    }

    /** The SDK gives its handler only to a transport, so this stands in for one. */
    private static final class HandlerReceiver implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler handler) {
            this.handler = handler;
        }

        @Override
        public List<String> protocolVersions() {
            return VERSIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
