package dev.latchkey.lucene;

import dev.latchkey.index.AccessRef;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;

/**
 * Reads the records of format 1, which named no source and kept a given ACL in a Lucene document of its own. The first write to a
 * URL replaces both its Lucene documents with one of the present format.
 */
final class Format1Records {
    /** The key of a given ACL, as a term. */
    static final String GIVEN_URL = "givenUrl";

    /** The reference to a given ACL, as a doc value. */
    private static final String GIVEN_ACCESS = "givenAccess";

    /** The reference to the ACL of a document that is only a parent, as a doc value. */
    private static final String PARENT_ACCESS = "parentAccess";

    /** A doc value that is present if a document came as public, and a given ACL was applied to it. */
    private static final String CAME_AS_PUBLIC = "cameAsPublic";

    private Format1Records() {}

    static Term givenAclKey(Url url) {
        return new Term(GIVEN_URL, url.toString());
    }

    /** Whether the Lucene document that has a {@link Fields#URL} is of format 1. */
    static boolean isFormat1(Location location) throws IOException {
        return !DocValues.getBinary(location.segment(), Fields.RECORD).advanceExact(location.doc());
    }

    /** The record of a URL, given the Lucene document that has it as its {@link Fields#URL}, if one does. */
    static UrlRecord read(IndexReader reader, Url url, Optional<Location> keyed) throws IOException {
        Optional<Location> givenAcl = Location.find(reader, givenAclKey(url));
        Optional<AccessRef> given = givenAcl.isEmpty() ? Optional.empty() : reference(givenAcl.get(), GIVEN_ACCESS);
        if (keyed.isEmpty()) {
            return UrlRecord.ofFormat1(UrlRecord.State.NOTHING, AccessRef.SECURE, given);
        }
        Optional<AccessRef> inForce = reference(keyed.get(), Fields.ACCESS);
        if (inForce.isPresent()) {
            return ofDocument(keyed.get(), inForce.get(), given);
        }
        Optional<AccessRef> parent = reference(keyed.get(), PARENT_ACCESS);
        return UrlRecord.ofFormat1(
                parent.isPresent() ? UrlRecord.State.PARENT : UrlRecord.State.HIDDEN,
                parent.orElse(AccessRef.SECURE),
                given);
    }

    private static UrlRecord ofDocument(Location document, AccessRef inForce, Optional<AccessRef> given)
            throws IOException {
        // A commit could fall between the writes of the two Lucene documents. Searches went by this one, so it wins.
        if (!given.equals(Optional.of(inForce))) {
            return UrlRecord.ofFormat1(UrlRecord.State.DOCUMENT, inForce, Optional.empty());
        }
        boolean cameAsPublic =
                DocValues.getNumeric(document.segment(), CAME_AS_PUBLIC).advanceExact(document.doc());
        return UrlRecord.ofFormat1(UrlRecord.State.DOCUMENT, cameAsPublic ? AccessRef.PUBLIC : AccessRef.SECURE, given);
    }

    private static Optional<AccessRef> reference(Location location, String field) throws IOException {
        return location.sortedValue(field).map(AclNodes::referenceOf);
    }
}
