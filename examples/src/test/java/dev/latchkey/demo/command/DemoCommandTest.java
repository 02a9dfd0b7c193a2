package dev.latchkey.demo.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.command.Latchkey;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the command in a JVM of its own, where it has to find the demo on its class path. */
class DemoCommandTest {
    private Process demo;

    @AfterEach
    void stop() throws InterruptedException {
        demo.toHandle().destroy();
        demo.waitFor();
    }

    @Test
    void showsEachPersonTheirOwnResults() throws Exception {
        String[] searches = run().split("\"parental leave\" as ", -1);

        assertThat(searches).hasSize(4);
        assertThat(searches[1])
                .contains("Staff handbook", "holidays.pdf", "request-form.docx")
                .doesNotContain("secure");
        assertThat(searches[2]).contains("Open HR cases [secure]").doesNotContain("Board");
        assertThat(searches[3]).contains("Board minutes [secure]").doesNotContain("HR cases");
    }

    @Test
    void servesUsersAndAnAdministrator() throws IOException {
        BufferedReader output = start("--serve", "--port", "0", "--feed-port", "0");
        String search = nextUrl(output, "Search:");
        String administrator = nextUrl(output, "Administrator:");
        Connection browser = Jsoup.newSession();

        assertThat(browser.newRequest(administrator).get().title()).startsWith("Test Center");
        assertThat(browser.newRequest(search + "?q=leave").get().text())
                .contains("Staff handbook", "Booking annual leave")
                .doesNotContain("Secure");
        assertThat(browser.newRequest(search + "login?next=/?q=leave")
                        .header("Sec-Fetch-Site", "same-origin")
                        .data("username", "ann", "password", "demo")
                        .post()
                        .text())
                .contains("Open HR cases", "a longer parental leave")
                .doesNotContain("Survey");
    }

    @Test
    void hasHelp() throws Exception {
        assertThat(run("--help")).startsWith("Usage: latchkey demo");
    }

    private String run(String... options) throws IOException, InterruptedException {
        String output = String.join("\n", start(options).lines().toList());
        assertThat(demo.waitFor()).as(output).isZero();
        return output;
    }

    private BufferedReader start(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Latchkey.class.getName(),
                "demo"));
        command.addAll(List.of(options));
        demo = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        return demo.inputReader(UTF_8);
    }

    private static String nextUrl(BufferedReader output, String label) {
        return output.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> line.split(" +", -1)[1])
                .findFirst()
                .orElseThrow();
    }
}
