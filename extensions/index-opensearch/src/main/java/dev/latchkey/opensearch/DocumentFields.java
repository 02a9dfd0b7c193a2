package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.spi.CopyTraits;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.lucene.spi.Millis;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.Lexicons;
import dev.latchkey.query.Facet;
import dev.latchkey.spi.Languages;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.util.BytesRef;

/** The fields of a document's record, apart from those of its {@link FencedRecord}. */
final class DocumentFields {
    /** Names the way in which these fields are derived. Change it with them, and the records from before are listed as outdated. */
    static final String DERIVATION = "6";

    private final ObjectNode fields = Json.object();
    private final Set<BytesRef> vocabulary = new HashSet<>();
    private final Lexicons lexicons;

    private DocumentFields(Lexicons lexicons) {
        this.lexicons = lexicons;
    }

    /**
     * The fields as a JSON object.
     *
     * @param original see {@link StoredDocuments#originalOf}
     * @throws IllegalArgumentException if the server would refuse them
     */
    static byte[] of(Document document, Optional<JsonNode> original, Lexicons lexicons) throws IOException {
        DocumentFields record = new DocumentFields(lexicons);
        Optional<String> language = Languages.of(document);
        record.addUrl(document.url());
        document.displayUrl().ifPresent(link -> record.fields.put(Fields.DISPLAY_URL, DocumentKeys.linkTermOf(link)));
        record.addWords(document, language);
        record.addMetadata(document);
        DocumentKeys.linkTermsOf(document).forEach(record.fields.putArray(Fields.LINKS_TO)::add);
        record.addSource(document, CopyTraits.of(document, language));
        original.ifPresent(value -> record.fields.set(Fields.ORIGINAL, value));
        original.flatMap(StoredDocuments::accessBeforeHook)
                .ifPresent(access -> record.fields.put(Fields.ORIGINAL_ACL, access.id()));
        byte[] json = Json.bytesOf(record.fields);
        Sizes.checkRecord(json.length, "The document");
        return json;
    }

    private void addUrl(Url url) {
        DocumentKeys.domainsOf(url).forEach(fields.putArray(Fields.DOMAIN)::add);
        DocumentKeys.extensionOf(url)
                .ifPresent(extension -> fields.put(Fields.EXTENSION, Sizes.term(extension, "The extension")));
        fields.put(Fields.PORT, url.authority().substring(url.host().length()));
        fields.put(Fields.PATH, url.path());
        addValue(Facet.host(), url.host());
    }

    private void addWords(Document document, Optional<String> language) {
        language.ifPresent(code -> {
            fields.put(Fields.LANGUAGE, code);
            addValue(Facet.language(), code);
        });
        Map<String, Collection<String>> keys =
                WordFields.read(document, lexicons.of(language), (field, text, split, mayBeSuggested) -> {
                    fields.withArrayProperty(field).add(Words.stemsOf(split));
                    WordFields.formsOf(field)
                            .ifPresent(forms -> fields.withArrayProperty(forms).add(Words.formsOf(split)));
                    if (mayBeSuggested) {
                        vocabulary.addAll(split.suggestions());
                    }
                });
        keys.forEach((field, terms) -> terms.forEach(fields.putArray(field)::add));
        vocabulary.stream().map(Words::textOf).forEach(fields.putArray(Fields.VOCABULARY)::add);
    }

    private void addMetadata(Document document) {
        fields.put(Fields.MEDIA_TYPE, Sizes.term(document.mediaType(), "The media type"));
        addValue(Facet.type(), document.mediaType());
        document.date().ifPresent(date -> fields.put(Fields.DATE, Millis.of(date)));
        Sizes.checkNames(document.metadata().asMap().size());
        document.metadata().asMap().forEach((name, values) -> {
            values.forEach(value -> addValue(Facet.metadata(name), value));
            fields.withArrayProperty(Fields.METADATA).add(NamedValues.of(name, values, lexicons.english()));
        });
    }

    private void addSource(Document document, CopyTraits traits) throws IOException {
        DocumentSource.Encoded source = DocumentSource.encode(document);
        fields.put(Fields.SOURCE, BytesRef.deepCopyOf(source.whole()).bytes);
        long fingerprint = DocumentKeys.fingerprintOf(document, source);
        addCopyKeys(document.url(), fingerprint, traits);
        fields.put(Fields.VERSION, DocumentKeys.termOf(DocumentKeys.versionOf(document, fingerprint)));
        if (!document.isQuotable()) {
            fields.put(Fields.UNQUOTABLE, true);
        }
    }

    private void addCopyKeys(Url url, long fingerprint, CopyTraits traits) {
        fields.put(Fields.FINGERPRINT, Match.termOf(fingerprint));
        fields.put(Fields.COPY_TRAITS, BytesRef.deepCopyOf(traits.encode()).bytes);
        if (traits.isVariantAt(url)) {
            fields.put(Fields.VARIANT, true);
        }
    }

    private void addValue(Facet facet, String value) {
        fields.withArrayProperty(Fields.VALUES)
                .add(Sizes.term(DocumentKeys.prefixOf(facet) + value, "A value with its name"));
    }
}
