package dev.latchkey.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import java.util.Locale;
import java.util.Optional;

/** Reads the ACL of an {@code X-GSA-Doc-Controls} header, whole or not at all: a skipped entry could be a deny. */
final class AclJson {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private enum Effect {
        PERMIT,
        DENY
    }

    private enum CaseRule {
        EVERYTHING_CASE_SENSITIVE,
        EVERYTHING_CASE_INSENSITIVE
    }

    private AclJson() {}

    static Acl parse(String json) {
        JsonNode root = read(json);
        JsonNode entries = root.path("entries");
        if (!root.isObject() || !(entries.isArray() || entries.isMissingNode())) {
            throw new IllegalArgumentException("the ACL is not an object with a list of entries");
        }
        Acl.Builder acl = Acl.builder();
        for (JsonNode entry : entries) {
            Effect effect = choice(entry, "access", Effect.class).orElseThrow(() -> missing("access"));
            if (text(entry, "name").filter(String::isBlank).isPresent()) {
                continue;
            }
            if (effect == Effect.PERMIT) {
                acl.permit(principal(entry));
            } else {
                acl.deny(principal(entry));
            }
        }
        text(root, "inherit_from").ifPresent(acl::inheritFrom);
        choice(root, "inheritance_type", Inheritance.class).ifPresent(acl::inheritance);
        return acl.build();
    }

    private static JsonNode read(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the ACL is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static Principal principal(JsonNode entry) {
        CaseRule caseRule =
                choice(entry, "case_sensitivity_type", CaseRule.class).orElse(CaseRule.EVERYTHING_CASE_SENSITIVE);
        return new Principal(
                choice(entry, "scope", Principal.Scope.class).orElseThrow(() -> missing("scope")),
                text(entry, "name").orElseThrow(() -> missing("name")),
                text(entry, "namespace").orElse(Principal.DEFAULT_NAMESPACE),
                caseRule == CaseRule.EVERYTHING_CASE_SENSITIVE,
                true);
    }

    private static <T extends Enum<T>> Optional<T> choice(JsonNode object, String key, Class<T> choices) {
        return text(object, key).map(value -> {
            try {
                return Enum.valueOf(choices, value.toUpperCase(Locale.ROOT).replace('-', '_'));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("the ACL has the unknown " + key + " \"" + value + '"', e);
            }
        });
    }

    private static Optional<String> text(JsonNode object, String key) {
        JsonNode value = object.path(key);
        if (!value.isTextual() && !value.isMissingNode() && !value.isNull()) {
            throw new IllegalArgumentException("the ACL's " + key + " is not text");
        }
        return Optional.ofNullable(value.textValue());
    }

    private static IllegalArgumentException missing(String key) {
        return new IllegalArgumentException("an entry of the ACL has no " + key);
    }
}
