package dev.latchkey.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Reads the ACL of an {@code X-GSA-Doc-Controls} header, whole or not at all: a skipped entry could be a deny. It builds no tree, which
 * would take many times the memory of a long ACL's text.
 */
final class AclJson {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String ENTRIES = "entries";
    private static final Set<String> OF_ACL = Set.of("inherit_from", "inheritance_type");
    private static final Set<String> OF_ENTRY = Set.of("access", "scope", "name", "namespace", "case_sensitivity_type");
    private static final int MAX_QUOTED = 100;

    private enum Effect {
        PERMIT,
        DENY
    }

    private enum CaseRule {
        EVERYTHING_CASE_SENSITIVE,
        EVERYTHING_CASE_INSENSITIVE
    }

    private final JsonParser parser;
    private final int maxEntries;
    private final Acl.Builder acl = Acl.builder();

    private AclJson(JsonParser parser, int maxEntries) {
        this.parser = parser;
        this.maxEntries = maxEntries;
    }

    static Acl parse(String json, Limits limits) {
        try (JsonParser parser = JSON.createParser(json)) {
            return new AclJson(parser, limits.aclPrincipals()).read();
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("the ACL is not JSON: " + e.getOriginalMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Acl read() throws IOException {
        requireForm(parser.nextToken() == JsonToken.START_OBJECT);
        Map<String, Optional<String>> root = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (key.equals(ENTRIES)) {
                putOnce(root, key, Optional.empty());
                readEntries();
            } else {
                readValue(key, OF_ACL, root);
            }
        }
        if (parser.nextToken() != null) {
            throw new IllegalArgumentException("the ACL is not JSON: something follows its end");
        }
        text(root, "inherit_from").ifPresent(acl::inheritFrom);
        choice(root, "inheritance_type", Inheritance.class).ifPresent(acl::inheritance);
        return acl.build();
    }

    private void readEntries() throws IOException {
        requireForm(parser.nextToken() == JsonToken.START_ARRAY);
        for (int count = 0; parser.nextToken() != JsonToken.END_ARRAY; count++) {
            requireForm(parser.currentToken() == JsonToken.START_OBJECT);
            if (count == maxEntries) {
                throw new IllegalArgumentException(
                        "the ACL has more entries than the limit aclPrincipals of " + maxEntries);
            }
            Map<String, Optional<String>> entry = new HashMap<>();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                readValue(key, OF_ENTRY, entry);
            }
            add(entry);
        }
    }

    private void readValue(String key, Set<String> known, Map<String, Optional<String>> object) throws IOException {
        JsonToken value = parser.nextToken();
        if (!known.contains(key)) {
            parser.skipChildren();
        } else if (value == JsonToken.VALUE_STRING || value == JsonToken.VALUE_NULL) {
            putOnce(object, key, Optional.ofNullable(parser.getValueAsString()));
        } else {
            throw new IllegalArgumentException("the ACL's " + key + " is not text");
        }
    }

    private void add(Map<String, Optional<String>> entry) {
        Effect effect = choice(entry, "access", Effect.class).orElseThrow(() -> missing("access"));
        if (text(entry, "name").filter(String::isBlank).isPresent()) {
            return;
        }
        if (effect == Effect.PERMIT) {
            acl.permit(principal(entry));
        } else {
            acl.deny(principal(entry));
        }
    }

    private static Principal principal(Map<String, Optional<String>> entry) {
        CaseRule caseRule =
                choice(entry, "case_sensitivity_type", CaseRule.class).orElse(CaseRule.EVERYTHING_CASE_SENSITIVE);
        return new Principal(
                choice(entry, "scope", Principal.Scope.class).orElseThrow(() -> missing("scope")),
                text(entry, "name").orElseThrow(() -> missing("name")),
                text(entry, "namespace").orElse(Principal.DEFAULT_NAMESPACE),
                caseRule == CaseRule.EVERYTHING_CASE_SENSITIVE,
                true);
    }

    private static <T extends Enum<T>> Optional<T> choice(
            Map<String, Optional<String>> object, String key, Class<T> choices) {
        return text(object, key).map(value -> {
            try {
                return Enum.valueOf(choices, value.toUpperCase(Locale.ROOT).replace('-', '_'));
            } catch (IllegalArgumentException e) {
                String quoted = value.substring(0, Math.min(value.length(), MAX_QUOTED));
                throw new IllegalArgumentException("the ACL has the unknown " + key + " \"" + quoted + '"', e);
            }
        });
    }

    private static Optional<String> text(Map<String, Optional<String>> object, String key) {
        return object.getOrDefault(key, Optional.empty());
    }

    private static void putOnce(Map<String, Optional<String>> object, String key, Optional<String> value) {
        if (object.put(key, value) != null) {
            throw new IllegalArgumentException("the ACL gives its " + key + " twice");
        }
    }

    private static void requireForm(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException("the ACL is not an object with a list of entries");
        }
    }

    private static IllegalArgumentException missing(String key) {
        return new IllegalArgumentException("an entry of the ACL has no " + key);
    }
}
