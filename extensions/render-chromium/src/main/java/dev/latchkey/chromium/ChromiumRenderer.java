package dev.latchkey.chromium;

import dev.latchkey.render.RenderException;
import dev.latchkey.render.Renderer;
import dev.latchkey.render.Resources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Renders pages in an installed Chromium or Chrome, on a system that has {@code /bin/sh}. A browser starts when a page first needs
 * it, and renders one page at a time. So a page that hangs or crashes takes no other with it.
 */
public final class ChromiumRenderer implements Renderer {
    private final BrowserPool browsers;
    private final PageLimits limits;

    private ChromiumRenderer(BrowserPool browsers, PageLimits limits) {
        this.browsers = browsers;
        this.limits = limits;
    }

    /**
     * A renderer with the default limits, and the browser that is on the {@code PATH}.
     *
     * @throws IllegalStateException if there is none
     */
    public static ChromiumRenderer create() {
        return builder().build();
    }

    /** A builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public Result render(Page page, Resources resources) throws RenderException, IOException, InterruptedException {
        return browsers.use(devTools -> new Tab(devTools, page, resources, limits).render());
    }

    /** Ends the browsers, and deletes their folders. */
    @Override
    public void close() {
        browsers.close();
    }

    /** Sets up a renderer. */
    public static final class Builder {
        private static final List<String> PROGRAM_NAMES = List.of("chromium", "chromium-browser", "google-chrome");

        private Optional<Path> executable = Optional.empty();
        private int browsers = 2;
        private Duration timeout = Duration.ofSeconds(30);
        private Duration timerBudget = Duration.ofSeconds(5);
        private int maxRequests = 300;
        private long maxBytes = 32L << 20;

        private Builder() {}

        /** Names the browser's program. By default it is {@code chromium}, {@code chromium-browser} or {@code google-chrome}. */
        public Builder executable(Path executable) {
            this.executable = Optional.of(executable.toAbsolutePath());
            return this;
        }

        /** Sets the most browsers, and so the most pages that are rendered at once; 2 by default. */
        public Builder browsers(int browsers) {
            requirePositive(browsers, "browsers");
            this.browsers = browsers;
            return this;
        }

        /** Sets how long the browser may work on a page; 30 seconds by default. Waiting for the page's server does not count. */
        public Builder timeout(Duration timeout) {
            requirePositive(timeout.toMillis(), "timeout");
            this.timeout = timeout;
            return this;
        }

        /** Sets how far a page's timers are run before it is read; 5 seconds by default. Its clock jumps, so nobody waits that long. */
        public Builder timerBudget(Duration timerBudget) {
            requirePositive(timerBudget.toMillis(), "timerBudget");
            this.timerBudget = timerBudget;
            return this;
        }

        /** Sets the most requests of a page for scripts, styles and data; 300 by default. */
        public Builder maxRequests(int maxRequests) {
            requirePositive(maxRequests, "maxRequests");
            this.maxRequests = maxRequests;
            return this;
        }

        /** Sets the most bytes that a page may load, itself included; 32 MB by default. */
        public Builder maxBytes(long maxBytes) {
            requirePositive(maxBytes, "maxBytes");
            this.maxBytes = maxBytes;
            return this;
        }

        /**
         * The renderer, which has started nothing yet.
         *
         * @throws IllegalStateException if the browser is not installed
         */
        public ChromiumRenderer build() {
            Path program = executable
                    .or(Builder::findOnPath)
                    .orElseThrow(() -> new IllegalStateException("Rendering needs Chromium, and none of "
                            + String.join(", ", PROGRAM_NAMES) + " is on the PATH."
                            + " Install it (on Debian: apt install chromium), or name its executable"));
            if (!isProgram(program)) {
                throw new IllegalStateException("Rendering needs Chromium, and there is no program at " + program);
            }
            return new ChromiumRenderer(
                    new BrowserPool(program, browsers), new PageLimits(timeout, timerBudget, maxRequests, maxBytes));
        }

        private static Optional<Path> findOnPath() {
            String[] folders =
                    Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1);
            return PROGRAM_NAMES.stream()
                    .flatMap(name -> Arrays.stream(folders).map(folder -> Path.of(folder, name)))
                    .filter(path -> path.isAbsolute() && isProgram(path))
                    .findFirst();
        }

        private static boolean isProgram(Path path) {
            return Files.isRegularFile(path) && Files.isExecutable(path);
        }

        private static void requirePositive(long value, String name) {
            if (value <= 0) {
                throw new IllegalArgumentException("The setting " + name + " must be more than 0");
            }
        }
    }
}
