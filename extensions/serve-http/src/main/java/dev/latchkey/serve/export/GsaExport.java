package dev.latchkey.serve.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.ApplianceBuilder;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.schedule.Freshness;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.RankingProfiles;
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

    private final ExportNode config;

    private GsaExport(ExportNode config) {
        this.config = config;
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
            return new GsaExport(root.child("config"));
        } catch (SAXException | CharConversionException | UnsupportedEncodingException e) {
            String line = e instanceof SAXParseException at ? ", line " + at.getLineNumber() : "";
            throw new IllegalArgumentException(file + line + " is not the XML of a GSA's export: " + e.getMessage(), e);
        }
    }

    /**
     * Adds the start URLs, patterns, collections and synonyms to a builder. Sets its freshness and user agent, if the export has
     * them. The {@linkplain #frontEnds() front ends} are for the server's builder.
     */
    public ApplianceBuilder applyTo(ApplianceBuilder builder) {
        CrawlSection.CrawlUrls urls = crawl(new Findings()).crawlUrls();
        builder.startAt(urls.start().toArray(String[]::new))
                .follow(urls.follow())
                .doNotCrawl(urls.doNotCrawl());
        freshness().ifPresent(builder::freshness);
        userAgent().ifPresent(builder::userAgent);
        collections().forEach(builder::collection);
        return builder.profile(RankingProfiles.DEFAULT, synonyms());
    }

    /** The start URLs. There are none if a pattern that keeps URLs out cannot be read. */
    public List<String> startUrls() {
        return crawl(new Findings()).crawlUrls().start();
    }

    /** The follow patterns. */
    public PatternList follow() {
        return crawl(new Findings()).crawlUrls().follow();
    }

    /** The do-not-crawl patterns. */
    public PatternList doNotCrawl() {
        return crawl(new Findings()).doNotCrawl().patterns();
    }

    /** The lists of Freshness Tuning, if any has a pattern. */
    public Optional<Freshness> freshness() {
        return crawl(new Findings()).freshness();
    }

    /** The name by which robots rules knew the crawler. */
    public Optional<String> userAgent() {
        return crawl(new Findings()).userAgent();
    }

    /** The collections, by their names. */
    public Map<String, UrlPattern> collections() {
        return collections(new Findings());
    }

    /** The enabled synonym files, less what the blacklists name. */
    public RankingProfile synonyms() {
        return synonyms(new Findings());
    }

    /** The front ends, by their names. */
    public Map<String, FrontEnd> frontEnds() {
        return frontEnds(new Findings());
    }

    /** All that is imported, and all that is not. */
    public ImportReport report() {
        Findings findings = new Findings();
        CrawlSection crawl = crawl(findings);
        crawl.crawlUrls();
        crawl.freshness();
        crawl.userAgent();
        crawl.noteTheRest();
        collections(findings);
        frontEnds(findings);
        synonyms(findings);
        findings.skipOtherLeaves("config", config, SECTIONS);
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

    private CrawlSection crawl(Findings findings) {
        return new CrawlSection(config.child(CrawlSection.TAG), findings);
    }

    private Map<String, UrlPattern> collections(Findings findings) {
        return new CollectionsSection(config.child(CollectionsSection.TAG), findings).collections();
    }

    private RankingProfile synonyms(Findings findings) {
        return new SynonymsSection(config.child(SynonymsSection.TAG), findings).synonyms();
    }

    private Map<String, FrontEnd> frontEnds(Findings findings) {
        return new FrontEndsSection(config.child(FrontEndsSection.TAG), findings).frontEnds();
    }
}
