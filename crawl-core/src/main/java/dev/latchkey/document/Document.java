package dev.latchkey.document;

import dev.latchkey.access.Access;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * One thing that a search can find.
 *
 * @param url the document's identity: another document with the same URL replaces it
 * @param displayUrl where a hit should lead, if not to the URL
 * @param access who may read it
 * @param title the title, which weighs more than the text
 * @param text the plain text
 * @param unquotedText text that can be found, but is never shown in a snippet or a cached copy
 * @param mediaType the type of the original, such as {@code application/pdf}
 * @param date when it was last changed, to the millisecond
 * @param metadata named values, whose words can be found too
 * @param noSnippet whether hits come without a snippet, and no cached copy is served
 * @param noArchive whether no cached copy is served
 * @param truncated whether the text is only a part of the original's, so that searches miss the rest
 */
public record Document(
        Url url,
        Optional<Url> displayUrl,
        Access access,
        String title,
        String text,
        String unquotedText,
        String mediaType,
        Optional<Instant> date,
        Metadata metadata,
        boolean noSnippet,
        boolean noArchive,
        boolean truncated) {

    /** Refuses a document that does not say who may read it. */
    public Document {
        Objects.requireNonNull(access, "A document needs its access: Access.PUBLIC, Access.SECURE or an Acl");
        mediaType = mediaType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
        date = date.map(instant -> instant.truncatedTo(ChronoUnit.MILLIS));
    }

    /**
     * Starts a document. There is no default for access.
     *
     * @param url a URL of any scheme, such as {@code https://example.com/a} or {@code crm://customers/17}
     */
    public static Builder builder(String url, Access access) {
        return builder(Url.of(url), access);
    }

    /** Starts a document. There is no default for access. */
    public static Builder builder(Url url, Access access) {
        return new Builder(url, access);
    }

    /** Whether its text may be shown whole. */
    public boolean allowsCachedCopy() {
        return !noArchive && !noSnippet;
    }

    /** A builder that starts from this document. */
    public Builder toBuilder() {
        return builder(url, access)
                .displayUrl(displayUrl)
                .title(title)
                .text(text)
                .unquotedText(unquotedText)
                .mediaType(mediaType)
                .date(date)
                .metadata(metadata)
                .noSnippet(noSnippet)
                .noArchive(noArchive)
                .truncated(truncated);
    }

    /** What stands in for a title at a URL: its file name, or for a folder the URL itself. */
    public static String defaultTitle(Url url) {
        return url.fileName().isEmpty() ? url.toString() : url.fileName();
    }

    /** Names the document without quoting it, since its text may be secret. */
    @Override
    public String toString() {
        return "Document[" + url + ']';
    }

    /** Collects the parts of a document. */
    public static final class Builder {
        private final Url url;
        private Access access;
        private Optional<Url> displayUrl = Optional.empty();
        private String title = "";
        private String text = "";
        private String unquotedText = "";
        private String mediaType = "text/plain";
        private Optional<Instant> date = Optional.empty();
        private Metadata.Builder metadata = Metadata.builder();
        private boolean noSnippet;
        private boolean noArchive;
        private boolean truncated;

        private Builder(Url url, Access access) {
            this.url = url;
            this.access = access;
        }

        /** Changes who may read it. */
        public Builder access(Access access) {
            this.access = access;
            return this;
        }

        /** Sets where a hit should lead, if not to the URL. */
        public Builder displayUrl(Optional<Url> displayUrl) {
            this.displayUrl = displayUrl;
            return this;
        }

        /** Sets the title. Without one, the URL's file name stands in. */
        public Builder title(String title) {
            this.title = title;
            return this;
        }

        /** Sets the plain text. */
        public Builder text(String text) {
            this.text = text;
            return this;
        }

        /** Sets text that can be found but is never shown. */
        public Builder unquotedText(String unquotedText) {
            this.unquotedText = unquotedText;
            return this;
        }

        /** Sets the type of the original; {@code text/plain} by default. */
        public Builder mediaType(String mediaType) {
            this.mediaType = mediaType;
            return this;
        }

        /** Sets when it was last changed. */
        public Builder date(Instant date) {
            return date(Optional.of(date));
        }

        /** Sets when it was last changed, if that is known. */
        public Builder date(Optional<Instant> date) {
            this.date = date;
            return this;
        }

        /** Adds one named value. */
        public Builder metadata(String name, String value) {
            metadata.add(name, value);
            return this;
        }

        /** Replaces all named values. */
        public Builder metadata(Metadata metadata) {
            this.metadata = metadata.toBuilder();
            return this;
        }

        /** Sets whether hits come without a snippet. */
        public Builder noSnippet(boolean noSnippet) {
            this.noSnippet = noSnippet;
            return this;
        }

        /** Sets whether no cached copy is served. */
        public Builder noArchive(boolean noArchive) {
            this.noArchive = noArchive;
            return this;
        }

        /** Sets whether the text is only a part of the original's. Latchkey sets it wherever it cuts a text itself. */
        public Builder truncated(boolean truncated) {
            this.truncated = truncated;
            return this;
        }

        /** The document. */
        public Document build() {
            return new Document(
                    url,
                    displayUrl,
                    access,
                    title,
                    text,
                    unquotedText,
                    mediaType,
                    date,
                    metadata.build(),
                    noSnippet,
                    noArchive,
                    truncated);
        }
    }
}
