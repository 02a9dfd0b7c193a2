package dev.latchkey.fetch;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclChain;
import dev.latchkey.document.Metadata;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A document's bytes, and what its source says of it.
 *
 * @param body the bytes, decompressed. The crawler reads as many as its limits allow, and closes the stream
 * @param access who may read it
 * @param ancestors the ACLs that its own inherits from, by URL. The crawler stores those that have changed
 * @param contentType the declared type, such as {@code text/html; charset=utf-8}; empty if unknown
 * @param fileName the name that the source gives it, if that is not the end of its URL. It tells the format, and is the title if
 *     the document states none
 * @param language the code of its language, such as {@code de}, to use if the document declares none
 * @param canonicalUrl the URL that the source prefers among those that have this content
 * @param length the number of bytes, if known, so that a document past a limit is refused unread
 * @param version any text by which the fetcher can later tell that it has not changed
 * @param sameBytes whether the body is known to be as at the requested version. It is then read only if the crawler must
 * @param lastModified the date to use if the document states none
 * @param metadata values to add to the document's own
 * @param robots directives in the syntax of {@code X-Robots-Tag}, such as {@code noindex}
 * @param links links besides those in the body; they may be relative
 * @param displayUrl where a hit should lead, if not to the URL that was fetched
 * @param crawlOnce whether a continuous crawl need not come back to it
 * @param linkTexts the words of some of its {@code links}. They count as part of its text
 * @param fromAdaptor whether a GSA adaptor serves it, so that the URLs of its site are the ids of a repository's documents
 */
public record Content(
        InputStream body,
        Access access,
        Map<Url, Acl> ancestors,
        String contentType,
        Optional<String> fileName,
        Optional<String> language,
        Optional<Url> canonicalUrl,
        OptionalLong length,
        Optional<String> version,
        boolean sameBytes,
        Optional<Instant> lastModified,
        Metadata metadata,
        List<String> robots,
        List<String> links,
        Optional<Url> displayUrl,
        boolean crawlOnce,
        Map<String, String> linkTexts,
        boolean fromAdaptor)
        implements FetchResult {

    /** Copies the lists. */
    public Content {
        ancestors = Map.copyOf(ancestors);
        robots = List.copyOf(robots);
        links = List.copyOf(links);
        linkTexts = linkTexts.entrySet().stream()
                .filter(link -> !link.getValue().isEmpty())
                .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Starts content. There is no default for access. */
    public static Builder builder(InputStream body, Access access) {
        return builder(body, AclChain.Result.of(access));
    }

    /** Starts content whose ACL inherits from others. */
    public static Builder builder(InputStream body, AclChain.Result access) {
        return new Builder(body, access);
    }

    /** A body that is opened only if it is read. */
    public static InputStream lazily(Opener opener) {
        return new LazyStream(opener);
    }

    /** Opens a body. */
    @FunctionalInterface
    public interface Opener {
        /** The stream, which the crawler closes. */
        InputStream open() throws IOException;
    }

    /** Collects the optional parts. */
    public static final class Builder {
        private final InputStream body;
        private final AclChain.Result access;
        private String contentType = "";
        private Optional<String> fileName = Optional.empty();
        private Optional<String> language = Optional.empty();
        private Optional<Url> canonicalUrl = Optional.empty();
        private OptionalLong length = OptionalLong.empty();
        private Optional<String> version = Optional.empty();
        private Optional<Instant> lastModified = Optional.empty();
        private Metadata metadata = Metadata.empty();
        private List<String> robots = List.of();
        private List<String> links = List.of();
        private Optional<Url> displayUrl = Optional.empty();
        private boolean sameBytes;
        private boolean crawlOnce;
        private Map<String, String> linkTexts = Map.of();
        private boolean fromAdaptor;

        private Builder(InputStream body, AclChain.Result access) {
            this.body = body;
            this.access = access;
        }

        /** Sets {@link Content#contentType()}. */
        public Builder contentType(String contentType) {
            this.contentType = contentType;
            return this;
        }

        /** Sets {@link Content#fileName()}. */
        public Builder fileName(String fileName) {
            this.fileName = Optional.of(fileName);
            return this;
        }

        /** Sets {@link Content#language()}. */
        public Builder language(String language) {
            this.language = Optional.of(language);
            return this;
        }

        /** Sets {@link Content#canonicalUrl()}. */
        public Builder canonicalUrl(Url canonicalUrl) {
            this.canonicalUrl = Optional.of(canonicalUrl);
            return this;
        }

        /** Sets {@link Content#length()}. */
        public Builder length(long length) {
            this.length = OptionalLong.of(length);
            return this;
        }

        /** Sets {@link Content#version()}. */
        public Builder version(String version) {
            this.version = Optional.of(version);
            return this;
        }

        /** Sets {@link Content#sameBytes()}. */
        public Builder sameBytes(boolean sameBytes) {
            this.sameBytes = sameBytes;
            return this;
        }

        /** Sets {@link Content#lastModified()}. */
        public Builder lastModified(Instant lastModified) {
            this.lastModified = Optional.of(lastModified);
            return this;
        }

        /** Sets {@link Content#metadata()}. */
        public Builder metadata(Metadata metadata) {
            this.metadata = metadata;
            return this;
        }

        /** Sets {@link Content#robots()}. */
        public Builder robots(List<String> robots) {
            this.robots = robots;
            return this;
        }

        /** Sets {@link Content#links()}. */
        public Builder links(List<String> links) {
            this.links = links;
            return this;
        }

        /** Sets {@link Content#linkTexts()}. */
        public Builder linkTexts(Map<String, String> linkTexts) {
            this.linkTexts = linkTexts;
            return this;
        }

        /** Sets {@link Content#fromAdaptor()}. */
        public Builder fromAdaptor(boolean fromAdaptor) {
            this.fromAdaptor = fromAdaptor;
            return this;
        }

        /** Sets {@link Content#displayUrl()}. One from {@link Url#ofLink} keeps its fragment. */
        public Builder displayUrl(Url displayUrl) {
            this.displayUrl = Optional.of(displayUrl);
            return this;
        }

        /** Sets {@link Content#crawlOnce()}. */
        public Builder crawlOnce(boolean crawlOnce) {
            this.crawlOnce = crawlOnce;
            return this;
        }

        /** The content. */
        public Content build() {
            return new Content(
                    body,
                    access.access(),
                    access.ancestors(),
                    contentType,
                    fileName,
                    language,
                    canonicalUrl,
                    length,
                    version,
                    sameBytes,
                    lastModified,
                    metadata,
                    robots,
                    links,
                    displayUrl,
                    crawlOnce,
                    linkTexts,
                    fromAdaptor);
        }
    }
}
