package dev.latchkey.embed;

import java.io.IOException;
import java.util.List;

/**
 * A model that turns texts into vectors, which are the nearer the more alike the texts are in meaning. It is given the text of secure
 * documents too, unless {@link EmbeddingOptions} say otherwise.
 *
 * <p>One background thread embeds passages while others embed queries, so it must be thread-safe. All its vectors have the same
 * dimensions, at most 4,096, and any length. It stays the host's to close.
 */
public interface Embedder {
    /** Stands for the model and its settings. Under a new name, everything is embedded again. */
    String name();

    /**
     * A vector for each passage, in order.
     *
     * @throws IOException to be tried again later, as after any other exception
     */
    List<float[]> embed(List<String> passages) throws IOException;

    /**
     * The vector for what someone has asked. Some models want a prefix for that.
     *
     * @throws IOException to have this search go by words alone, as after any other exception
     */
    default float[] embedQuery(String query) throws IOException {
        return embed(List.of(query)).get(0);
    }
}
