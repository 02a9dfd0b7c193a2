package dev.latchkey.node;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.NullMarked;
import org.opensearch.common.settings.Settings;
import org.opensearch.env.Environment;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.node.NodeValidationException;
import org.opensearch.painless.PainlessPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.transport.Netty4Plugin;

/** A node on 127.0.0.1, with no modules but HTTP, Painless and k-NN. Each argument is a setting, as {@code name=value}. */
@NullMarked
public final class LoopbackNode extends Node {
    private LoopbackNode(Environment environment) throws ClassNotFoundException {
        super(environment, List.of(Netty4Plugin.class, PainlessPlugin.class, knnPlugin()), true);
    }

    /** It is no Maven dependency, so the compiler does not see it. */
    private static Class<? extends Plugin> knnPlugin() throws ClassNotFoundException {
        return Class.forName("org.opensearch.knn.plugin.KNNPlugin").asSubclass(Plugin.class);
    }

    public static void main(String[] arguments) throws IOException, ClassNotFoundException, NodeValidationException {
        Settings.Builder given = Settings.builder();
        for (String argument : arguments) {
            String[] nameAndValue = argument.split("=", 2);
            given.put(nameAndValue[0], nameAndValue[1]);
        }
        Settings settings = given.put("network.host", "127.0.0.1")
                .put("cluster.routing.allocation.disk.threshold_enabled", false)
                .put("indices.breaker.total.use_real_memory", false)
                .build();
        new LoopbackNode(InternalSettingsPreparer.prepareEnvironment(settings, Map.of(), null, () -> "loopback"))
                .start();
        // The input ends with the process that started this one, however that ends.
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }
}
