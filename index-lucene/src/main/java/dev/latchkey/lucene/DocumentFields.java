package dev.latchkey.lucene;

import dev.latchkey.document.Document;
import dev.latchkey.lucene.spi.AclBytes;
import dev.latchkey.lucene.spi.CopyTraits;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.lucene.spi.Millis;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.SplitText;
import dev.latchkey.query.Facet;
import dev.latchkey.spi.Languages;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/** The Lucene fields of a document, apart from those of its record. */
final class DocumentFields {
    private final List<IndexableField> fields = new ArrayList<>();

    private final List<List<IndexableField>> followers = new ArrayList<>();
    private final FieldAnalyzer analyzer;

    private DocumentFields(FieldAnalyzer analyzer) {
        this.analyzer = analyzer;
    }

    static DocumentFields of(StoredContent content, FieldAnalyzer analyzer) throws IOException {
        Document document = content.indexed();
        Optional<String> language = Languages.of(document);
        DocumentFields record = new DocumentFields(analyzer);
        language.ifPresent(record::addLanguage);
        record.addUrl(document.url());
        document.displayUrl().ifPresent(link -> record.term(Fields.DISPLAY_URL, DocumentKeys.linkTermOf(link)));
        WordFields.read(document, analyzer.lexicons().of(language), record::words)
                .forEach(record::addKeys);
        record.addMetadata(document);
        record.addKeys(Fields.LINKS_TO, DocumentKeys.linkTermsOf(document));
        record.addContent(content, language);
        return record;
    }

    List<IndexableField> fields() {
        return fields;
    }

    /** The fields of each Lucene document that must follow the record's: see {@link LongText}. */
    List<List<IndexableField>> followers() {
        return followers;
    }

    private void addUrl(Url url) {
        NamedValues.addFields(Facet.host(), List.of(url.host()), fields);
        DocumentKeys.domainsOf(url).forEach(domain -> term(Fields.DOMAIN, domain));
        DocumentKeys.extensionOf(url).ifPresent(extension -> term(Fields.EXTENSION, extension));
    }

    private void addLanguage(String code) {
        term(Fields.LANGUAGE, code);
        NamedValues.addFields(Facet.language(), List.of(code), fields);
    }

    private void addMetadata(Document document) {
        term(Fields.MEDIA_TYPE, document.mediaType());
        NamedValues.addFields(Facet.type(), List.of(document.mediaType()), fields);
        document.date().ifPresent(date -> fields.add(new NumericDocValuesField(Fields.DATE, Millis.of(date))));
        document.metadata()
                .asMap()
                .forEach((name, values) -> NamedValues.addFields(Facet.metadata(name), values, fields));
    }

    private void addKeys(String field, Collection<String> keys) {
        if (!keys.isEmpty()) {
            fields.add(TermsField.ofKeys(field, keys));
        }
    }

    private void addContent(StoredContent content, Optional<String> language) throws IOException {
        Document document = content.indexed();
        DocumentSource.Encoded source = DocumentSource.encode(document);
        fields.addAll(content.fields(source, addPieces(document, language)));
        if (document.licence().isPresent()) {
            fields.add(new BinaryDocValuesField(
                    Fields.LICENCE,
                    new BytesRef(AclBytes.encode(document.licence().get()))));
        }
        long fingerprint = DocumentKeys.fingerprintOf(document, source);
        addCopyKeys(document.url(), fingerprint, CopyTraits.of(document, language));
        fields.add(new NumericDocValuesField(Fields.VERSION, DocumentKeys.versionOf(document, fingerprint)));
        if (!document.isQuotable()) {
            term(Fields.UNQUOTABLE, Fields.TRUE);
        }
    }

    /** Returns their number. Only the default analysis puts words at the positions that a map expects. */
    private int addPieces(Document document, Optional<String> language) throws IOException {
        if (!analyzer.isDefault() || !LongText.isLong(document)) {
            return 0;
        }
        TextMap map = TextMap.of(document);
        fields.add(new BinaryDocValuesField(Fields.TEXT_MAP, map.encode()));
        followers.addAll(LongText.followersOf(document, language, map));
        return map.pieces();
    }

    private void addCopyKeys(Url url, long fingerprint, CopyTraits traits) {
        fields.add(new NumericDocValuesField(Fields.FINGERPRINT, fingerprint));
        term(Fields.FINGERPRINT_TERM, DocumentKeys.termOf(fingerprint));
        fields.add(new BinaryDocValuesField(Fields.COPY_TRAITS, traits.encode()));
        if (traits.isVariantAt(url)) {
            term(Fields.VARIANT, Fields.TRUE);
        }
    }

    private void words(String field, String text, SplitText split, boolean mayBeSuggested) {
        fields.addAll(analyzer.fields(field, text, split));
        if (mayBeSuggested) {
            fields.add(Vocabulary.field(split));
        }
    }

    private void term(String field, String value) {
        fields.add(new StringField(field, value, Store.NO));
    }
}
