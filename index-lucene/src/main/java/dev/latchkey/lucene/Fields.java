package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.WordFields;

/**
 * The fields of the Lucene documents, besides the {@link WordFields} and the {@link dev.latchkey.lucene.spi.RankingKeys}. With their encodings, they are the index's format. The names that
 * only format 1 used, in {@link Format1Records} and {@link GroupWriter}, must not be used again.
 */
final class Fields {
    /** The term of a field that a document either has or lacks. */
    static final String TRUE = "true";

    // The record of a URL.

    /** Its key, as a term and a doc value. The Lucene documents of a {@link LongText}, which come after it, have it too. */
    static final String URL = "url";

    /** Its {@code UrlRecord}, as a doc value. */
    static final String RECORD = "record";

    /** A term for the format and the analyzer under which its terms were derived: see {@link IndexLabel#derivationOf}. */
    static final String DERIVATION = "derivation";

    /** Terms by which it is listed under its owner, or as erased: see {@link RecordPage}. */
    static final String LISTING = "listing";

    // A record that holds a document.

    /** Who may read it, as a doc value: see {@link AccessKey}. Nothing but a document has this field. */
    static final String ACCESS = "access";

    /** A document's licence, if it has one, as a doc value. */
    static final String LICENCE = "licence";

    /** All of it but its URL and access. This and the next four are its {@link StoredValues}. */
    static final String SOURCE = "source";

    static final String ORIGINAL = "original";
    static final String ORIGINAL_ACCESS = "originalAccess";
    static final String PIECES = "pieces";
    static final String CHECKSUM = "checksum";

    /** The {@link TextMap} of a {@link LongText}, as a doc value. */
    static final String TEXT_MAP = "textMap";

    /** The unstemmed words that suggestions draw on. */
    static final String VOCABULARY = "vocabulary";

    /** The host and each domain above it. */
    static final String DOMAIN = "domain";

    static final String MEDIA_TYPE = "mediaType";
    static final String EXTENSION = "extension";
    static final String DISPLAY_URL = "displayUrl";
    static final String LANGUAGE = "language";

    /** Milliseconds since 1970, as a doc value. */
    static final String DATE = "date";

    /** A doc value that duplicates share. */
    static final String FINGERPRINT = "fingerprint";

    /** The same as a term, which finds them. */
    static final String FINGERPRINT_TERM = "fingerprintTerm";

    /** Its {@code CopyTraits}, as a doc value. */
    static final String COPY_TRAITS = "copyTraits";

    /** A term on those that name another URL as their canonical one. */
    static final String VARIANT = "variant";

    /** A term on those that no snippet or passage can quote. */
    static final String UNQUOTABLE = "unquotable";

    /** A doc value that stands for its URL and its text, by which the {@link VectorFolder} knows it. */
    static final String VERSION = "version";

    /** A term for each URL that it links to: see {@link Inlinks}. */
    static final String LINKS_TO = "linksTo";

    /** The metadata, the type and the host as doc values: see {@link NamedValues}. */
    static final String VALUES = "values";

    // An ACL node.

    /** Its key: the hash of its {@link #NODE_ENTRIES}. */
    static final String NODE = "node";

    /** A doc value, which is far quicker to reach than a stored field. */
    static final String NODE_ENTRIES = "nodeEntries";

    /** On the records that refer to a node, its key. */
    static final String USED_NODE = "usedNode";

    // One source's definition of a group.

    /** Its key: the source, and the group's name as it was spelled. */
    static final String GROUP_KEY = "sourceGroupKey";

    /** The key that it would have if its name ignored case. */
    static final String GROUP_KEY_IN_ANY_CASE = "sourceGroupInAnyCase";

    /** The group, as a doc value. */
    static final String GROUP = "group";

    /** Its source, and whether it is global, as a doc value. A group of format 1 lacks it until it is attributed. */
    static final String GROUP_SOURCE = "groupSource";

    /** A term for each key of each member. */
    static final String MEMBER_KEY = "memberKey";

    private Fields() {}
}
