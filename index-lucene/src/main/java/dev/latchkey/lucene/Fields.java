package dev.latchkey.lucene;

/** The fields of the Lucene records. With their encodings, they are the index's format. */
final class Fields {
    /** The key of whatever a URL holds: a document, or an ACL alone. */
    static final String URL = "url";

    /** A document's URL as a doc value. */
    static final String DOCUMENT_URL = "documentUrl";

    /** Who may read a document, as a doc value: see {@link AclNodes#referenceTo}. Nothing but documents has it. */
    static final String ACCESS = "access";

    /** The same for a URL that holds an ACL alone. */
    static final String LONE_ACCESS = "loneAccess";

    static final String TITLE = "title";
    static final String TEXT = "text";

    /** The words of the metadata and of the file name. */
    static final String DESCRIPTORS = "descriptors";

    /** The whole document but its URL and access, stored as {@link DocumentRecords} writes it. */
    static final String SOURCE = "source";

    /** The key of an ACL node: the hash of its {@link #NODE_ENTRIES}. */
    static final String NODE = "node";

    static final String NODE_ENTRIES = "nodeEntries";

    private Fields() {}
}
