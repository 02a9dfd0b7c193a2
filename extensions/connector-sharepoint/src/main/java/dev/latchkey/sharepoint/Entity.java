package dev.latchkey.sharepoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An object in a reply. A property that is needed and missing is an error, since any default for it might widen access. */
record Entity(JsonNode json) {
    String text(String name) throws UnreadableException {
        return require(name, JsonNode::isTextual).asText();
    }

    int number(String name) throws UnreadableException {
        return require(name, JsonNode::isInt).asInt();
    }

    boolean flag(String name) throws UnreadableException {
        return require(name, JsonNode::isBoolean).asBoolean();
    }

    UUID guid(String name) throws UnreadableException {
        return parsed(name, UUID::fromString);
    }

    /** OData writes a number of 64 bits as text. */
    long mask(String name) throws UnreadableException {
        return parsed(name, Long::parseLong);
    }

    Entity child(String name) throws UnreadableException {
        return new Entity(require(name, JsonNode::isObject));
    }

    /** The members, if this is a collection. */
    List<Entity> results() throws UnreadableException {
        List<Entity> members = new ArrayList<>();
        require("results", JsonNode::isArray).forEach(member -> members.add(new Entity(member)));
        return members;
    }

    boolean has(String name) {
        return json.hasNonNull(name);
    }

    /** A value as text; empty if there is none. */
    String textOrEmpty(String name) {
        return has(name) ? json.path(name).asText() : "";
    }

    /** This with the properties of another answer about the same thing. */
    Entity plus(Entity more) {
        ObjectNode both = JsonNodeFactory.instance.objectNode();
        Stream.of(more.json, json)
                .flatMap(JsonNode::propertyStream)
                .forEach(property -> both.set(property.getKey(), property.getValue()));
        return new Entity(both);
    }

    private <T> T parsed(String name, Function<String, T> parser) throws UnreadableException {
        try {
            return parser.apply(textOrEmpty(name));
        } catch (IllegalArgumentException e) {
            throw lacks(name);
        }
    }

    private JsonNode require(String name, Predicate<JsonNode> isOfItsType) throws UnreadableException {
        if (!isOfItsType.test(json.path(name))) {
            throw lacks(name);
        }
        return json.path(name);
    }

    private static UnreadableException lacks(String name) {
        return new UnreadableException("SharePoint's answer lacks a valid " + name);
    }
}
