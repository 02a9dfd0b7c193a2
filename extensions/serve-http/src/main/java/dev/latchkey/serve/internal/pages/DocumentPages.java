package dev.latchkey.serve.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.authn.Authentication;
import dev.latchkey.search.CachedCopy;
import dev.latchkey.serve.internal.login.Visitors;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.DocumentLinks;
import dev.latchkey.serve.internal.web.Refusal;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves single documents. A hidden one gets the same answer as one that does not exist. */
record DocumentPages(Appliance appliance, Visitors visitors, Pages pages) {
    private static final Logger LOG = LoggerFactory.getLogger(DocumentPages.class);

    /** A front end may name a page without its scheme, which is then HTTPS or HTTP. */
    private static final int SCHEMES_TRIED = 2;

    record Copy(CachedCopy copy, Optional<String> original) {}

    Reply cachedCopy(Call call) {
        return ifPermitted(
                call,
                reader -> call.query()
                        .all("url")
                        .limit(SCHEMES_TRIED)
                        .flatMap(url -> appliance.cachedCopy(url, reader).stream())
                        .findFirst()
                        .map(copy -> pages.show(
                                call,
                                "cache",
                                copy.title(),
                                new Copy(copy, DocumentLinks.toOriginal(copy.url(), copy.displayUrl())))));
    }

    /** Always a download: shown here, a file's scripts would run with its reader's session. */
    Reply file(Call call) {
        Url url = Url.of(DocumentLinks.fileAt(call.path()));
        String name =
                URLEncoder.encode(url.fileName(), UTF_8).replace("+", "%20").replace("*", "%2A");
        return ifPermitted(call, reader -> {
            try {
                Optional<InputStream> file = appliance.openFile(url.toString(), reader);
                return file.isEmpty()
                        ? Optional.empty()
                        : Optional.of(Reply.of("application/octet-stream", begun(file.get()))
                                .with("Content-Disposition", "attachment; filename*=UTF-8''" + name));
            } catch (IOException e) {
                LOG.warn("Cannot serve {}", url, e);
                throw new Refusal(502, "The file cannot be read now. Try again later");
            }
        });
    }

    /** A file may be opened only by its first read, and a failure can be told of only before the reply begins. */
    private static InputStream begun(InputStream file) throws IOException {
        try {
            return new SequenceInputStream(new ByteArrayInputStream(file.readNBytes(1)), file);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(file, e::addSuppressed);
            throw e;
        }
    }

    private Reply ifPermitted(Call call, Function<Identity, Optional<Reply>> read) {
        Authentication visitor = visitors.identify(call);
        Optional<Reply> reply = read.apply(visitor.identity());
        if (visitor instanceof Authentication.Challenge challenge) {
            return reply.or(() -> Optional.of(challenge)
                            .filter(asking -> asking.status() != 403)
                            .map(asking -> visitors.ask(call, asking, call.link())))
                    .orElseThrow(DocumentPages::notFound);
        }
        return reply.orElseThrow(DocumentPages::notFound).with(visitor.headers());
    }

    private static Refusal notFound() {
        return new Refusal(404, "There is no such document that you may read");
    }
}
