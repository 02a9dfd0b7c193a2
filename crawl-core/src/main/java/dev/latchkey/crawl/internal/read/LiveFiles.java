package dev.latchkey.crawl.internal.read;

import dev.latchkey.access.AclChain;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;

/** Fetches a file for a reader and not for the index, within the crawl's scope and with its logins. */
public record LiveFiles(Fetchers fetchers, CrawlScope scope) {
    public Optional<Content> open(Url url) throws IOException {

        if (!fetchers.reads(url) || !scope.test(url).indexed()) {
            return Optional.empty();
        }
        FetchResult result = fetchers.fetch(fetchers.requestFor(url));
        if (result instanceof Content content) {
            return Optional.of(Content.builder(
                            content.body(),
                            new AclChain.Result(
                                    MetadataAcl.accessOf(
                                            fetchers.logins().overrideOf(url), content.access(), content.metadata()),
                                    content.ancestors()))
                    .build());
        }
        if (result instanceof FetchResult.Folder folder) {
            folder.children().close();
        }
        Optional<String> outage = outageIn(result);
        if (outage.isPresent()) {
            throw new IOException(url + " cannot be read now: " + outage.get());
        }
        return Optional.empty();
    }

    private static Optional<String> outageIn(FetchResult result) {
        if (result instanceof FetchResult.TryLater later) {
            return Optional.of(later.cause());
        }
        if (result instanceof FetchResult.Down down) {
            return Optional.of(down.cause());
        }
        return result instanceof FetchResult.Failed failed ? Optional.of(failed.cause()) : Optional.empty();
    }
}
