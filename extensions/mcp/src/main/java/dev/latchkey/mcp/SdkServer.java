package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import java.util.Map;
import java.util.Objects;

/** One of the SDK's two servers, each of which speaks some versions of the protocol. This holds what both are set up with. */
abstract class SdkServer {
    static final String NAME = "latchkey";
    static final String VERSION =
            Objects.requireNonNullElse(SdkServer.class.getPackage().getImplementationVersion(), "unknown");

    /** Accepts everything. A {@link Tool} checks its own arguments, and says more plainly what is wrong with them. */
    static final JsonSchemaValidator LEFT_TO_TOOLS =
            (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("");

    private static final String CALLER = Identity.class.getName();

    abstract JSONRPCResponse answer(JSONRPCRequest request, Identity caller);

    /** The SDK carries a transport's context to the tool beside the message, so no client can write to it. */
    static McpTransportContext contextOf(Identity caller) {
        return McpTransportContext.create(Map.of(CALLER, caller));
    }

    static Identity callerIn(McpTransportContext context) {
        return (Identity) Objects.requireNonNull(context.get(CALLER));
    }
}
