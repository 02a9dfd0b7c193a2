package dev.latchkey.crawl.internal.read;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/**
 * A body is corrupt, encrypted or past a limit, so that to ask for it again at once will not help. A document without text takes its
 * place. The message may quote the body, and so is no part of that document.
 */
public final class UnreadableException extends IOException {
    private final Reason reason;
    private final String mediaType;

    UnreadableException(Reason reason, String mediaType, String message) {
        super(message);
        this.reason = reason;
        this.mediaType = mediaType;
    }

    /** What the body appears to be, by its first bytes. */
    public String mediaType() {
        return mediaType;
    }

    /** Whether the body may be a web page, whose meta tags could hold an ACL. */
    public boolean mayHoldAcl(Url url, String declaredType) {
        return MetadataAcl.mayBeInBody(url, declaredType, mediaType);
    }

    /** The access for a body whose own ACL would count. That it has none now is unknown, so an earlier version's stays. */
    public static Access withEarlierAcl(Access stated, Optional<StoredDocument> earlier) {
        return earlier.map(stored -> stored.original().access())
                .filter(Acl.class::isInstance)
                .orElse(stated);
    }

    /** A document that has no text, with the reason for that. */
    public Document explain(Document document) {
        Metadata metadata = document.metadata().toBuilder()
                .remove(Document.UNREADABLE)
                .add(Document.UNREADABLE, reason.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .build();
        return document.toBuilder()
                .mediaType(mediaType)
                .metadata(metadata)
                .whyNoText(Optional.of(reason.description()))
                .build();
    }
}
