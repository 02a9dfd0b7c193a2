package dev.latchkey.document;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.url.Url;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a search can find.
 *
 * @param url the document's identity: another document with the same URL replaces it
 * @param displayUrl where a hit should lead, if not to the URL
 * @param access who may read it
 * @param licence a second list of readers. Whoever it does not permit is not shown the document, whatever else permits them
 * @param title the title, which weighs more than the text
 * @param text the plain text
 * @param unquotedText text that can be found, but is never shown in a snippet or a cached copy
 * @param sections the parts of the text, in order; none if it has no known structure
 * @param language the code of its language, such as {@code de}
 * @param links where it leads. They count in the ranking of their targets
 * @param canonicalUrl the URL that it names as the usual one for its content, which may be its own
 * @param mediaType the type of the original, such as {@code application/pdf}
 * @param date when it was last changed, to the millisecond
 * @param metadata named values, whose words can be found too
 * @param noSnippet whether hits come without a snippet, and no cached copy is served
 * @param noArchive whether no cached copy is served
 * @param truncated whether the text is only a part of the original's, so that searches miss the rest
 * @param whyNoText why the original could not be read, so that only its name and metadata are found
 * @param own what a crawled page says of itself, where headers or a feed may have added to that
 * @param indexed when Latchkey last stored it, to the millisecond; empty until then
 */
public record Document(
        Url url,
        Optional<Url> displayUrl,
        Access access,
        Optional<Acl> licence,
        String title,
        String text,
        String unquotedText,
        List<Section> sections,
        Optional<String> language,
        List<Hyperlink> links,
        Optional<Url> canonicalUrl,
        String mediaType,
        Optional<Instant> date,
        Metadata metadata,
        boolean noSnippet,
        boolean noArchive,
        boolean truncated,
        Optional<String> whyNoText,
        Optional<Own> own,
        Optional<Instant> indexed) {
    /** The name of the metadata that a document without text has for its reason, such as {@code password}. */
    public static final String UNREADABLE = "unreadable";

    /** The title and the metadata that a page's content has, without what it was given from outside. */
    public record Own(String title, Metadata metadata) {}

    /** Refuses a document that does not say who may read it, or whose sections are not those of its text. */
    public Document {
        Objects.requireNonNull(access, "A document needs its access: Access.PUBLIC, Access.SECURE or an Acl");
        url = url.withoutFragment();
        licence = licence.map(Document::checkLicence);
        mediaType = mediaType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
        date = date.map(instant -> instant.truncatedTo(ChronoUnit.MILLIS));
        sections = List.copyOf(sections);
        links = List.copyOf(links);
        indexed = indexed.map(instant -> instant.truncatedTo(ChronoUnit.MILLIS));
        checkOrder(sections, text.length());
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
        return !noArchive && !noSnippet && whyNoText.isEmpty();
    }

    /** Whether it has text that snippets and passages may show. */
    public boolean isQuotable() {
        return !noSnippet && !text.isBlank();
    }

    /** A builder that starts from this document. */
    public Builder toBuilder() {
        return builder(url, access)
                .displayUrl(displayUrl)
                .licence(licence)
                .title(title)
                .text(text, sections)
                .unquotedText(unquotedText)
                .language(language)
                .links(links)
                .canonicalUrl(canonicalUrl)
                .mediaType(mediaType)
                .date(date)
                .metadata(metadata)
                .noSnippet(noSnippet)
                .noArchive(noArchive)
                .truncated(truncated)
                .whyNoText(whyNoText)
                .own(own)
                .indexed(indexed);
    }

    /** What stands in for a title at a URL: its file name, or for a folder the URL itself. */
    public static String defaultTitle(Url url) {
        return url.fileName().isEmpty() ? url.toString() : url.fileName();
    }

    /**
     * Returns an ACL that can be a licence.
     *
     * @throws IllegalArgumentException if it inherits from another
     */
    public static Acl checkLicence(Acl licence) {
        if (licence.inheritFrom().isPresent()) {
            throw new IllegalArgumentException(
                    "A licence names its readers itself, and cannot inherit from another ACL");
        }
        return licence;
    }

    /** Ignores {@link #own} and {@link #indexed}, which tell how the document came and not what it is. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Document document && comparedParts().equals(document.comparedParts());
    }

    @Override
    public int hashCode() {
        return comparedParts().hashCode();
    }

    /** Names the document without quoting it, since its text may be secret. */
    @Override
    public String toString() {
        return "Document[" + url + ']';
    }

    private List<Object> comparedParts() {
        return List.of(
                url,
                displayUrl,
                access,
                licence,
                title,
                text,
                unquotedText,
                sections,
                language,
                links,
                canonicalUrl,
                mediaType,
                date,
                metadata,
                noSnippet,
                noArchive,
                truncated,
                whyNoText);
    }

    private static void checkOrder(List<Section> sections, int textLength) {
        int end = 0;
        for (Section section : sections) {
            if (section.start() < end || section.end() > textLength) {
                throw new IllegalArgumentException("Sections must be in order, apart, and within the text");
            }
            end = section.end();
        }
    }

    /** Collects the parts of a document. */
    public static final class Builder {
        private final Url url;
        private Access access;
        private Optional<Acl> licence = Optional.empty();
        private Optional<Url> displayUrl = Optional.empty();
        private String title = "";
        private String text = "";
        private String unquotedText = "";
        private List<Section> sections = List.of();
        private Optional<String> language = Optional.empty();
        private List<Hyperlink> links = List.of();
        private Optional<Url> canonicalUrl = Optional.empty();
        private String mediaType = "text/plain";
        private Optional<Instant> date = Optional.empty();
        private Metadata.Builder metadata = Metadata.builder();
        private boolean noSnippet;
        private boolean noArchive;
        private boolean truncated;
        private Optional<String> whyNoText = Optional.empty();
        private Optional<Own> own = Optional.empty();
        private Optional<Instant> indexed = Optional.empty();

        private Builder(Url url, Access access) {
            this.url = url;
            this.access = access;
        }

        /** Changes who may read it. */
        public Builder access(Access access) {
            this.access = access;
            return this;
        }

        /** Sets a second list of readers, which must permit them too. */
        public Builder licence(Optional<Acl> licence) {
            this.licence = licence;
            return this;
        }

        /** Sets where a hit should lead, if not to the URL. One from {@link Url#ofLink} keeps its fragment. */
        public Builder displayUrl(Optional<Url> displayUrl) {
            this.displayUrl = displayUrl;
            return this;
        }

        /** Sets the title. Without one, the URL's file name stands in. */
        public Builder title(String title) {
            this.title = title;
            return this;
        }

        /** Sets the plain text. If that is another than before, the sections and the links' texts go, since they may quote the old one. */
        public Builder text(String text) {
            if (text.equals(this.text)) {
                return this;
            }
            if (!this.text.isEmpty()) {
                links = links.stream()
                        .map(link -> new Hyperlink(link.target(), ""))
                        .toList();
            }
            return text(text, List.of());
        }

        /** Sets the plain text with its sections. */
        public Builder text(String text, List<Section> sections) {
            this.text = text;
            this.sections = sections;
            return this;
        }

        /**
         * Sets its language by a tag such as {@code de} or {@code pt-BR}.
         *
         * @throws IllegalArgumentException if the tag names no language
         */
        public Builder language(String tag) {
            this.language = Optional.of(LanguageTags.require(tag));
            return this;
        }

        /** The same, if the language is known. */
        public Builder language(Optional<String> tag) {
            this.language = Optional.empty();
            return tag.map(this::language).orElse(this);
        }

        /** Sets where it leads. */
        public Builder links(List<Hyperlink> links) {
            this.links = links;
            return this;
        }

        /** Sets the URL that it names as the usual one for its content. */
        public Builder canonicalUrl(Optional<Url> canonicalUrl) {
            this.canonicalUrl = canonicalUrl;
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

        /** Sets why the original could not be read. */
        public Builder whyNoText(Optional<String> whyNoText) {
            this.whyNoText = whyNoText;
            return this;
        }

        /** Sets what a reply without content adds its title and metadata to. The crawl sets that itself. */
        public Builder own(Optional<Own> own) {
            this.own = own;
            return this;
        }

        /** Sets when it was stored. Latchkey sets that itself, so only an index that reads a document back needs this. */
        public Builder indexed(Optional<Instant> indexed) {
            this.indexed = indexed;
            return this;
        }

        /** The document. */
        public Document build() {
            return new Document(
                    url,
                    displayUrl,
                    access,
                    licence,
                    title,
                    text,
                    unquotedText,
                    sections,
                    language,
                    links,
                    canonicalUrl,
                    mediaType,
                    date,
                    metadata.build(),
                    noSnippet,
                    noArchive,
                    truncated,
                    whyNoText,
                    own,
                    indexed);
        }
    }
}
