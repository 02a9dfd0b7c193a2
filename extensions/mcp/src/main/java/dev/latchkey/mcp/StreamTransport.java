package dev.latchkey.mcp;

import static dev.latchkey.serve.JsonService.MAX_REQUEST_BYTES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Identity;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/**
 * MCP's transport over standard input and output. Each of the SDK's own speaks only some versions of the protocol. This one also answers
 * all that it has read before it ends.
 */
final class StreamTransport {
    private final Protocol protocol;
    private final InputStream in;
    private final OutputStream out;

    StreamTransport(Protocol protocol, InputStream in, OutputStream out) {
        this.protocol = protocol;
        this.in = new BufferedInputStream(in);
        this.out = out;
    }

    void serve(Identity user) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (readLineInto(line)) {
            Optional<JSONRPCResponse> response = answer(line, user);
            if (response.isPresent()) {
                out.write(Json.MAPPER.writeValueAsBytes(response.get()));
                out.write('\n');
                out.flush();
            }
        }
    }

    /** False at the end of the input. Of a line that is too long, it keeps one byte more than the limit. */
    private boolean readLineInto(ByteArrayOutputStream line) throws IOException {
        line.reset();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.size() > 0;
            }
            if (line.size() <= MAX_REQUEST_BYTES) {
                line.write(next);
            }
        }
        return true;
    }

    private Optional<JSONRPCResponse> answer(ByteArrayOutputStream line, Identity user) {
        try {
            String message = textOf(line);
            return message.isBlank()
                    ? Optional.empty()
                    : Protocol.requestIn(message).map(request -> protocol.answer(request, user));
        } catch (BadMessageException e) {
            return Optional.of(e.response());
        }
    }

    private static String textOf(ByteArrayOutputStream line) throws BadMessageException {
        if (line.size() > MAX_REQUEST_BYTES) {
            throw new BadMessageException(
                    null,
                    ErrorCodes.INVALID_REQUEST,
                    "The message is larger than the limit of " + MAX_REQUEST_BYTES + " bytes");
        }
        return line.toString(UTF_8);
    }
}
