package dev.latchkey.serve;

import static dev.latchkey.serve.Fed.MEMO;
import static dev.latchkey.serve.Fed.feed;
import static dev.latchkey.serve.Fed.fields;
import static dev.latchkey.serve.Fed.memo;
import static dev.latchkey.serve.Fed.record;
import static dev.latchkey.serve.Push.MULTIPART;
import static dev.latchkey.serve.Push.URL_ENCODED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.serve.Push.Answer;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the feed port refuses leaves nothing in the intake, and nothing on the disk. */
class BadPushTest {
    private static final int LIMIT = 100_000;

    @TempDir
    Path folder;

    @RegisterExtension
    Served served = new Served();

    ApplianceServer server;

    @BeforeEach
    void start() throws IOException {
        server = Fed.start(
                served,
                folder,
                builder -> builder.feeds(folder, XmlFeedParser.create().feedBytes(LIMIT)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /xmlfeed   | feedtype,full,data,<gsafeed/>                             | no field datasource
            /xmlfeed   | datasource,docs,data,<gsafeed/>                           | no field feedtype
            /xmlfeed   | datasource,docs,feedtype,full                             | no field data
            /xmlfeed   | datasource,,feedtype,full,data,<gsafeed/>                 | no field datasource
            /xmlfeed   | datasource,../docs,feedtype,full,data,<gsafeed/>          | A source's name
            /xmlfeed   | datasource,docs,feedtype,all,data,<gsafeed/>              | feedtype must be
            /xmlfeed   | datasource,a,datasource,b,feedtype,full,data,<gsafeed/>   | once
            /xmlfeed   | datasource,a,feedtype,full,data,<gsafeed/>,data,<gsafeed/> | once
            /xmlfeed   | datasource,docs,feedtype,full,data,                       | damaged
            /xmlfeed   | datasource,docs,feedtype,full,data,<html/>                | no feed
            /xmlfeed   | datasource,docs,feedtype,full,data,<xmlgroups/>           | does not fit
            /xmlgroups | groupsource,ldap,data,<gsafeed/>                          | does not fit
            /xmlgroups | data,<xmlgroups/>                                         | no field groupsource
            /xmlgroups | replace,ldap                                              | no field data
            /xmlgroups | groupsource,ldap,feedtype,metadata-and-url,data,<xmlgroups/> | feedtype must be
            /xmlgroups | cleanup,ldap,data,<xmlgroups/>                            | takes no data
            /xmlgroups | cleanup,two words                                         | A source's name
            """)
    void aBadFieldIsNamed(String path, String list, String cause) throws IOException {
        String[] fields = list.split(",", -1);

        assertRefused(Push.multipart(path, fields).sendTo(server), 400, cause);
        assertRefused(Push.urlEncoded(path, fields).sendTo(server), 400, cause);
    }

    @Test
    void aBodyThatIsNotWhatItsLabelSaysIsRefused() throws IOException {
        assertRefused(new Push("/xmlfeed", URL_ENCODED, "data=100%").sendTo(server), 400, "not URL-encoded");
        assertRefused(new Push("/xmlfeed", MULTIPART, Push.pairs(memo())).sendTo(server), 400, "");
        assertRefused(new Push("/xmlfeed", MULTIPART, "").sendTo(server), 400, "");
        assertRefused(new Push("/xmlfeed", "text/xml", feed()).sendTo(server), 400, "no field");
        assertRefused(new Push("/xmlfeed", "text/xml; boundary=<<", feed()).sendTo(server), 400, "");
        assertRefused(new Push("/xmlfeed", "multipart/form-data; boundary=\"", feed()).sendTo(server), 400, "");
        assertRefused(
                Push.multipart("/xmlfeed", memo())
                        .with("Content-Encoding: gzip")
                        .sendTo(server),
                400,
                "damaged");
        assertRefused(
                Push.multipart("/xmlfeed", memo()).with("Content-Encoding: br").sendTo(server), 415, "gzip");
    }

    @Test
    void aFormOfTooManyFieldsIsRefused() throws IOException {
        String[] fields = Stream.iterate(0, number -> number + 1)
                .limit(200)
                .map(String::valueOf)
                .toArray(String[]::new);

        assertRefused(Push.multipart("/xmlfeed", fields).sendTo(server), 400, "");
        assertRefused(Push.urlEncoded("/xmlfeed", fields).sendTo(server), 400, "32 fields");
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aConnectionThatEndsEarlyAppliesNothing(boolean multipart, boolean chunked) throws IOException {
        Push push = push(multipart, 10_000);
        int length = push.body().length();
        try (Socket socket = push.begin(server, chunked ? "Transfer-Encoding: chunked" : "Content-Length: " + length)) {
            Push.write(socket, chunked ? Integer.toHexString(length) + "\r\n" : "");
            Push.write(socket, push.body().substring(0, length - 100));
            socket.shutdownOutput();

            assertRefused(Push.answerOn(socket), 400, "cut short");
        }
    }

    @Test
    void aFormWithoutItsLastBoundaryAppliesNothing() throws IOException {
        String form = Push.parts(memo()).replace("--<<--\r\n", "");

        assertRefused(new Push("/xmlfeed", MULTIPART, form).sendTo(server), 400, "");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void gzipThatIsCutOrFailsItsChecksumAppliesNothing(boolean multipart) throws IOException {
        String packed = Push.gzip(push(multipart, 10_000).body());
        String withoutTrailer = packed.substring(0, packed.length() - 8);
        for (String body : List.of(withoutTrailer, withoutTrailer + "12345678")) {
            Push push = new Push("/xmlfeed", multipart ? MULTIPART : URL_ENCODED, body).with("Content-Encoding: gzip");

            assertRefused(push.sendTo(server), 400, "damaged");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLengthPastTheLimitIsRefusedBeforeTheBodyIsSent(boolean multipart) throws IOException {
        try (Socket socket =
                push(multipart, 0).with("Expect: 100-continue").begin(server, "Content-Length: 5000000000")) {
            assertRefused(Push.answerOn(socket), 413, "feedBytes of 100000");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFeedPastTheLimitIsRefusedHoweverItComes(boolean multipart) throws IOException {
        assertRefused(push(multipart, LIMIT).sendTo(server), 413, "feedBytes");
        assertRefused(push(multipart, 20_000_000).sendTo(server), 413, "feedBytes");
        assertRefused(push(multipart, 20_000_000).sendInChunksTo(server), 413, "feedBytes");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void unpackingStopsAtTheLimit(boolean multipart) throws IOException {
        Push push = push(multipart, 20_000_000).gzipped();
        try (Socket socket = push.begin(server, "Content-Length: " + push.body().length())) {
            Push.write(socket, push.body().substring(0, push.body().length() / 2));

            assertRefused(Push.answerOn(socket), 413, "feedBytes");
        }
    }

    @Test
    void anIntakeThatHasStoppedIsAnInternalError() throws IOException {
        server.intake().orElseThrow().close();

        assertThat(push(true, 0).sendTo(server)).isEqualTo(new Answer(500, "Internal Error"));
        assertNothingKept();
    }

    private static Push push(boolean multipart, int letters) {
        String[] fields = fields(feed(record(MEMO, "a".repeat(letters))));
        return multipart ? Push.multipart("/xmlfeed", fields) : Push.urlEncoded("/xmlfeed", fields);
    }

    private void assertRefused(Answer answer, int status, String cause) throws IOException {
        assertThat(answer.text()).startsWith("Error - ").contains(cause);
        assertThat(answer.status()).isEqualTo(status);
        assertNothingKept();
    }

    private void assertNothingKept() throws IOException {
        assertThat(server.intake().orElseThrow().feeds()).isEmpty();
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.toList())
                    .containsOnly(
                            folder, folder.resolve("guard"), folder.resolve("write.lock"), folder.resolve("uploads"));
        }
    }
}
