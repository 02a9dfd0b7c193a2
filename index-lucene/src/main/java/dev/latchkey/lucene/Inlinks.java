package dev.latchkey.lucene;

import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;

/** Counts the visible documents that link to a URL, from the postings of its term in {@link Fields#LINKS_TO}. */
final class Inlinks {

    private Inlinks() {}

    static Map<Url, Integer> count(CommitAcls acls, Visibility visibility, Collection<Url> targets, int max)
            throws IOException {
        Trimming trimming = new Trimming(acls, visibility.withoutChecks());
        Map<BytesRef, Url> byTerm = new TreeMap<>();
        targets.forEach(target -> byTerm.put(new BytesRef(DocumentKeys.linkTermOf(target)), target));
        Map<Url, Integer> counts = new HashMap<>();
        for (LeafReaderContext leaf : acls.records().reader().leaves()) {
            TermsEnum terms = Terms.getTerms(leaf.reader(), Fields.LINKS_TO).iterator();
            for (Map.Entry<BytesRef, Url> target : byTerm.entrySet()) {
                int room = max - counts.getOrDefault(target.getValue(), 0);
                if (room > 0 && terms.seekExact(target.getKey())) {
                    int found = trimming.count(leaf.reader(), terms.postings(null, PostingsEnum.NONE), room);
                    counts.merge(target.getValue(), found, Integer::sum);
                }
            }
        }
        counts.values().removeIf(count -> count == 0);
        return counts;
    }
}
