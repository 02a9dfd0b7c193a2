package dev.latchkey.source;

import dev.latchkey.access.Access;
import dev.latchkey.document.Metadata;
import dev.latchkey.fetch.Content;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * A document as its source has it. With neither text nor a body, it keeps the indexed text and changes the rest.
 *
 * @param url its key, across all sources
 * @param access who may read it
 * @param keepsAcl whether an indexed ACL stays if this brings none
 * @param title in place of the body's own, unless empty
 * @param text its text, if that needs no extraction
 * @param body its bytes
 * @param metadata its named values. If a feed gives none, those that it gave before stay
 * @param date when it was last changed
 * @param displayUrl where a hit should lead
 * @param version any text that changes when the body does. While it is the same, the body is not opened
 */
public record Item(
        Url url,
        Access access,
        boolean keepsAcl,
        String title,
        Optional<String> text,
        Optional<Body> body,
        Optional<Metadata> metadata,
        Optional<Instant> date,
        Optional<Url> displayUrl,
        Optional<String> version)
        implements Change {

    /**
     * Bytes to extract text from.
     *
     * @param contentType such as {@code application/pdf}; empty if unknown
     * @param opener called at most once: while the item is being emitted and on that thread, or else within {@link Emitter#withOpenBodies}
     */
    public record Body(String contentType, Content.Opener opener) {}

    /** Starts an item. There is no default for access. */
    public static Builder builder(String url, Access access) {
        return new Builder(Url.of(url), access);
    }

    /** Whether it brings text or a body, and does not keep the indexed text. */
    public boolean hasContent() {
        return text.isPresent() || body.isPresent();
    }

    @Override
    public String toString() {
        return "Item[" + url + ']';
    }

    /** Collects the optional parts. */
    public static final class Builder {
        private final Url url;
        private final Access access;
        private boolean keepsAcl;
        private String title = "";
        private Optional<String> text = Optional.empty();
        private Optional<Body> body = Optional.empty();
        private Optional<Metadata.Builder> metadata = Optional.empty();
        private Optional<Instant> date = Optional.empty();
        private Optional<Url> displayUrl = Optional.empty();
        private Optional<String> version = Optional.empty();

        private Builder(Url url, Access access) {
            this.url = url;
            this.access = Objects.requireNonNull(access, "access");
        }

        /** Sets {@link Item#keepsAcl()}. */
        public Builder keepsAcl(boolean keepsAcl) {
            this.keepsAcl = keepsAcl;
            return this;
        }

        /** Sets {@link Item#title()}. */
        public Builder title(String title) {
            this.title = Objects.requireNonNull(title, "title");
            return this;
        }

        /** Sets {@link Item#text()}, in place of any body. */
        public Builder text(String text) {
            this.text = Optional.of(text);
            this.body = Optional.empty();
            return this;
        }

        /** Sets {@link Item#body()}, in place of any text. */
        public Builder body(String contentType, Content.Opener opener) {
            this.body = Optional.of(new Body(contentType, opener));
            this.text = Optional.empty();
            return this;
        }

        /** Adds a value. */
        public Builder metadata(String name, String value) {
            return metadata(Metadata.builder().add(name, value).build());
        }

        /** Adds values. */
        public Builder metadata(Metadata more) {
            this.metadata = Optional.of(metadata.orElseGet(Metadata::builder).addAll(more));
            return this;
        }

        /** Sets {@link Item#date()}. */
        public Builder date(Instant date) {
            this.date = Optional.of(date);
            return this;
        }

        /** Sets {@link Item#displayUrl()}. One from {@link Url#ofLink} keeps its fragment. */
        public Builder displayUrl(Url displayUrl) {
            this.displayUrl = Optional.of(displayUrl);
            return this;
        }

        /** Sets {@link Item#version()}. */
        public Builder version(String version) {
            this.version = Optional.of(version);
            return this;
        }

        /** The item. */
        public Item build() {
            return new Item(
                    url,
                    access,
                    keepsAcl,
                    title,
                    text,
                    body,
                    metadata.map(Metadata.Builder::build),
                    date,
                    displayUrl,
                    version);
        }
    }
}
