package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Reads a client's messages, and hands each request to the server for its version of the protocol. */
final class Protocol {
    private final SdkServer modern;
    private final SdkServer handshake;

    Protocol(List<Tool> tools) {
        this.modern = new ModernServer(tools);
        this.handshake = new HandshakeServer(tools);
    }

    /** Empty for a message that wants no answer. A notification can be dropped, since there is no state for it to change. */
    static Optional<JSONRPCRequest> requestIn(String message) throws BadMessageException {
        try {
            return JsonRpc.deserializeMessage(Json.MAPPER, message) instanceof JSONRPCRequest request
                    ? Optional.of(request)
                    : Optional.empty();
        } catch (IOException e) {
            throw new BadMessageException(null, ErrorCodes.PARSE_ERROR, "The message is not JSON");
        } catch (JsonRpc.InvalidMessageException e) {
            throw new BadMessageException(e.id(), ErrorCodes.INVALID_REQUEST, "The message is not a JSON-RPC request");
        }
    }

    JSONRPCResponse answer(JSONRPCRequest request, Identity caller) {
        SdkServer server = ModernServer.versionOf(request).isPresent() ? modern : handshake;
        return server.answer(request, caller);
    }
}
