package dev.latchkey.crawl.internal.read;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.DateFinder;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.Extraction;
import dev.latchkey.fetch.Content;
import dev.latchkey.url.Url;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Content whose text has been extracted, be it a crawled page or the body of an item. One thread at a time uses it. */
public final class ExtractedPage {
    private final Url url;
    private final Content content;
    private final Extraction extraction;
    private final Settings settings;
    private final RobotsDirectives robots;
    private final Url base;
    private @Nullable Map<String, Url> linksWithQuery;

    public ExtractedPage(Url url, Content content, Extraction extraction, Settings settings) {
        this.url = url;
        this.content = content;
        this.extraction = extraction;
        this.settings = settings;
        this.robots = RobotsDirectives.of(content.robots(), extraction.metadata(), settings.userAgent());
        this.base = extraction.links().base().flatMap(url::resolve).orElse(url);
    }

    public Extraction extraction() {
        return extraction;
    }

    public RobotsDirectives robots() {
        return robots;
    }

    /** Where one of the page's own links leads. */
    public Optional<Url> resolve(String link) {
        return base.resolve(link, extraction.links().charset());
    }

    /** Those of its links that have a query, in their order, with where each leads. They are resolved once. */
    public Map<String, Url> linksWithQuery() {
        if (linksWithQuery == null) {
            Map<String, Url> resolved = new LinkedHashMap<>();
            for (String link : extraction.links().targets()) {
                if (link.indexOf('?') >= 0) {
                    resolve(link).ifPresent(target -> resolved.put(link, target));
                }
            }
            linksWithQuery = Collections.unmodifiableMap(resolved);
        }
        return linksWithQuery;
    }

    /** The page as a document. Its metadata is the source's and then its own, without any ACL. */
    public Document.Builder toDocument(Access access, Metadata ofSource) {
        return Document.builder(url, access)
                .displayUrl(content.displayUrl())
                .title(extraction.title().isBlank() ? content.fileName().orElse("") : extraction.title())
                .text(extraction.text(), extraction.sections())
                .language(extraction.language().or(content::language))
                .unquotedText(extraction.unquotedText())
                .truncated(extraction.truncated())
                .mediaType(extraction.mediaType())
                .date(DateFinder.dateOf(
                        url,
                        content,
                        extraction,
                        settings.dateRules(),
                        settings.clock().instant()))
                .metadata(MetadataAcl.strip(
                        ofSource.toBuilder().addAll(extraction.metadata()).build()))
                .noSnippet(robots.noSnippet())
                .noArchive(robots.noArchive());
    }
}
