package dev.latchkey.opensearch;

import dev.latchkey.index.UrlRecord;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.lucene.spi.DocumentSource;
import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.spi.UrlRecordCodec;

/** The fields of the records, besides the {@link WordFields}. With {@code fields.json} and their encodings, they are the format. */
final class Fields {
    // Any URL: see FencedRecord.

    static final String URL = "url";

    /** The {@link UrlRecord}, as {@link UrlRecordCodec} writes it. */
    static final String RECORD = "record";

    static final String FENCING_TOKENS = "fencingTokens";

    /** The id of each slot's access, by which a sweep knows the nodes in use. Format 1 had none. */
    static final String ACLS = "acls";

    static final String OWNER = "owner";
    static final String ERASED = "erased";

    /** See {@link DocumentFields#DERIVATION}. Format 1 had none. */
    static final String DERIVATION = "derivation";

    // A URL that holds a document.

    /** Its {@link DocumentAccess}. Only a document has it, so every search asks for it. */
    static final String ACCESS = "access";

    /** All of it but its URL and access, as {@link DocumentSource} writes it. */
    static final String SOURCE = "source";

    /** The document before the host's hook, if that changed it. It is not indexed. */
    static final String ORIGINAL = "original";

    /** The id of the original's access, if the hook changed that. */
    static final String ORIGINAL_ACL = "originalAcl";

    /** The unstemmed words that suggestions draw on. */
    static final String VOCABULARY = "vocabulary";

    static final String DOMAIN = "domain";
    static final String PORT = "port";
    static final String PATH = "path";
    static final String MEDIA_TYPE = "mediaType";
    static final String EXTENSION = "extension";
    static final String DISPLAY_URL = "displayUrl";
    static final String LANGUAGE = "language";

    /** Milliseconds since 1970. */
    static final String DATE = "date";

    static final String FINGERPRINT = "fingerprint";

    /** Its {@code CopyTraits}, in Base64. */
    static final String COPY_TRAITS = "copyTraits";

    /** True on those that name another URL as their canonical one. */
    static final String VARIANT = "variant";

    /** Stands for its URL and its text, and so tells whether its vectors count. One that an earlier release has indexed has none yet. */
    static final String VERSION = "version";

    /** True on those that no snippet or passage can quote. */
    static final String UNQUOTABLE = "unquotable";

    /** A term for each URL that it links to: see {@link Inlinks}. */
    static final String LINKS_TO = "linksTo";

    /** The values of all facets, each after its {@linkplain DocumentKeys#prefixOf prefix}. */
    static final String VALUES = "values";

    /** One nested object for each name, so that no page can add to the mapping: see {@link NamedValues}. */
    static final String METADATA = "metadata";

    /** Its {@link StoredVectors}. The mapping gains this field when the index is first given an embedder. */
    static final String VECTORS = "vectors";

    // An ACL node.

    static final String ENTRIES = "entries";

    /** True on those that a sweep has found nothing to refer to. */
    static final String UNUSED = "unused";

    // A group: see GroupRecord.

    static final String DEFINITIONS = "definitions";
    static final String GROUPS = "groups";
    static final String MEMBERS = "members";

    // The epoch.

    static final String COMMIT_NUMBER = "commitNumber";

    /** The latest {@link Sweep}. */
    static final String SWEEP = "sweep";

    // The record of the VectorModel.
    static final String VECTOR_MODEL = "vectorModel";

    private Fields() {}
}
