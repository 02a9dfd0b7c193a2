package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;

/** A request, or one item of it, that did not succeed. */
final class ServerFailure extends IOException {
    private static final int MAX_REASON = 300;

    private static final int TOO_LARGE = 413;
    private static final int NO_STATUS = 0;

    /** The errors for a record that the server cannot index. Any other is about the index, the account or the cluster. */
    private static final Set<String> OF_CONTENT =
            Set.of("mapper_parsing_exception", "mapper_exception", "illegal_argument_exception");

    private final int status;
    private final String type;

    /** The types of the error and of all its causes, at any depth and on any shard. */
    private final List<String> allTypes;

    private final boolean mayPass;

    private ServerFailure(String message, boolean mayPass) {
        this(message, NO_STATUS, MissingNode.getInstance(), mayPass);
    }

    private ServerFailure(String message, int status, JsonNode error, boolean mayPass) {
        this(message, status, error.path("type").asText(), error.findValuesAsText("type"), mayPass);
    }

    private ServerFailure(String message, int status, String type, List<String> allTypes, boolean mayPass) {
        super(message);
        this.status = status;
        this.type = type;
        this.allTypes = allTypes;
        this.mayPass = mayPass;
    }

    static ServerFailure passing(String message) {
        return new ServerFailure(message, true);
    }

    static ServerFailure ofConnection(Throwable failure) {
        boolean distrusted = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(
                        cause -> cause instanceof CertificateException || cause instanceof SSLPeerUnverifiedException);
        String problem = distrusted ? "OpenSearch's certificate is not trusted: " : "OpenSearch does not answer: ";
        ServerFailure wrapped = new ServerFailure(problem + failure, !distrusted);
        wrapped.initCause(failure);
        return wrapped;
    }

    static ServerFailure ofReply(int status, byte[] reply) {
        if (status == 401) {
            return new ServerFailure("OpenSearch answers 401: the user or password is missing or wrong", false);
        }
        return of(status, errorIn(reply));
    }

    static ServerFailure of(int status, JsonNode error) {
        boolean mayPass = status == 408 || status == 429 || status >= 500;
        return new ServerFailure("OpenSearch answers " + status + describe(error), status, error, mayPass);
    }

    /** For an item of a read, which has no status. All but a few causes mean that its shard is away. */
    static ServerFailure ofRead(JsonNode error) {
        String type = error.path("type").asText();
        boolean lasts = Set.of("index_not_found_exception", "index_closed_exception", "security_exception")
                .contains(type);
        return new ServerFailure("OpenSearch cannot read a record" + describe(error), NO_STATUS, error, !lasts);
    }

    /** Whether the same request may well succeed later. */
    boolean mayPass() {
        return mayPass;
    }

    /** Whether a write was refused for what it holds. */
    boolean isOfContent() {
        return isOfTooLargeRequest() || (!mayPass && OF_CONTENT.contains(type));
    }

    boolean isOfTooLargeRequest() {
        return status == TOO_LARGE;
    }

    boolean is(String errorType) {
        return type.equals(errorType);
    }

    /** The server wraps these causes in errors whose types are those of any faulty query. */
    boolean isOfTooManyClauses() {
        return allTypes.contains("too_many_clauses") || allTypes.contains("too_many_nested_clauses");
    }

    /** Whether a request was refused because neither the server nor any of its plugins knows a setting. */
    boolean isOfUnknownSetting(String name) {
        return String.valueOf(getMessage()).contains("unknown setting [" + name + ']');
    }

    ServerFailure about(Object subject) {
        return new ServerFailure(getMessage() + ", for " + subject, status, type, allTypes, mayPass);
    }

    /** A reverse proxy's own errors are not JSON. */
    private static JsonNode errorIn(byte[] reply) {
        try {
            return Json.parse(reply).path("error");
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    /** The server quotes a value that it cannot index, and that may be a secure document's text. */
    private static String describe(JsonNode error) {
        JsonNode cause =
                error.path("root_cause").has(0) ? error.path("root_cause").get(0) : error;
        String reason = cause.path("reason").asText().replaceFirst("(?s) ?Preview of field's value.*", "");
        return cause.has("type")
                ? " (" + cause.path("type").asText() + ": " + reason.substring(0, Math.min(reason.length(), MAX_REASON))
                        + ')'
                : "";
    }
}
