package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Every source's definitions of the groups whose names differ only in case. They share a record so that one spelling replaces
 * another, and a definition moves to its source, in one step: an index that lacked the group for a moment would lift its denies.
 */
record GroupRecord(List<Definition> definitions) {
    static final GroupRecord BLANK = new GroupRecord(List.of());

    /** What {@link #of} reads. */
    static final List<String> FIELDS = List.of(Fields.DEFINITIONS, Format1.GROUP_FIELD);

    private static final String GROUP = "group";
    private static final String TOKEN = "fencingToken";

    /**
     * What one source says of one spelling.
     *
     * @param members the hashes of their keys; none if the source has withdrawn the group
     * @param token the highest fencing token that was written to it
     */
    record Definition(StoredGroup group, List<String> members, long token) {
        Definition withdrawn() {
            return new Definition(group, List.of(), token);
        }

        boolean isOf(Source source, Principal spelling) {
            return group.source().equals(source) && keyOf(group.group()).equals(keyOf(spelling));
        }

        /** Among one source's groups, a name that ignores case replaces all its spellings, and any spelling replaces it. */
        boolean isReplacedBy(StoredGroup next) {
            boolean eitherIgnoresCase =
                    !group.group().caseSensitive() || !next.group().caseSensitive();
            return isOf(next.source(), eitherIgnoresCase ? group.group() : next.group());
        }

        private static String keyOf(Principal group) {
            return MatchKeys.ofEntry(group).get(0);
        }
    }

    /** Leaves out the definitions that have neither members nor a token to remember. */
    GroupRecord {
        definitions = definitions.stream()
                .filter(definition -> !definition.members().isEmpty() || definition.token() != FencingToken.NEVER)
                .toList();
    }

    static GroupRecord of(JsonNode fields) throws IOException {
        if (!fields.has(Fields.DEFINITIONS)) {
            return Format1.groupRecord(fields);
        }
        List<Definition> definitions = new ArrayList<>();
        for (JsonNode definition : fields.path(Fields.DEFINITIONS)) {
            definitions.add(new Definition(
                    GroupTerms.decode(definition.path(GROUP).asText()),
                    Json.texts(definition.path(Fields.MEMBERS)),
                    definition.path(TOKEN).asLong()));
        }
        return new GroupRecord(definitions);
    }

    static GroupRecord of(Optional<Records.Found> found) throws IOException {
        return found.isPresent() ? of(found.get().fields()) : BLANK;
    }

    /** The fencing tokens that it remembers. */
    Stream<Long> tokens() {
        return definitions.stream().map(Definition::token).filter(token -> token != FencingToken.NEVER);
    }

    ObjectNode fields() throws IOException {
        ObjectNode fields = Json.object();
        for (Definition definition : definitions) {
            String term = GroupTerms.encode(definition.group());
            fields.withArrayProperty(Fields.DEFINITIONS)
                    .addObject()
                    .put(GROUP, term)
                    .put(TOKEN, definition.token())
                    .putPOJO(Fields.MEMBERS, definition.members());
            if (!definition.members().isEmpty()) {
                fields.withArrayProperty(Fields.GROUPS).add(term);
                definition.members().forEach(fields.withArrayProperty(Fields.MEMBERS)::add);
            }
        }
        return fields;
    }

    /** A name that ignores case and arrives after a later spelling still withdraws the earlier spellings, but gets no members. */
    GroupRecord put(StoredGroup group, List<String> members, FencingToken token) {
        Source source = group.source();
        long remembered = tokenOf(source, group.group());
        if (token.isBefore(remembered)
                || token.isBefore(tokenOf(source, group.group().ignoringCase()))) {
            return this;
        }
        List<Definition> next = new ArrayList<>(definitions);
        next.removeIf(old -> old.isOf(source, group.group()));
        boolean overtaken = next.stream().anyMatch(old -> old.isReplacedBy(group) && token.isBefore(old.token()));
        next.replaceAll(old -> old.isReplacedBy(group) && !token.isBefore(old.token()) ? old.withdrawn() : old);
        next.add(new Definition(group, overtaken ? List.of() : members, token.raise(remembered)));
        return new GroupRecord(next);
    }

    /** Hands the host's definition of a spelling to a source. If that source has written one since, its own stands. */
    GroupRecord attribute(StoredGroup group) {
        Optional<Definition> hosts = find(Source.HOST, group.group());
        if (hosts.isEmpty() || hosts.get().members().isEmpty()) {
            return this;
        }
        List<Definition> next = new ArrayList<>(definitions);
        next.remove(hosts.get());
        if (next.stream().noneMatch(own -> own.isReplacedBy(group))) {
            next.add(new Definition(group, hosts.get().members(), hosts.get().token()));
        }
        return new GroupRecord(next);
    }

    private long tokenOf(Source source, Principal spelling) {
        return find(source, spelling).map(Definition::token).orElse(FencingToken.NEVER);
    }

    private Optional<Definition> find(Source source, Principal spelling) {
        return definitions.stream()
                .filter(definition -> definition.isOf(source, spelling))
                .findFirst();
    }
}
