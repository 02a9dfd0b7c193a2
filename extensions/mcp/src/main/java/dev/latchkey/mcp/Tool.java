package dev.latchkey.mcp;

import dev.latchkey.access.Identity;
import dev.latchkey.limits.LimitExceededException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something that a model can call, whichever version of the protocol its client speaks. */
abstract class Tool {
    /** What every tool that finds things tells a model about its two warnings. */
    static final String WARNINGS = " If \"partial\" is true, a permission check failed or timed out, so results may be"
            + " missing. If \"degraded\" is true, a ranking model failed, so results may be worse than usual.";

    private static final Logger LOG = LoggerFactory.getLogger(McpService.class);

    /**
     * What came of a call.
     *
     * @param text the result as JSON, or what went wrong
     * @param fields the result for clients that read structured content; empty after an error
     */
    record Outcome(String text, Optional<Map<String, Object>> fields) {
        static Outcome error(String message) {
            return new Outcome(message, Optional.empty());
        }

        boolean isError() {
            return fields.isEmpty();
        }
    }

    private final String name;
    private final String description;
    private final List<Parameter> parameters;

    Tool(String name, String description, Parameter... parameters) {
        this.name = name;
        this.description = description;
        this.parameters = List.of(parameters);
    }

    /**
     * Does the tool's work.
     *
     * @throws BadCallException if the caller is at fault
     */
    abstract Record run(Map<String, Object> arguments, Identity caller);

    final String name() {
        return name;
    }

    final String description() {
        return description;
    }

    final Map<String, Object> inputSchema() {
        Map<String, Object> properties = new LinkedHashMap<>();
        parameters.forEach(parameter -> properties.put(parameter.name(), parameter.schema()));
        List<String> required = parameters.stream()
                .filter(Parameter::required)
                .map(Parameter::name)
                .toList();
        return Map.of("type", "object", "properties", properties, "required", required, "additionalProperties", false);
    }

    /** The cause of an unexpected failure goes to the log alone, since it may name what the caller must not see. */
    final Outcome call(@Nullable Map<String, Object> arguments, Identity caller) {
        Map<String, Object> given = Objects.requireNonNullElse(arguments, Map.of());
        try {
            refuseUnknown(given);
            Record result = run(given, caller);
            return new Outcome(Json.MAPPER.writeValueAsString(result), Optional.of(Json.MAPPER.fieldsOf(result)));
        } catch (BadCallException | LimitExceededException e) {
            return Outcome.error(String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            LOG.error("The tool {} failed", name, e);
            return Outcome.error("The tool failed. The server's log says why");
        }
    }

    /** To ignore an argument such as {@code user} would let a model believe that it had an effect. */
    private void refuseUnknown(Map<String, Object> arguments) {
        List<String> known = parameters.stream().map(Parameter::name).toList();
        for (String given : arguments.keySet()) {
            if (!known.contains(given)) {
                throw new BadCallException(
                        "There is no argument \"" + given + "\". This tool takes " + String.join(", ", known));
            }
        }
    }
}
