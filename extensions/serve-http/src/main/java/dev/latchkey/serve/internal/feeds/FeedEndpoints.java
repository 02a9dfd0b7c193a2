package dev.latchkey.serve.internal.feeds;

import dev.latchkey.feed.FeedIntake;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Endpoint;
import dev.latchkey.serve.internal.web.Origins;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.serve.internal.web.Resources;
import dev.latchkey.serve.internal.web.Routes;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The feed port. Clients compare its replies letter by letter, and some read them only after a status of 200. */
public final class FeedEndpoints {
    private static final Logger LOG = LoggerFactory.getLogger(FeedEndpoints.class);

    /** Adaptors send groups, document controls and 204s only to this version and later ones. */
    private static final String GSA_VERSION = "7.4.0-1";

    private static final long SPARE_BYTES = 1 << 20;

    private final FeedForms forms;
    private final TrustedSenders senders;
    private final Path uploads;
    private final IOSupplier<Long> freeBytes;

    /** The folder is the open intake's, so what lies in it is left from a crash. */
    public FeedEndpoints(FeedIntake intake, Path folder, XmlFeedParser parser, TrustedSenders senders)
            throws IOException {
        this(intake, folder, parser, senders, () -> Files.getFileStore(folder).getUsableSpace());
    }

    FeedEndpoints(
            FeedIntake intake, Path folder, XmlFeedParser parser, TrustedSenders senders, IOSupplier<Long> freeBytes)
            throws IOException {
        this.freeBytes = freeBytes;
        this.forms = new FeedForms(intake, parser);
        this.senders = senders;
        this.uploads = Files.createDirectories(folder.resolve("uploads"));
        FileUtils.cleanDirectory(uploads.toFile());
    }

    /** What clients ask before they push, some of them on the search port. */
    public static Routes facts() {
        Endpoint dtd = Resources.serve("gsafeed.dtd", "text/plain; charset=UTF-8");
        return new Routes()
                .get("/getdtd", dtd)
                .get("/gsafeed.dtd", dtd)
                .get("/sw_version.txt", call -> Reply.text(GSA_VERSION));
    }

    public Routes routes(Origins origins) {
        return facts().post("/xmlfeed", trusted(origins, call -> push(call, forms::acceptDocuments)))
                .post("/xmlgroups", trusted(origins, call -> push(call, forms::acceptGroups)))
                .get(
                        "/getbacklogcount",
                        trusted(
                                origins,
                                call -> Reply.text(String.valueOf(forms.intake().backlog()))));
    }

    private Endpoint trusted(Origins origins, Endpoint endpoint) {
        return call -> {
            Optional<String> objection = senders.objectionTo(call, origins);
            if (objection.isEmpty()) {
                return endpoint.answer(call);
            }
            LOG.warn("The feed port refused {}: {}", call.sender().getHostAddress(), objection.get());
            return Reply.text("Error - Unauthorized Request");
        };
    }

    private Reply push(Call call, IOConsumer<Upload> accept) throws IOException {
        try (Upload form = new Upload(uploads, forms.parser().feedBytes())) {
            return store(call, form, accept);
        } catch (Refusal e) {
            return error(e.status(), e.reason());
        } catch (IllegalArgumentException e) {
            return error(400, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return refuseIfDiskIsFull(0, e);
        }
    }

    private Reply store(Call call, Upload form, IOConsumer<Upload> accept) throws IOException {
        try {
            form.receive(call);
            accept.accept(form);
            return Reply.text("Success");
        } catch (EOFException | ZipException e) {
            return error(400, "the body is damaged or cut short");
        } catch (IOException e) {
            return refuseIfDiskIsFull(form.size(), e);
        }
    }

    /** What could not be written has been deleted by now, so a full disk may again have about as much room as that took. */
    private Reply refuseIfDiskIsFull(long uploaded, IOException failure) throws IOException {
        if (freeBytes.get() > uploaded + SPARE_BYTES) {
            throw failure;
        }
        LOG.error("A feed was refused, since the disk of {} is full", uploads, failure);
        return Reply.text("Feed not accepted due to insufficient disk space.");
    }

    private static Reply error(int status, String cause) {
        return Reply.text("Error - " + cause).withStatus(status);
    }
}
