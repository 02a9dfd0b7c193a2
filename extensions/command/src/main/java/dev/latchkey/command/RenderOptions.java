package dev.latchkey.command;

import dev.latchkey.chromium.ChromiumRenderer;
import dev.latchkey.render.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that have pages read after their scripts have run. */
final class RenderOptions {
    @Option(
            names = "--render",
            paramLabel = "PATTERN",
            description = "Runs the scripts of pages that match, in Chromium. Default: the last patterns given.")
    String[] patterns = {};

    @Option(names = "--chromium", paramLabel = "FILE", description = "The browser, if it is not on the PATH.")
    @Nullable
    Path chromium;

    /** Hands a renderer and its patterns to a builder, if any page is to be rendered. */
    void applyTo(BiConsumer<Renderer, String[]> builder, RememberedScope remembered) throws IOException {
        String[] rendered = remembered.rendered(patterns);
        if (rendered.length > 0) {
            ChromiumRenderer.Builder renderer = ChromiumRenderer.builder();
            if (chromium != null) {
                renderer.executable(chromium);
            }
            builder.accept(renderer.build(), rendered);
        }
    }
}
