package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.serve.JsonService.Response;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpHttp.Headers;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import io.modelcontextprotocol.modern.server.transport.McpHeaderDecoder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One exchange of MCP's Streamable HTTP, without sessions or event streams. The SDK's own transports need a servlet container. */
final class HttpTransport {
    private final Protocol protocol;
    private final WebRequest http;

    HttpTransport(Protocol protocol, WebRequest http) {
        this.protocol = protocol;
        this.http = http;
    }

    Response answer(String message, Identity caller) throws IOException {
        try {
            Optional<JSONRPCRequest> request = Protocol.requestIn(message);
            return request.isPresent() ? answer(request.get(), caller) : new Response(202, "");
        } catch (BadMessageException e) {
            return responseOf(400, e.response());
        }
    }

    private Response answer(JSONRPCRequest request, Identity caller) throws BadMessageException, IOException {
        Optional<String> modernVersion = ModernServer.versionOf(request);
        if (modernVersion.isEmpty()) {
            requireAgreedVersion(request);
            return responseOf(200, protocol.answer(request, caller));
        }
        requireHeader(Headers.MCP_PROTOCOL_VERSION, modernVersion.get(), request);
        requireHeader(Headers.MCP_METHOD, request.method(), request);
        if (request.method().equals("tools/call")
                && request.params() instanceof Map<?, ?> params
                && params.get("name") instanceof String tool) {
            requireHeader(Headers.MCP_NAME, tool, request);
        }
        JSONRPCResponse response = protocol.answer(request, caller);
        return responseOf(modernStatusOf(response), response);
    }

    /** After the handshake, a client may name only a version that it can have agreed on there. */
    private void requireAgreedVersion(JSONRPCRequest request) throws BadMessageException {
        if (!request.method().equals("initialize")
                && !HandshakeServer.VERSIONS.containsAll(http.headers(Headers.MCP_PROTOCOL_VERSION))) {
            throw new BadMessageException(
                    request.id(),
                    ErrorCodes.INVALID_REQUEST,
                    "A request with no version in its _meta must be of " + String.join(", ", HandshakeServer.VERSIONS));
        }
    }

    /** A gateway may route or permit a request by these headers, so they must say what its body says. */
    private void requireHeader(String name, String expected, JSONRPCRequest request) throws BadMessageException {
        List<String> values = http.headers(name);
        if (values.size() != 1 || !expected.equals(McpHeaderDecoder.decodeValue(values.get(0)))) {
            throw new BadMessageException(
                    request.id(), ErrorCodes.HEADER_MISMATCH, "The header " + name + " must repeat what the body says");
        }
    }

    private static int modernStatusOf(JSONRPCResponse response) {
        JSONRPCResponse.JSONRPCError error = response.error();
        if (error == null) {
            return 200;
        }
        return switch (error.code()) {
            case ErrorCodes.METHOD_NOT_FOUND -> 404;
            case ErrorCodes.INTERNAL_ERROR -> 200;
            default -> 400;
        };
    }

    private static Response responseOf(int status, JSONRPCResponse response) throws IOException {
        return new Response(status, Json.MAPPER.writeValueAsString(response));
    }
}
