package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Debian's manuals of PostgreSQL, the JDK and Apache httpd, in folders that system properties name. */
enum RealSite {
    POSTGRESQL("site.postgresql"),
    JDK("site.jdk"),
    APACHE("site.apache");

    /** Only redirects to the JDK's home page, and no page links to it. */
    private static final String UNLINKED = "/overview-summary.html";

    private final String property;

    RealSite(String property) {
        this.property = property;
    }

    Path root() {
        assertThat(System.getProperty(property))
                .as("the system property %s, which names the site's folder", property)
                .isNotNull();
        return Path.of(System.getProperty(property));
    }

    List<String> pages() throws IOException {
        Path root = root();
        try (Stream<Path> files = Files.walk(root)) {
            List<String> pages = files.map(file -> "/" + root.relativize(file))
                    .filter(path -> path.endsWith(".html") && !path.equals(UNLINKED))
                    .sorted()
                    .toList();
            assertThat(pages).hasSizeGreaterThan(1_000);
            return pages;
        }
    }
}
