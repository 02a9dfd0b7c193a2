package dev.latchkey.serve.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.ApplianceBuilder;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.serve.frontend.FrontEnd;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UnsupportedEncodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/**
 * The configuration that a GSA exports under Administration, Import/Export. It needs no passphrase, and its signature is not checked.
 * What cannot be imported is left out, and {@link #report()} says why. Immutable.
 */
public final class GsaExport {
    private static final long MAX_BYTES = 200_000_000;
    private static final Set<String> SECTIONS =
            Set.of(CrawlSection.TAG, CollectionsSection.TAG, FrontEndsSection.TAG, SynonymsSection.TAG);

    private final Path file;
    private final ExportNode config;
    private final CrawlSection.CrawlUrls urls;
    private final Optional<Freshness> freshness;
    private final Optional<String> userAgent;
    private final Map<String, UrlPattern> collections;
    private final RankingProfile synonyms;
    private final ImportReport reportWithoutFrontEnds;

    private record SeparateList(PatternList lines) implements UrlPattern {
        @Override
        public boolean matches(String url) {
            return lines.matches(url);
        }

        @Override
        public String toString() {
            return "the list of the GSA";
        }
    }

    private GsaExport(Path file, ExportNode config) {
        Findings findings = new Findings();
        CrawlSection crawl = new CrawlSection(config.child(CrawlSection.TAG), findings);
        this.file = file;
        this.config = config;
        this.urls = crawl.crawlUrls();
        this.freshness = crawl.freshness();
        this.userAgent = crawl.userAgent();
        crawl.noteTheRest();
        this.collections = new CollectionsSection(config.child(CollectionsSection.TAG), findings).collections();
        this.synonyms = new SynonymsSection(config.child(SynonymsSection.TAG), findings).synonyms();
        findings.skipOtherLeaves("config", config, SECTIONS);
        this.reportWithoutFrontEnds = findings.report();
    }

    /**
     * Reads an export of up to 200 MB.
     *
     * @throws IllegalArgumentException with the line and cause, if the file is no export
     */
    public static GsaExport read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IllegalArgumentException(file + " is larger than the limit of 200 MB");
        }
        try (InputStream xml = Files.newInputStream(file)) {
            ExportNode root = ExportNode.parse(xml);
            if (!root.tag().equals("eef") || root.all("config").size() != 1) {
                throw new IllegalArgumentException(
                        file + " is not a GSA's export, which has one <config> within <eef>");
            }
            return new GsaExport(file, root.child("config"));
        } catch (SAXException | CharConversionException | UnsupportedEncodingException e) {
            String line = e instanceof SAXParseException at ? ", line " + at.getLineNumber() : "";
            throw new IllegalArgumentException(file + line + " is not the XML of a GSA's export: " + e.getMessage(), e);
        }
    }

    /**
     * Adds the start URLs, patterns, collections and synonyms to a builder. Sets its freshness and user agent, if the export has
     * them. The {@linkplain #frontEnds() front ends} are for the server's builder.
     *
     * @throws IllegalArgumentException with the line and cause, if a pattern that keeps URLs out of the crawl cannot be read
     */
    public ApplianceBuilder applyTo(ApplianceBuilder builder) {
        builder.startAt(urls.start().toArray(String[]::new)).follow(follow()).doNotCrawl(doNotCrawl());
        freshness.ifPresent(builder::freshness);
        userAgent.ifPresent(builder::userAgent);
        collections.forEach(builder::collection);
        return addSynonymsTo(builder);
    }

    /** Adds the synonyms alone, for an appliance that only searches. They apply whichever profile ranks a search. */
    public ApplianceBuilder addSynonymsTo(ApplianceBuilder builder) {
        return builder.overlay("synonyms of the GSA", synonyms);
    }

    /** The start URLs. */
    public List<String> startUrls() {
        return List.copyOf(urls.start());
    }

    /**
     * The follow patterns.
     *
     * @throws IllegalArgumentException if an exception among them cannot be read, or none of them can, as more would then be crawled
     */
    public PatternList follow() {
        PatternLeaf follow = urls.follow();
        refuse(follow.size() == 0 ? follow.lostLine() : follow.lostException());
        return follow.patterns();
    }

    /**
     * The do-not-crawl list. Its exceptions apply to its own lines alone.
     *
     * @throws IllegalArgumentException if a line cannot be read
     */
    public UrlPattern doNotCrawl() {
        refuse(urls.doNotCrawl().lostLine());
        PatternList list = urls.doNotCrawl().patterns();
        // A scope merges a plain list with its other lines, and so can name the one that decides.
        return list.lines().stream().anyMatch(line -> line.text().startsWith("-")) ? new SeparateList(list) : list;
    }

    /** The lists of Freshness Tuning, if any has a pattern. */
    public Optional<Freshness> freshness() {
        return freshness;
    }

    /** The name by which robots rules knew the crawler. */
    public Optional<String> userAgent() {
        return userAgent;
    }

    /** The front ends, by their names. Their stylesheets are loaded to check them, which can take seconds. */
    public Map<String, FrontEnd> frontEnds() {
        return frontEnds(new Findings());
    }

    /** All that is imported, and all that is not. It checks the stylesheets too. */
    public ImportReport report() {
        Findings findings = new Findings(reportWithoutFrontEnds);
        frontEnds(findings);
        return findings.report();
    }

    /**
     * Writes a smaller export, for a program to keep. It has what is imported, but for the start URLs and follow patterns, and so has
     * no secret. The stream stays open.
     */
    public void writeSettings(OutputStream out) throws IOException {
        try {
            XMLStreamWriter xml =
                    XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(new OutputStreamWriter(out, UTF_8));
            new ExportNode("eef", "", "", List.of(config.keeping(SECTIONS::contains, GsaExport::settingsOf)))
                    .writeTo(xml);
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException("The settings cannot be written: " + e.getMessage(), e);
        }
    }

    private static ExportNode settingsOf(ExportNode section) {
        return switch (section.tag()) {
            case CrawlSection.TAG -> only(CrawlSection.SETTINGS, section);
            case CollectionsSection.TAG ->
                section.keeping(any -> true, entry -> only(CollectionsSection.LEAVES, entry));
            case FrontEndsSection.TAG ->
                section.keeping(any -> true, entry -> only(FrontEndsSection.leavesOf(entry), entry));
            default -> section;
        };
    }

    private static ExportNode only(Set<String> leaves, ExportNode parent) {
        return parent.keeping(leaves::contains, leaf -> leaf);
    }

    private void refuse(Optional<String> fault) {
        if (fault.isPresent()) {
            throw new IllegalArgumentException(file + ", " + fault.get()
                    + ". Mend or delete that line, or the crawl would take what it keeps out");
        }
    }

    private Map<String, FrontEnd> frontEnds(Findings findings) {
        return new FrontEndsSection(config.child(FrontEndsSection.TAG), findings).frontEnds();
    }
}
