package dev.latchkey.lucene.spi;

import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.query.Facet;
import dev.latchkey.url.Url;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.lucene.util.BytesRef;

/** The values besides its words by which a document is filtered, and told from its duplicates. */
public final class DocumentKeys {
    private static final int LONGEST_HOST = 255;

    private DocumentKeys() {}

    /** The host and each domain above it. */
    public static List<String> domainsOf(Url url) {
        String host = url.host();
        List<String> domains = new ArrayList<>();
        domains.add(host);
        for (int dot = host.indexOf('.', host.length() - LONGEST_HOST); dot >= 0; dot = host.indexOf('.', dot + 1)) {
            domains.add(host.substring(dot + 1));
        }
        return domains;
    }

    public static Optional<String> extensionOf(Url url) {
        String name = url.fileName();
        int dot = name.lastIndexOf('.');
        return dot > 0 ? Optional.of(name.substring(dot + 1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    /** A number that duplicates share. */
    public static long fingerprintOf(Document document, DocumentSource.Encoded source) {
        String identity = document.text().isBlank() ? "url " + document.url() : "title " + ownTitleOf(document);
        return hashOf(new BytesRef(identity.length() + ":" + identity), source.content());
    }

    /** A number that changes with a document's URL, its {@linkplain #fingerprintOf fingerprint} and its sections, and not with its access. */
    public static long versionOf(Document document, long fingerprint) {
        int sections = document.sections().stream()
                .map(section -> List.of(section.start(), section.end(), section.headings()))
                .toList()
                .hashCode();
        return hashOf(new BytesRef(termOf(fingerprint) + termOf(sections) + document.url()));
    }

    /** A term for each other URL that a document links to. */
    public static List<String> linkTermsOf(Document document) {
        return document.links().stream()
                .map(Hyperlink::target)
                .filter(target -> !target.equals(document.url()))
                .map(DocumentKeys::linkTermOf)
                .toList();
    }

    /** The term of the documents that link to a URL, or have it as their display URL. It is a hash, since a URL may be longer than a term. */
    public static String linkTermOf(Url target) {
        return termOf(hashOf(target));
    }

    /** A hash as a term. */
    public static String termOf(long hash) {
        return HexFormat.of().toHexDigits(hash);
    }

    /** What each value of a facet follows, in the one field that all facets share. */
    public static String prefixOf(Facet facet) {
        return facet.kind().name().charAt(0) + facet.name().replace('\0', ' ') + '\0';
    }

    static long hashOf(Url url) {
        return hashOf(new BytesRef(url.toString()));
    }

    private static long hashOf(BytesRef... parts) {
        return ByteBuffer.wrap(Sha256.of(parts).bytes).getLong();
    }

    static String ownTitleOf(Document document) {
        return document.title().equals(Document.defaultTitle(document.url())) ? "" : document.title();
    }
}
