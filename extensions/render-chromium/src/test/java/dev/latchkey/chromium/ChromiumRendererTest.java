package dev.latchkey.chromium;

import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.latchkey.extract.RawContent;
import dev.latchkey.render.Renderer;
import dev.latchkey.render.Resources;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no browser. The tests with the real one are in {@code quality/servers}. */
class ChromiumRendererTest {
    private static final Renderer.Page PAGE = new Renderer.Page(
            Url.of("http://127.0.0.1/"), RawContent.of("", "text/html", new byte[0]), "text/html", "latchkey");
    private static final Resources NONE = (method, url, maxBytes) -> new Resources.Blocked();

    @TempDir
    Path folder;

    @Test
    void aMissingBrowserIsReportedAtOnce() {
        Path missing = folder.resolve("chromium");

        assertThatIllegalStateException()
                .isThrownBy(ChromiumRenderer.builder().executable(missing)::build)
                .withMessage("Rendering needs Chromium, and there is no program at " + missing);
    }

    @Test
    void aBrowserThatDoesNotStartIsQuoted() throws IOException {
        try (Renderer renderer = rendererOf("echo 'FATAL: No usable sandbox' >&2; echo 'a stack frame' >&2")) {
            assertThatIOException()
                    .isThrownBy(() -> renderer.render(PAGE, NONE))
                    .withMessageEndingWith("does not start: FATAL: No usable sandbox");
        }
    }

    @Test
    void aClosedRendererStartsNoBrowser() throws IOException {
        Renderer renderer = rendererOf("exit 1");
        renderer.close();

        assertThatIOException().isThrownBy(() -> renderer.render(PAGE, NONE)).withMessage("the renderer is closed");
    }

    @Test
    void aLimitOfZeroIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ChromiumRenderer.builder().timeout(Duration.ZERO))
                .withMessage("The setting timeout must be more than 0");
    }

    private Renderer rendererOf(String script) throws IOException {
        Path program = Files.writeString(folder.resolve("a browser"), "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        return ChromiumRenderer.builder().executable(program).build();
    }
}
