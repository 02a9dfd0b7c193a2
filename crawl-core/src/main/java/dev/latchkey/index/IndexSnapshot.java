package dev.latchkey.index;

import dev.latchkey.document.Document;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An unchanging view of an index, which one thread uses to answer one request. */
public interface IndexSnapshot extends Closeable {
    /** The URLs of the best visible matches, best first. Ties go by URL. */
    List<Url> top(Query query, Visibility visibility, int most) throws IOException;

    /** The number of visible matches. */
    long count(Query query, Visibility visibility) throws IOException;

    /** The document at a URL, whoever may read it. */
    Optional<Document> document(Url url) throws IOException;

    /** The first places in a text at which the words and phrases that a query asks for occur, by their end. */
    List<Occurrence> occurrences(Query query, String text, int most) throws IOException;
}
