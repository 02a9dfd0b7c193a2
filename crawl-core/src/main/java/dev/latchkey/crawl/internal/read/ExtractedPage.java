package dev.latchkey.crawl.internal.read;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.latchkey.access.Access;
import dev.latchkey.crawl.internal.DateFinder;
import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.Extraction;
import dev.latchkey.fetch.Content;
import dev.latchkey.scope.CrawlScope;
import dev.latchkey.url.Url;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Content whose text has been extracted, be it a crawled page or the body of an item. One thread at a time uses it. */
public final class ExtractedPage {
    /** A document keeps no more links than this. The crawl follows the others too. */
    private static final int MAX_DOCUMENT_LINKS = 500;

    /** A longer text describes no target. */
    private static final int MAX_LINK_TEXT = 200;

    private final Url url;
    private final Content content;
    private final Extraction extraction;
    private final Settings settings;
    private final RobotsDirectives robots;
    private final Url base;

    /** The first links that were resolved, since the crawl and the document both ask for them. */
    private final Map<String, Url> firstResolved = new HashMap<>();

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
        Optional<Url> target = Optional.ofNullable(firstResolved.get(link))
                .or(() -> base.resolve(link, extraction.links().charset()));
        if (target.isPresent() && firstResolved.size() < MAX_DOCUMENT_LINKS) {
            firstResolved.put(link, target.get());
        }
        return target;
    }

    /** Where its own links and those of its headers lead. */
    public Stream<Url> targets() {
        return Stream.concat(
                        extraction.links().targets().stream().map(this::resolve),
                        content.links().stream().map(url::resolve))
                .flatMap(Optional::stream);
    }

    /** The URL that its tag, or else its header, names as the usual one for its content. */
    public Optional<Url> canonicalUrl() {
        return extraction.links().canonical().flatMap(this::resolve).or(content::canonicalUrl);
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

    /**
     * The page as a document. Its metadata is the source's and then its own, without any ACL.
     *
     * @param spelling gives the URL under which the target of a link is indexed
     */
    public Document.Builder toDocument(Access access, Metadata ofSource, UnaryOperator<Url> spelling) {
        return Document.builder(url, access)
                .licence(extraction.licence())
                .displayUrl(content.displayUrl())
                .title(extraction.title().isBlank() ? content.fileName().orElse("") : extraction.title())
                .text(textWithExternalLinks(), extraction.sections())
                .language(extraction.language().or(content::language))
                .links(robots.noFollow() ? List.of() : hyperlinks(spelling))
                .canonicalUrl(canonicalUrl().map(spelling).filter(this::mayStandIn))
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

    /** A link in a header stands for one in the body, so its words are a line of the text. */
    private String textWithExternalLinks() {
        if (content.linkTexts().isEmpty()) {
            return extraction.text();
        }
        return Stream.concat(Stream.of(extraction.text()), externalLinks().map(this::textOfExternal))
                .filter(not(String::isEmpty))
                .collect(joining("\n"));
    }

    private Stream<String> externalLinks() {
        return content.links().stream().limit(MAX_DOCUMENT_LINKS);
    }

    private String textOfExternal(String link) {
        String text = content.linkTexts().getOrDefault(link, "");
        return text.length() <= MAX_LINK_TEXT ? text : "";
    }

    /** One link for each target. Those of the main text and of the headers, which alone have words, come first. */
    private List<Hyperlink> hyperlinks(UnaryOperator<Url> spelling) {
        List<String> links = extraction.links().targets();
        Map<String, String> texts = extraction.links().texts();
        Map<Url, Hyperlink> byTarget = new LinkedHashMap<>();
        Stream<Anchor> described = Stream.concat(
                links.stream()
                        .filter(texts::containsKey)
                        .map(link -> new Anchor(resolve(link), texts.getOrDefault(link, ""))),
                externalLinks().map(link -> new Anchor(url.resolve(link), textOfExternal(link))));
        Stream.concat(
                        described,
                        links.stream().filter(not(texts::containsKey)).map(link -> new Anchor(resolve(link), "")))
                .limit(MAX_DOCUMENT_LINKS)
                .forEachOrdered(anchor -> anchor.target()
                        .map(spelling)
                        .filter(target -> !target.equals(url) && isWithinLimit(target))
                        .ifPresent(target -> byTarget.putIfAbsent(
                                target, new Hyperlink(target, robots.noSnippet() ? "" : anchor.text()))));
        return List.copyOf(byTarget.values());
    }

    private record Anchor(Optional<Url> target, String text) {}

    /** A page in the crawl's scope gives way to none outside it. A connector's items have no such scope. */
    private boolean mayStandIn(Url canonical) {
        CrawlScope scope = settings.scope();
        return canonical.equals(url)
                || (isWithinLimit(canonical)
                        && (scope.test(canonical).indexed() || !scope.test(url).indexed()));
    }

    private boolean isWithinLimit(Url target) {
        return target.toString().length() <= settings.limits().urlLength();
    }
}
