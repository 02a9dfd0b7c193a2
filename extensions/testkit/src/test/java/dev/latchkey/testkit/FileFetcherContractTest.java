package dev.latchkey.testkit;

import dev.latchkey.access.Access;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.file.FileFetcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class FileFetcherContractTest implements FetcherContract {
    @TempDir
    Path home;

    @Override
    public Source newSource() throws IOException {
        Path folder = Files.createDirectory(home.resolve("mounted"));
        return new Source() {
            @Override
            public Fetcher fetcher() {
                return FileFetcher.below(folder).access(Access.PUBLIC);
            }

            @Override
            public String put(String name, String text) throws IOException {
                return Files.writeString(folder.resolve(name), text).toUri().toString();
            }

            @Override
            public void delete(String name) throws IOException {
                Files.delete(folder.resolve(name));
            }

            @Override
            public void breakDown() throws IOException {
                Files.move(folder, home.resolve("unmounted"));
            }
        };
    }
}
