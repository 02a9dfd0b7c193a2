package dev.latchkey.opensearch;

import dev.latchkey.access.MatchKeys;
import dev.latchkey.access.Principal;
import dev.latchkey.index.AccessRef;
import dev.latchkey.lucene.spi.Sha256;
import dev.latchkey.url.Url;
import java.util.Base64;
import java.util.Map;
import org.apache.lucene.util.BytesRef;

/** The name of a record. Its first letter tells the kind, and the rest is mostly a hash, since an id has at most 512 bytes. */
record Key(String id) {
    /** Stands for every group, and routes all of them to one shard, which takes a request's items in their order. */
    static final Key GROUPS = new Key("groups");

    static final Key VECTOR_MODEL = new Key("model");

    static Key of(Url url) {
        return new Key('u' + hashOf(url.toString()));
    }

    /** All sources and all spellings of a group's name share a record. */
    static Key of(Principal group) {
        return new Key('g' + hashOf(MatchKeys.ofEntry(group.ignoringCase()).get(0)));
    }

    static Key ofNode(AccessRef reference) {
        return new Key('n' + reference.id());
    }

    static Key ofEpoch(IndexLabel label) {
        return new Key('e' + label.id());
    }

    static String hashOf(String text) {
        return hashOf(new BytesRef(text));
    }

    static String hashOf(BytesRef bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Sha256.of(bytes).bytes);
    }

    boolean isGroup() {
        return id.charAt(0) == 'g';
    }

    boolean isUrl() {
        return id.charAt(0) == 'u';
    }

    boolean isNode() {
        return id.charAt(0) == 'n';
    }

    /** What refers to a node. */
    AccessRef reference() {
        return new AccessRef(id.substring(1));
    }

    /** The members by which a request for several records names this one. */
    Map<String, Object> coordinates() {
        return isGroup() ? Map.of("_id", id, "routing", GROUPS.id()) : Map.of("_id", id);
    }
}
