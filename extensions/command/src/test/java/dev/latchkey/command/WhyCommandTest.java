package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.testkit.LoopbackSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WhyCommandTest {
    @TempDir
    Path folder;

    @Test
    void answersByThePatternsAndTheStateOfTheLastCrawl() throws IOException {
        Path data = folder.resolve("data");
        try (LoopbackSite site =
                new LoopbackSite().page("/", "apples <a href=gone>x</a>").status("/gone", 403)) {
            run("crawl", site.url("/"), "--exclude", "/private", "--data", data);

            JsonNode found = run("why", site.url("/"), "--query", "apples", "--data", data, "--json")
                    .json();
            assertThat(found.get("found").asBoolean()).isTrue();
            assertThat(found.get("steps").toString()).contains("hit number 1");
            assertThat(run("why", site.url("/private"), "--data", data).out())
                    .startsWith("Not found")
                    .contains("do-not-crawl");
            assertThat(run("why", site.url("/gone"), "--data", data).out()).contains("failed", "403");
        }
    }

    @Test
    void takesThePathThatWasCrawledWhichLeftOutItsOwnData() throws IOException {
        Path data = folder.resolve("my notes/data");
        Path note = Files.writeString(
                Files.createDirectory(folder.resolve("my notes")).resolve("a #1.txt"), "apples");

        assertThat(run("crawl", note.getParent(), "--data", data, "--json")
                        .json()
                        .get("indexed")
                        .asInt())
                .isEqualTo(1);

        assertThat(run("why", note, "--data", data).out()).contains("The index has file:");
        assertThat(run("crawl", "./nope", "--data", data).err()).contains("no file or folder ./nope");
    }
}
