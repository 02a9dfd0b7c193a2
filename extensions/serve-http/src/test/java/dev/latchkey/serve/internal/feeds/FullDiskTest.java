package dev.latchkey.serve.internal.feeds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.serve.internal.web.Origins;
import dev.latchkey.serve.internal.web.Port;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import okhttp3.FormBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A test cannot fill a disk, so a write fails for another cause while the free space is said to be low. */
class FullDiskTest {
    private static final String FULL = "200 Feed not accepted due to insufficient disk space.";
    private static final int MEGABYTE = 1 << 20;

    @TempDir
    Path folder;

    @RegisterExtension
    final LatchkeyExtension kit = new LatchkeyExtension();

    private volatile long freeBytes;
    private FeedIntake intake;
    private Port port;

    @BeforeEach
    void open() throws IOException {
        intake = FeedIntake.open(
                folder,
                kit.open(builder -> builder.follow("http://docs.example.com/")).sources());
        FeedEndpoints feeds =
                new FeedEndpoints(intake, folder, XmlFeedParser.create(), TrustedSenders.loopback(), () -> freeBytes);
        port = Port.open(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Optional.empty(),
                feeds.routes(new Origins(List.of(), false)));
    }

    @AfterEach
    void close() throws IOException {
        port.close();
        intake.close();
    }

    @Test
    void anUploadThatCannotBeginGetsTheReplyThatClientsExpect() throws IOException {
        Files.delete(folder.resolve("uploads"));

        assertThat(push(0)).isEqualTo(FULL);
    }

    @Test
    void theDiskIsFullIfItHasNoRoomForTheIntakesCopy() throws IOException {
        intake.close();

        freeBytes = 2 * MEGABYTE;
        assertThat(push(3 * MEGABYTE)).isEqualTo(FULL);

        freeBytes = 5 * MEGABYTE;
        assertThat(push(3 * MEGABYTE)).isEqualTo("500 Internal Error");
        assertThat(folder.resolve("uploads")).isEmptyDirectory();
    }

    @Test
    void aFeedThatFitsIsAcceptedHoweverLittleRoomIsLeft() throws IOException {
        assertThat(push(0)).isEqualTo("200 Success");
    }

    private String push(int blanks) throws IOException {
        FormBody form = new FormBody.Builder()
                .add("datasource", "docs")
                .add("feedtype", "incremental")
                .addEncoded("data", "<gsafeed><group/>" + "+".repeat(blanks) + "</gsafeed>")
                .build();
        Request request = new Request.Builder()
                .url("http://127.0.0.1:" + port.number() + "/xmlfeed")
                .post(form)
                .build();
        OkHttpClient client = new OkHttpClient.Builder().proxy(Proxy.NO_PROXY).build();
        try (Response response = client.newCall(request).execute()) {
            return response.code() + " " + response.body().string();
        } finally {
            client.connectionPool().evictAll();
        }
    }
}
