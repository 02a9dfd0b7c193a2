package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Speaks the protocol as of 2026-07-28, which has no handshake: each request names its own version. */
final class ModernServer extends SdkServer {
    private final McpServer server;

    ModernServer(List<Tool> tools) {
        Repository repository =
                new Repository(tools.stream().map(ModernServer::adapt).toList());
        this.server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(NAME, VERSION).build())
                .jsonMapper(Json.MAPPER)
                .feature(ToolsFeature.ofSync(repository, Json.MAPPER, LEFT_TO_TOOLS, 0, McpSchema.CacheScope.PRIVATE))
                .build();
    }

    /** The version that a request names; empty for one from a client that shakes hands. */
    static Optional<String> versionOf(JSONRPCRequest request) {
        return request.params() instanceof Map<?, ?> params
                        && params.get("_meta") instanceof Map<?, ?> meta
                        && meta.get("io.modelcontextprotocol/protocolVersion") instanceof String version
                ? Optional.of(version)
                : Optional.empty();
    }

    /** No tool streams, so the SDK answers with a result or an error. */
    @Override
    JSONRPCResponse answer(JSONRPCRequest request, Identity caller) {
        McpTransportResponse response = Objects.requireNonNull(
                server.handleBlocking(contextOf(caller), request).block());
        return response instanceof McpTransportResponse.Error error
                ? error.response()
                : ((McpTransportResponse.Result) response).response();
    }

    private static McpSyncTool adapt(Tool tool) {
        McpSchema.Tool definition = McpSchema.Tool.builder(tool.name(), tool.inputSchema())
                .description(tool.description())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
        return McpSyncTool.of(definition, (context, request) -> {
            Tool.Outcome outcome = tool.call(request.arguments(), callerIn(context.transportContext()));
            return McpSyncResponse.result(resultOf(outcome));
        });
    }

    private static McpSchema.CallToolResult resultOf(Tool.Outcome outcome) {
        McpSchema.CallToolResult.Builder result = McpSchema.CallToolResult.builder()
                .addContent(McpSchema.TextContent.builder(outcome.text()).build())
                .isError(outcome.isError());
        outcome.fields().ifPresent(result::structuredContent);
        return result.build();
    }

    private record Repository(List<McpSyncTool> tools) implements McpSyncToolRepository {
        @Override
        public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
            return ToolsPage.of(tools.stream().map(McpSyncTool::definition).toList());
        }

        @Override
        public @Nullable McpSyncTool find(McpRequestContext context, String name) {
            return tools.stream()
                    .filter(tool -> tool.definition().name().equals(name))
                    .findFirst()
                    .orElse(null);
        }
    }
}
