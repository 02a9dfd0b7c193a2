package dev.latchkey.extract;

import dev.latchkey.limits.Limits;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A host application for tests: gives {@link FaultyParser} one order, and prints the outcome. */
public final class Host {
    private Host() {}

    public static void main(String[] arguments) throws InterruptedException {
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            System.out.println("read by "
                    + extractor.extract(FaultyParser.told(arguments[0])).text());
        } catch (ExtractionException e) {
            System.out.println((e.localFault().isPresent() ? "local fault: " : "") + e.getMessage());
        }
    }

    /** Runs the host in a class loader of its own, over the class path that a file lists. */
    public static final class Launcher {
        private Launcher() {}

        public static void main(String[] arguments) throws Exception {
            List<URL> urls = new ArrayList<>();
            for (String entry : Files.readAllLines(Path.of(arguments[0]))) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            try (URLClassLoader loader =
                    new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
                loader.loadClass(Host.class.getName())
                        .getMethod("main", String[].class)
                        .invoke(null, (Object) new String[] {"behave"});
            }
        }
    }
}
