package dev.latchkey.mcp;

import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import org.jspecify.annotations.Nullable;

/** A message is refused before it reaches the SDK. */
final class BadMessageException extends Exception {
    private final JSONRPCResponse response;

    /** The request's id is null if it cannot be read. The code is one of JSON-RPC's or MCP's. */
    BadMessageException(@Nullable Object id, int code, String reason) {
        super(reason, null, false, false);
        this.response = JSONRPCResponse.error(id, new JSONRPCResponse.JSONRPCError(code, reason));
    }

    /** What its sender is told. */
    JSONRPCResponse response() {
        return response;
    }
}
